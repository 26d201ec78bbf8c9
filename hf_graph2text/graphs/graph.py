"""The one graph type that every reader yields and every model takes."""

from __future__ import annotations

import datetime
import json
import numbers
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple
from unicodedata import normalize

from ..errors import GraphError, excerpt
from .limits import MAX_LABEL_LENGTH, MAX_NODES

Triple = tuple[str, str, str]

_SURROGATE = re.compile("[\ud800-\udfff]")
_LITERAL = re.compile(r'"(.*)"(?:\^\^\S+|@[A-Za-z]+(?:-\w+)*|\s*(\([^()]*\)))?', re.DOTALL)


class Edge(NamedTuple):
    source: int
    label: str
    target: int


@dataclass(frozen=True)
class Graph:
    """Labelled nodes joined by labelled, directed edges.

    >>> graph = Graph.from_triples([("Ada Lovelace", "birthPlace", "London")])
    >>> graph.nodes, graph.edges
    (('Ada Lovelace', 'London'), (Edge(source=0, label='birthPlace', target=1),))

    Attributes:
        nodes: The labels. The first node is the top of a rooted graph.
        kind: `"triples"`, `"amr"` or `"deep-syntax"`.
        references: Texts that say the graph, for training and scoring.
        written: Each edge as its file wrote it, IRIs included. Empty if the labels say as much.
        left_out: Triples that the reader set aside, each with the reason as a fourth item.
        lists: The labels that enumerate several things, such as "A, B and C".
        metadata: What else the file says about the graph.
        origin: The file and line, for messages.
        features: Each node's features, if its kind has any.
        lines: Each edge's line or row in its file, where that is known.
    """

    nodes: tuple[str, ...]
    edges: tuple[Edge, ...]
    kind: str = "triples"
    id: str | None = None
    references: tuple[str, ...] = ()
    written: tuple[Triple, ...] = field(default=(), compare=False, repr=False)
    left_out: tuple[tuple[str, str, str, str], ...] = field(default=(), compare=False, repr=False)
    lists: frozenset[str] = field(default=frozenset(), compare=False, repr=False)
    metadata: Mapping[str, Any] = field(default_factory=dict, compare=False, repr=False)
    origin: str | None = field(default=None, compare=False, repr=False)
    features: tuple[Mapping[str, str], ...] = field(default=(), hash=False, repr=False)
    lines: tuple[int | None, ...] = field(default=(), compare=False, repr=False)

    def __post_init__(self) -> None:
        if not self.nodes:
            raise self.error("the graph is empty")
        if len(self.nodes) > MAX_NODES:
            raise self.error(f"the graph has {len(self.nodes):,} nodes; the limit is {MAX_NODES:,}")
        if self.features and len(self.features) != len(self.nodes):
            raise self.error(f"it has {len(self.nodes)} nodes, and features for {len(self.features)}")
        labels = [*self.nodes, *(edge.label for edge in self.edges), *(v for f in self.features for v in f.values())]
        longest = max(labels, key=len)
        if len(longest) > MAX_LABEL_LENGTH:
            raise self.error(
                f"the label {excerpt(longest, 30)} has {len(longest):,} characters; the limit is {MAX_LABEL_LENGTH:,}"
            )
        if _SURROGATE.search("".join([*labels, *self.references, self.id or ""])):
            raise self.error("it holds half of a surrogate pair, which is not a Unicode character")
        for source, label, target in self.edges:
            if not (0 <= source < len(self.nodes) and 0 <= target < len(self.nodes)):
                raise self.error(f"the edge {excerpt(label)} joins a node that does not exist")

    @classmethod
    def from_triples(
        cls,
        triples: Iterable[Sequence[Any]],
        id: str | None = None,
        references: Iterable[str] | str = (),
        metadata: Mapping[str, Any] | None = None,
        origin: str | None = None,
    ) -> Graph:
        """Build a graph from (subject, predicate, object) triples. Equal labels are one node.

        Numbers, dates and booleans may be Python values. A quoted literal loses its quotes, datatype and language tag.
        """
        index: dict[str, int] = {}
        spellings: dict[str, str] = {}  # an accent may be typed as part of its letter or after it
        edges, written = [], []
        for triple in triples:
            try:
                fields = _fields(triple)
            except GraphError as error:
                raise GraphError(error.cause, id, origin) from None
            ends = [spellings.setdefault(normalize("NFC", label), label) for label in map(_unquoted, fields[::2])]
            subject, value = (index.setdefault(label, len(index)) for label in ends)
            edges.append(Edge(subject, fields[1], value))
            written.append(fields)
        texts = [references] if isinstance(references, str) else references
        return cls(
            tuple(index),
            tuple(edges),
            id=id,
            references=tuple(text.strip() for text in texts if text.strip()),
            written=tuple(written),
            metadata=metadata or {},
            origin=origin,
        )

    @property
    def triples(self) -> list[Triple]:
        """The edges, with labels in place of node indices."""
        return [(self.nodes[source], label, self.nodes[target]) for source, label, target in self.edges]

    def subgraph(self, edge_indices: Sequence[int]) -> Graph:
        """The given edges and the nodes that they touch, in that order."""
        index: dict[int, int] = {}
        edges = tuple(
            Edge(index.setdefault(source, len(index)), label, index.setdefault(target, len(index)))
            for source, label, target in (self.edges[i] for i in edge_indices)
        )
        return replace(
            self,
            nodes=tuple(self.nodes[node] for node in index),
            edges=edges,
            references=(),
            written=tuple(self.written[i] for i in edge_indices) if self.written else (),
            lines=tuple(self.lines[i] for i in edge_indices) if self.lines else (),
            left_out=(),
            features=tuple(self.features[node] for node in index) if self.features else (),
        )

    def error(self, cause: str) -> GraphError:
        """An exception that locates this graph."""
        return GraphError(cause, self.id, self.origin)

    def to_dict(self) -> dict[str, Any]:
        """The graph as `inspect --json` prints it, which the JSON reader takes back."""
        row: dict[str, Any] = {
            "id": self.id,
            "kind": self.kind,
            "nodes": list(self.nodes),
            "edges": [list(edge) for edge in self.edges],
            "references": list(self.references),
        }
        if self.features:
            row["features"] = list(map(dict, self.features))
        if self.metadata:
            row["metadata"] = dict(self.metadata)
        if self.left_out:
            row["left_out"] = [{"triple": list(item[:3]), "reason": item[3]} for item in self.left_out]
        return row

    def to_json(self) -> str:
        return json.dumps(self.to_dict(), ensure_ascii=False)


def _fields(triple: Sequence[Any]) -> Triple:
    if isinstance(triple, str | bytes | Mapping) or not hasattr(triple, "__len__"):
        raise GraphError(f"{excerpt(triple)} is not a triple of subject, predicate and object")
    if len(triple) != 3:
        raise GraphError(f"the triple {excerpt(triple)} has {len(triple)} fields, 3 expected")
    fields = []
    for role, value in zip(("subject", "predicate", "object"), triple, strict=True):
        if isinstance(value, bool):
            value = str(value).lower()
        # NaN, which differs from itself, is how data frames mark an empty cell.
        if value is None or value != value or not _unquoted(str(value).strip()):
            raise GraphError(f"the triple {excerpt(triple)} has an empty {role}")
        if not isinstance(value, str | numbers.Number | datetime.date):
            raise GraphError(f"the {role} of {excerpt(triple)} is neither text, a number nor a date")
        fields.append(str(value).strip())
    return fields[0], fields[1], fields[2]


def _unquoted(label: str) -> str:
    literal = _LITERAL.fullmatch(label)
    if not literal or '"' in literal[1].replace('\\"', ""):
        return label
    return " ".join(filter(None, (literal[1].strip(), literal[2])))
