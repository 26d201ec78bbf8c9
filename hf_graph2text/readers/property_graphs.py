"""Nodes and edges that have properties: GraphML, networkx, LangChain's graph documents and Neo4j's exports."""

import io
import logging
import re
import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from ..errors import GraphError, excerpt
from ..graphs import Graph
from .delimited import Row
from .facts import Facts, Quoted, cell_text, distinct_names
from .headers import ROLES, plain
from .input_file import Entry, InputFile, Options, Place
from .safe_xml import GuardedParser

logger = logging.getLogger(__name__)

#: The predicate of an edge that has none.
LINK = "links to"
_NAMES, _TYPES = ("name", "title", "label"), ("type", "labels", "labelv", "nodetype", "entitytype")
_LAYOUT = re.compile(r"x|y|z|r|g|b|pos|viz|shapetype|embedding|graphics")
_EDGE_LISTS = ("relationships", "rels", "links", "edges")


@dataclass
class PropertyGraph:
    """A node is its properties, by its id. An edge is the ids of its ends, its properties and its line."""

    nodes: dict[str, dict[str, Any]] = field(default_factory=dict)
    edges: list[tuple[str, str, dict[str, Any], int | None]] = field(default_factory=list)
    lines: dict[str, int | None] = field(default_factory=dict)

    def add_node(self, node: Any, line: int | None = None) -> str:
        """From an id, or from an object with one."""
        own = _flat(node) if isinstance(node, Mapping) else {"id": node}
        if not (key := cell_text(own.pop("id", None))):
            raise GraphError(f"the node {excerpt(node)} has no id")
        self.nodes[key] = own | self.nodes.get(key, {})
        self.lines.setdefault(key, line)
        return key

    def add_edge(self, edge: Any, line: int | None = None) -> None:
        if not isinstance(edge, Mapping):
            raise GraphError(f"the edge {excerpt(edge)} is no object with a source and a target")
        own = dict(edge)
        ends = [_taken(own, names) for names in (ROLES[0], ROLES[2])]
        if None in ends:
            raise GraphError(f"the edge {excerpt(edge)} lacks a source or a target")
        self.edges.append((self.add_node(ends[0], line), self.add_node(ends[1], line), _flat(own), line))

    def as_one(self, options: Options) -> Graph:
        entry = next(self.graphs(options, None, whole=True), GraphError("the graph is empty"))
        if isinstance(entry, GraphError):
            raise entry
        return entry

    def graphs(self, options: Options, origin: str | None, whole: bool) -> Iterator[Entry]:
        """One of everything, or one for each node that has something to say."""
        nodes = {key: dict(own) for key, own in self.nodes.items()}
        wanted = [options.subject_column] if options.subject_column else []
        given = {key: cell_text(_taken(own, [*map(plain, wanted), *_NAMES])) for key, own in nodes.items()}
        names = distinct_names({key: options.labels.get(key) or given[key] or key for key in nodes})
        groups: dict[str | None, Facts] = {}

        def facts_of(key: str) -> Facts:
            return groups.setdefault(None if whole else key, Facts(options, None if whole else names[key], origin))

        leaving = defaultdict(list)
        for source, *rest in self.edges:
            leaving[source].append(rest)
        try:
            for key, own in nodes.items():
                _add_properties(facts_of(key), names[key], own, self.lines.get(key))
                for target, properties, line in leaving[key]:
                    _add_edge(facts_of(key), names[key], names[target], dict(properties), line)  # type: ignore[arg-type, index]
        except GraphError as error:
            yield GraphError(error.cause, None, origin)
            return
        if lone := _lone(self, groups, names):
            logger.warning("%s: %d nodes have no fact, such as %s", origin or "the graph", len(lone), excerpt(lone[0]))
        for facts in groups.values():
            try:
                yield from [facts.graph()] if facts.triples or facts.left_out or whole else ()
            except GraphError as error:
                yield error


def is_document(document: Any) -> bool:
    """LangChain's shape or networkx's, and not the one that `inspect --json` prints."""
    if not isinstance(document, Mapping) or not isinstance(document.get("nodes"), list):
        return False
    edges = next((document[key] for key in _EDGE_LISTS if isinstance(document.get(key), list)), None)
    return edges is not None and any(isinstance(item, Mapping) for item in [*document["nodes"][:1], *edges[:1]])


def from_document(document: Mapping, line: int | None = None) -> PropertyGraph:
    graph = PropertyGraph()
    for node in document["nodes"]:
        graph.add_node(node, line)
    for edge in next(document[key] for key in _EDGE_LISTS if isinstance(document.get(key), list)):
        graph.add_edge(edge, line)
    return graph


def is_apoc_line(document: Any) -> bool:
    return isinstance(document, Mapping) and document.get("type") in ("node", "relationship") and "id" in document


def add_apoc_line(graph: PropertyGraph, document: Mapping, line: int) -> None:
    own = {key: value for key, value in document.items() if key != "type"}
    (graph.add_node if document["type"] == "node" else graph.add_edge)(own, line)


def from_apoc_rows(header: Row, rows: Iterable[Row], source: Place, options: Options) -> Iterator[Entry]:
    graph = PropertyGraph()
    for row in rows:
        own = {name: cell for name, cell in zip(header.cells, row.cells, strict=False) if cell}
        try:
            if row.fault or len(row.cells) > len(header.cells):
                raise GraphError(row.fault or f"the row has {len(row.cells)} cells, {len(header.cells)} expected")
            if "_id" in own:
                graph.add_node({"id": own.pop("_id"), "properties": own}, row.line)
            else:
                graph.add_edge(own, row.line)
        except GraphError as error:
            yield GraphError(error.cause, None, source.place(row.line))
    yield from graph.graphs(options, source.name, whole=False)


def from_networkx(network: Any) -> PropertyGraph:
    graph = PropertyGraph({str(node): dict(own) for node, own in network.nodes(data=True)})
    graph.edges = [(str(source), str(target), dict(own), None) for source, target, own in network.edges(data=True)]
    if not network.is_directed() and any(_taken(dict(own), ROLES[1]) for _, _, own, _ in graph.edges):
        logger.warning("the graph is undirected, so each fact runs from the node that was added first; use a DiGraph")
    return graph


def read_graphml(source: InputFile, options: Options) -> Iterator[Entry]:
    import networkx

    content = source.stream.read().lstrip()
    for _ in GuardedParser(source).feed(io.BytesIO(content).read):
        pass
    # An undirected graph would forget which end the file names first. Numbers stay as they are written.
    content = re.sub(
        rb"""(edgedefault=.)undirected|(<edge\b[^<>]*\bdirected=.)false""",
        lambda m: m[1] + b"directed" if m[1] else m[2] + b"true",
        content,
    )
    content = re.sub(rb"(attr\.type=.)(int|long|float|double)\b", rb"\1string", content)
    try:
        with warnings.catch_warnings(action="ignore"):
            network = networkx.read_graphml(io.BytesIO(content), force_multigraph=True)
    except Exception as error:  # Damaged input brings many kinds of exception out of networkx.
        raise source.error(f"not valid GraphML: {' '.join(str(error).split())[:200]}") from None
    graph = from_networkx(network)
    for own, defaults in ((graph.nodes.values(), "node_default"), ((edge[2] for edge in graph.edges), "edge_default")):
        for properties in own:
            properties |= {key: value for key, value in network.graph[defaults].items() if key not in properties}
    return graph.graphs(options, source.name, whole=False)


def with_id_spaces(rows: Iterable[Row], header: Row, options: Options) -> Iterable[Row]:
    """Under :START_ID(Person) and :END_ID(Firm), one number is two nodes."""
    spaces = {i: found[1] for i, name in enumerate(header.cells) if (found := re.search(r"_ID\((\w+)\)$", name))}

    def node(place: int, key: str) -> str:
        if place not in spaces or not key or len(set(spaces.values())) < 2:
            return key
        if (own := f"{spaces[place]}/{key}") in options.labels:
            return own
        is_anothers = any(f"{space}/{key}" in options.labels for space in spaces.values())
        return f"{spaces[place]} {key}" if is_anothers or (key.isdigit() and key not in options.labels) else key

    return (row._replace(cells=[node(*cell) for cell in enumerate(row.cells)]) for row in rows) if spaces else rows


def _flat(item: Mapping) -> dict[str, Any]:
    nested = [key for key in ("properties", "attributes", "data") if isinstance(item.get(key), Mapping)]
    own = {str(key): value for key, value in item.items() if key not in nested}
    for key, value in (pair for name in nested for pair in item[name].items()):
        own[f"own {key}" if key in own else str(key)] = value
    return own


def _taken(properties: dict[str, Any], names: Iterable[str]) -> Any:
    """Remove the first of these that has a value, and give the value."""
    keys = {plain(str(key)): key for key, value in properties.items() if value not in (None, "")}
    return next((properties.pop(keys[name]) for name in names if name in keys), None)


def _values(value: Any) -> list[str]:
    items = value if isinstance(value, list | tuple | set) else [value]
    if any(isinstance(item, Mapping | list) for item in items):
        raise GraphError(f"the property {excerpt(value)} is nested; leave it out with --drop")
    return list(map(cell_text, items))


def _add_properties(facts: Facts, name: str, properties: dict[str, Any], line: int | None) -> None:
    for key, value in properties.items():
        if _LAYOUT.fullmatch(plain(str(key))) and not facts.options.keeps("layout", key):
            facts.left_out.append((name, key, excerpt(value, 40), "layout"))
        elif facts.options.chooser.drops(str(key)):
            facts.left_out.append((name, key, str(value), "dropped"))
        elif plain(str(key)) in _TYPES:
            # Neo4j writes a node's labels as :Person:Actor, and LangChain calls a node of no type a Node.
            for kind in (part for text in _values(value) for part in (text.split(":") if text[:1] == ":" else [text])):
                if kind and kind != "Node":
                    facts.add(name, "is a", kind, line, key)
        else:
            for text in _values(value):
                facts.add(name, str(key), text, line)


def _add_edge(facts: Facts, subject: str, value: str, properties: dict[str, Any], line: int | None) -> None:
    fact = (subject, cell_text(_taken(properties, (*ROLES[1], "labele", "name"))) or LINK, Quoted(value))
    facts.add(*fact, line)
    for key, item in properties.items():
        if key not in ("id", "key") and not facts.options.chooser.drops(str(key)):
            for text in _values(item):
                facts.qualify(fact, str(key), text, line)
        elif key not in ("id", "key"):
            facts.left_out.append((value, f"as {fact[1]}, {key}", str(item), "dropped"))


def _lone(graph: PropertyGraph, groups: Mapping[Any, Facts], names: Mapping[Any, str]) -> list[str]:
    said = {end for facts in groups.values() for fact in (*facts.triples, *facts.left_out) for end in fact[:3:2]}
    return [names[key] for key in graph.nodes if names[key] not in said]
