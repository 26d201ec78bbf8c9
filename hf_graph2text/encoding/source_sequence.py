"""One graph as a model reads it, and the way back from the model's tokens to the graph's own words."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from ..graphs import Graph
from ..kinds import Kind
from ..language.anonymisation import Substitution
from ..language.lexicon import Lexicon
from ..language.respelling import Respelling
from .tokenization import TokenCodec


class Source:
    """`graph` is the worded graph with stand-ins for the words that the tokenizer would damage."""

    def __init__(self, graph: Graph, kind: Kind, lexicon: Lexicon, codec: TokenCodec) -> None:
        worded = kind.word(graph, lexicon)
        graph = worded.graph
        self.respelling = Respelling([*graph.nodes, *(edge.label for edge in graph.edges)], codec.can_spell)
        if self.respelling.changes_labels:
            edges = tuple(edge._replace(label=self.respelling.apply(edge.label)) for edge in graph.edges)
            graph = replace(graph, nodes=tuple(map(self.respelling.apply, graph.nodes)), edges=edges)
        self.worded, self.graph, self.codec = worded, graph, codec
        self.kind, self.lexicon = kind, lexicon
        self.substitution = Substitution({}, {})

    def tokens(self, node: int) -> list[int]:
        """What the model writes to say the node as it is."""
        if placeholder := self.substitution.nodes.get(node):
            return [self.codec.placeholders[placeholder]]
        return self.codec.label(self.graph.nodes[node])

    def text(self, ids: Sequence[int]) -> str:
        text = self.kind.restore(self.codec.read(ids), self.graph, self.substitution, self.lexicon).strip()
        # A pattern is slow to compile, and few texts need one.
        for name in (name for name in self._names if text.lower().count(name.lower()) > text.count(name)):
            text = re.sub(rf"(?i)(?<!\w){re.escape(name)}(?!\w)", name.replace("\\", "\\\\"), text)
        return self.respelling.undo(text)

    @cached_property
    def _names(self) -> list[str]:
        """Labels that are no ordinary words, and so get their own capitals back where a model has changed them."""
        spelled = [words for node, words in enumerate(self.graph.nodes) if node not in self.substitution.nodes]
        alike = Counter(words.lower() for words in self.graph.nodes)
        names = [
            words
            for words in spelled
            if words[:1].isupper() and alike[words.lower()] == 1
            if len(re.findall(r"\b[^\W\da-z]", words)) > 1
            or (" " not in words and len(self.codec.label(words.lower())) > 2)
        ]
        return sorted(names, key=len)
