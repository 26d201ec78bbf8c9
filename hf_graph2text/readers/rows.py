"""One JSON object or dataset row to a graph: our own shapes, GEM's, DART's and WebNLG's."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import date
from numbers import Number
from typing import Any

from ..errors import Graph2TextError, GraphError, excerpt
from ..graphs import Edge, Graph
from ..kinds import kind_named
from . import penman_text, property_graphs
from .facts import cell_text
from .headers import ROLES, plain
from .input_file import Options
from .records import graph_of_record
from .webnlg import split_triple

_FOR_RECORDS = "if it is one thing, give the key of its name as --subject-column"
_TRIPLES = ("triples", "tripleset", "modifiedtripleset", "modified_triple_sets", "input", "graph", "amr", "penman")
_IDS = ("id", "gem_id", "eid", "xml_id")
_TEXTS = ("references", "text", "texts", "reference", "target", "sentence", "annotations", "lex", "lexicalisations")


def graph_from_row(
    row: Any, options: Options, origin: str | None = None, line: int | None = None, quoted: bool = True
) -> Graph:
    """The graph of a mapping, a PENMAN string or a list of triples."""
    if (
        options.subject_column
        and isinstance(row, Mapping)
        and not ("triples" in row or property_graphs.is_document(row))
    ):
        return graph_of_record(row, options, origin, line, quoted)
    if not isinstance(row, Mapping) or is_triple(row, options.columns):
        row = {"triples": [row] if is_triple(row, options.columns) else row}
    row = _lower_keys(row)
    id_keys = [options.id_column.lower()] if options.id_column else _IDS
    graph_id = next((cell_text(row[key]) for key in id_keys if row.get(key) is not None), None)
    try:
        if options.id_column and not graph_id:
            raise GraphError(f"it has no {options.id_column!r}; its keys are {excerpt(list(row))}")
        text_keys = [options.text_column.lower()] if options.text_column else _TEXTS
        references = tuple(dict.fromkeys(text for key in text_keys for text in _texts(row.get(key))))
        # One key is a list as it was written, in which a text may repeat.
        if len(given := [key for key in text_keys if _texts(row.get(key))]) == 1:
            references = tuple(_texts(row[given[0]]))
        metadata = dict(row["metadata"]) if isinstance(row.get("metadata"), Mapping) else {}
        metadata |= {"category": row["category"]} if isinstance(row.get("category"), str) else {}
        if property_graphs.is_document(row):
            graph = property_graphs.from_document(row, line).as_one(options)
        else:
            graph = _indexed(row) if "nodes" in row and "edges" in row else _listed(row, options, line)
        return replace(
            graph,
            id=graph_id or graph.id,
            references=references or graph.references,
            metadata={**graph.metadata, **metadata},
            origin=origin,
        )
    except Graph2TextError as error:
        raise GraphError(getattr(error, "cause", str(error)), graph_id, origin) from None


def holds_graph(row: Mapping) -> bool:
    """Whether a row of a table is a whole graph, and not one fact."""
    own = _lower_keys(row)
    return not is_triple({key: value for key, value in own.items() if key != "graph"}) and bool(
        own.keys() & {*_TRIPLES, "nodes"}
    )


def is_triple(item: Any, columns: Sequence[str] = ()) -> bool:
    """Whether the item is one triple, and not a graph."""
    if isinstance(item, Mapping):
        keys = {plain(str(key)) for key in item}
        return not _lower_keys(item).keys() & {*_TRIPLES} and all(keys & set(names) for names in _roles(columns))
    if isinstance(item, str):
        return "|" in item and not is_penman(item)
    if not isinstance(item, list | tuple) or not item:
        return False
    if not all(isinstance(field, str | Number | date | None) for field in item):
        return False
    wholes = [isinstance(field, str) and (is_penman(field) or len(split_triple(field)) == 3) for field in item]
    return not wholes[0] or (len(item) == 3 and not any(wholes[1:]))


def is_penman(text: str) -> bool:
    return bool(re.match(r"\ufeff?\s*(#.*\n|\(\s*[^\s()|]+\s*[/:)])", text))


def _roles(columns: Sequence[str]) -> Sequence[Sequence[str]]:
    return [[plain(name)] for name in columns] or ROLES


def _lower_keys(row: Mapping) -> dict[str, Any]:
    return {str(key).strip().lower(): value for key, value in row.items()}


def _listed(row: dict[str, Any], options: Options, line: int | None) -> Graph:
    content = next((row[key] for key in _TRIPLES if row.get(key) is not None), None)
    if content is None:
        raise GraphError(f'it has no "triples"; its keys are {excerpt(list(row))}; {_FOR_RECORDS}')
    if isinstance(content, str) and not is_triple(content):
        return penman_text.one_graph(content, options)
    if isinstance(content, Mapping) and content.get("mtriple_set"):
        content = content["mtriple_set"][0]
    if isinstance(content, str):
        content = content.strip().splitlines()
    if isinstance(content, Mapping) or not isinstance(content, Iterable):
        raise GraphError(f"{excerpt(content)} is not a list of triples")
    items = list(content)
    graph = Graph.from_triples(_triple(item, options.columns) for item in items)
    return replace(graph, lines=tuple(getattr(item, "line", None) or line for item in items) if line else ())


def _triple(item: Any, columns: Sequence[str]) -> Any:
    if isinstance(item, str) and "|" in item:
        return split_triple(item)
    if isinstance(item, Mapping) and is_triple(item, columns):
        fields = {plain(str(key)): value for key, value in item.items()}
        return [next(fields[name] for name in names if name in fields) for names in _roles(columns)]
    return item


def _indexed(row: dict[str, Any]) -> Graph:
    nodes, edges = row["nodes"], row["edges"]
    if not isinstance(nodes, list) or not all(isinstance(node, str) for node in nodes):
        raise GraphError('"nodes" must be a list of labels')
    try:
        numbered = tuple(Edge(int(str(source)), label.strip(), int(str(target))) for source, label, target in edges)
    except (TypeError, ValueError, AttributeError):
        raise GraphError('"edges" must be a list of [source index, label, target index]') from None
    try:
        features = tuple(
            {name: str(value) for name, value in own.items() if value} for own in row.get("features") or ()
        )
    except (TypeError, AttributeError):
        raise GraphError('"features" must be a list with an object for each node') from None
    return Graph(tuple(nodes), numbered, kind_named(str(row.get("kind") or "triples")).name, features=features)


def _texts(value: Any, depth: int = 0) -> list[str]:
    if value is None:
        return []
    if isinstance(value, str):
        return [value.strip()] if value.strip() else []
    if depth < 3 and isinstance(value, Mapping) and value.keys() & {"text", "lex"}:
        return _texts(value.get("text", value.get("lex")), depth + 1)
    if depth < 3 and isinstance(value, list | tuple):
        return [text for item in value for text in _texts(item, depth + 1)]
    raise GraphError(f"the reference {excerpt(value)} is not text")
