"""What a kind of graph has to say about itself. Nothing outside `kinds/` branches on the kind."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from ..errors import Graph2TextError
from ..graphs import Edge, Graph, Triple
from ..language.alignment import Mention
from ..language.anonymisation import Placeholder, Substitution, restore
from ..language.lexicon import Lexicon
from ..language.syntax.realisation import Template


@dataclass(frozen=True)
class Worded:
    """A graph whose labels are the words that a model reads.

    `origins` gives, for each node, the labels of the user's graph that it stands for and that a text has to express.
    `members` gives the numbers of all the user's nodes that it stands for. Where edges are facts, `facts` gives each
    one's triples as the user's graph has them.
    """

    graph: Graph
    origins: tuple[tuple[str, ...], ...]
    members: tuple[tuple[int, ...], ...] = ()
    facts: tuple[tuple[Triple, ...], ...] = ()

    @property
    def wanted(self) -> set[int]:
        """The nodes that a text has to express."""
        return {node for node, labels in enumerate(self.origins) if labels}

    def labels(self, nodes: Iterable[int]) -> list[str]:
        return list(dict.fromkeys(label for node in sorted(nodes) for label in self.origins[node]))


@dataclass(frozen=True)
class Part:
    """A piece of a large graph: `graph` goes to the model, and says the `facts` of the whole."""

    graph: Graph
    facts: Graph


class Piece(NamedTuple):
    """Part of a source: the label of `node`, or some `text` that goes with it. Reified edges follow the nodes."""

    node: int
    text: str | None = None


class Contrast(NamedTuple):
    """A graph that differs from another by one plausible mistake, and the other's edges that it contradicts."""

    graph: Graph
    disputed: tuple[int, ...]

    @classmethod
    def of(cls, graph: Graph, changes: Mapping[int, Edge | None]) -> "Contrast":
        """The graph with these edges replaced, or for None removed."""
        edges = (changes.get(number, edge) for number, edge in enumerate(graph.edges))
        return cls(replace(graph, edges=tuple(filter(None, edges)), written=()), tuple(changes))


Rival = Contrast  # its released name


class Kind(ABC):
    name: str
    #: Whether the encoder reads each edge as a node spelled in words. Only such edges can be copied into a text.
    reified: bool
    #: Whether a model that is trained from scratch uses placeholders unless told otherwise.
    anonymised: bool
    #: How many placeholders such a model has unless told otherwise.
    placeholders = 16
    #: Whether the encoder reads a node's first words beside its placeholder.
    hinted = True
    #: Whether a text has each placeholder only once.
    says_once = False
    #: Whether a text is one sentence, so that nothing can be said after a full stop.
    one_sentence = False
    #: How much less likely a text may become for each node that it is forced to say.
    nats_for_a_node = 25.0
    #: Whether each edge is a fact of its own, so that readers may rename its parts and choose facts by subject.
    holds_facts = False
    #: Whether the model reads a yes-or-no fact as a verb and its complement, and not as it is given.
    rewords_truths = False

    def __init_subclass__(cls) -> None:
        # `rivals` is the released name of `contrasts`. A kind may define either, and has both.
        if method := vars(cls).get("contrasts") or vars(cls).get("rivals"):
            cls.contrasts = cls.rivals = method  # type: ignore[method-assign]

    @abstractmethod
    def example(self, language: str) -> Any:
        """A small graph as the pipeline takes it, for model cards."""

    @abstractmethod
    def word(self, graph: Graph, lexicon: Lexicon) -> Worded:
        """Simplify the graph and put its labels into words."""

    @abstractmethod
    def values(self, worded: Graph) -> Sequence[int]:
        """The nodes that are names or values, which a text copies and a placeholder can stand for."""

    @abstractmethod
    def linear_layout(self, worded: Graph) -> list[Piece]:
        """The graph as running text with its structure written out, which a pretrained encoder can read at once."""

    @abstractmethod
    def align(self, worded: Graph, text: str, lexicon: Lexicon) -> list[Mention]:
        """Where the text mentions the nodes, in the text's order."""

    @abstractmethod
    def expressed(self, worded: Graph, text: str, lexicon: Lexicon) -> set[int]:
        """The nodes that the text says."""

    @abstractmethod
    def split(self, graph: Graph, max_edges: int) -> list[Part]:
        """The graph in parts that a model trained on `max_edges` can say, in the order to say them."""

    def unsaid(self, worded: Worded, text: str, lexicon: Lexicon) -> set[int]:
        """The nodes that the text should express and does not."""
        return worded.wanted - self.expressed(worded.graph, text, lexicon)

    def added(self, worded: Graph, text: str, lexicon: Lexicon) -> list[tuple[int, int]]:
        """The places of ordinary words that nothing in the graph accounts for."""
        return []

    def is_misordered(self, worded: Graph, text: str, lexicon: Lexicon) -> bool:
        """Whether the text has an order of words that nothing in the graph calls for."""
        return False

    def from_notation(self, graph: Graph) -> Graph:
        """The graph that was read from PENMAN, where every constant is a node."""
        return graph

    def required(self, worded: Graph) -> Sequence[int]:
        """The nodes that a search insists on."""
        return self.values(worded)

    def node_layout(self, worded: Graph) -> list[Piece]:
        """Labels alone, which leaves the structure to the relations."""
        return list(map(Piece, range(len(worded.nodes))))

    def factors(self, worded: Graph, lexicon: Lexicon) -> list[dict[str, str]]:
        """For each node, the features whose embeddings are joined to those of its tokens."""
        return []

    def template(self, worded: Graph, text: str, lexicon: Lexicon, anonymous: Collection[int]) -> Template:
        """The text as a decoder is to write it, before the `anonymous` nodes become placeholders."""
        return Template(text, self.align(worded, text, lexicon))

    def restore(
        self, pieces: Sequence[str | Placeholder], worded: Graph, substitution: Substitution, lexicon: Lexicon
    ) -> str:
        """The text for what a decoder wrote."""
        return restore(pieces, substitution.words(worded))

    def misread(self, graph: Graph) -> list[int]:
        """The edges of which `word` loses something, so that no model can say them rightly."""
        return []

    def halve(self, part: Part) -> list[Part]:
        """Smaller parts that say the same, for a part that is too long or was said badly. Empty if there are none."""
        return []

    def contrasts(self, graph: Graph) -> Iterable[Contrast]:
        """What a faulty text of this graph might be saying instead."""
        return ()

    rivals = contrasts

    def relations(self, graph: Graph) -> list[tuple[int, ...]]:
        """The groups of edges that relation recall counts, each as one."""
        return [(edge,) for edge in range(len(graph.edges))]

    def statements(self, graph: Graph) -> list[str]:
        """A plain sentence for each edge, for an entailment model."""
        raise Graph2TextError(f"an entailment model cannot judge {self.name} graphs, whose edges are not sentences")

    def in_format(self, version: int) -> "Kind":
        """The kind as a processor that was saved in this format knows it."""
        return self

    def with_options(self, options: Mapping[str, Any]) -> "Kind":
        """The kind as a processor with these `kind_options` reads it."""
        if options:
            raise Graph2TextError(f"{self.name} graphs have no kind_options, such as {min(options)}")
        return self

    def learn_lexicon(self, graphs: Iterable[Graph]) -> Lexicon:
        return Lexicon()
