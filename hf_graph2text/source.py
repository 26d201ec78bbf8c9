"""One graph as a model reads it, and the way back from the model's tokens to the graph's own words."""

from collections.abc import Sequence
from dataclasses import replace

from .kinds import Worded
from .language.anonymisation import Substitution, restore
from .language.respelling import Respelling
from .tokenization import Speller


class Source:
    """`graph` is the worded graph with stand-ins for the words that the tokenizer would damage."""

    def __init__(self, worded: Worded, speller: Speller) -> None:
        graph = worded.graph
        self.respelling = Respelling([*graph.nodes, *(edge.label for edge in graph.edges)], speller.can_spell)
        if self.respelling.changes_labels:
            edges = tuple(edge._replace(label=self.respelling.apply(edge.label)) for edge in graph.edges)
            graph = replace(graph, nodes=tuple(map(self.respelling.apply, graph.nodes)), edges=edges)
        self.worded, self.graph, self.speller = worded, graph, speller
        self.substitution = Substitution({}, {})

    def tokens(self, node: int) -> list[int]:
        """What the model writes to say the node as it is."""
        if placeholder := self.substitution.nodes.get(node):
            return [self.speller.placeholders[placeholder]]
        return self.speller.label(self.graph.nodes[node])

    def text(self, ids: Sequence[int]) -> str:
        return self.respelling.undo(restore(self.speller.read(ids), self.substitution.words(self.graph)).strip())
