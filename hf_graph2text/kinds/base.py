"""What a kind of graph has to say about itself. Nothing outside `kinds/` branches on the kind."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from ..errors import Graph2TextError
from ..graphs import Edge, Graph
from ..language.alignment import Mention
from ..language.lexicon import Lexicon


@dataclass(frozen=True)
class Worded:
    """A graph whose labels are the words that a model reads.

    `origins` gives, for each node, the labels of the user's graph that it stands for and that a text has to express.
    `members` gives the numbers of all the user's nodes that it stands for.
    """

    graph: Graph
    origins: tuple[tuple[str, ...], ...]
    members: tuple[tuple[int, ...], ...] = ()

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


class Rival(NamedTuple):
    """A graph that differs from another by one plausible mistake, and the other's edges that it contradicts."""

    graph: Graph
    disputed: tuple[int, ...]

    @classmethod
    def of(cls, graph: Graph, changes: Mapping[int, Edge | None]) -> "Rival":
        """The graph with these edges replaced, or for None removed."""
        edges = (changes.get(number, edge) for number, edge in enumerate(graph.edges))
        return cls(replace(graph, edges=tuple(filter(None, edges)), written=()), tuple(changes))


class Kind(ABC):
    name: str
    #: Whether the encoder reads each edge as a node spelled in words. Only such edges can be copied into a text.
    reified: bool
    #: Whether a model that is trained from scratch uses placeholders unless told otherwise.
    anonymised: bool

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

    def halve(self, part: Part) -> list[Part]:
        """Smaller parts that say the same, for a part that is too long or was said badly. Empty if there are none."""
        return []

    def rivals(self, graph: Graph) -> Iterable[Rival]:
        """What a faulty text of this graph might be saying instead."""
        return ()

    def relations(self, graph: Graph) -> list[tuple[int, ...]]:
        """The groups of edges that relation recall counts, each as one."""
        return [(edge,) for edge in range(len(graph.edges))]

    def statements(self, graph: Graph) -> list[str]:
        """A plain sentence for each edge, for an entailment model."""
        raise Graph2TextError(f"an entailment model cannot judge {self.name} graphs, whose edges are not sentences")

    def in_format(self, version: int) -> "Kind":
        """The kind as a processor that was saved in this format knows it."""
        return self

    def learn_lexicon(self, graphs: Iterable[Graph]) -> Lexicon:
        return Lexicon()
