"""One JSON object or dataset row to a graph: our own shapes, GEM's, DART's and WebNLG's."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from datetime import date
from numbers import Number
from typing import Any

from ..errors import Graph2TextError, GraphError, excerpt
from ..graphs import Edge, Graph
from ..kinds import kind_named
from . import penman_text
from .input_file import Options
from .webnlg import split_triple

ROLES = (
    ("subject", "subj", "s", "head", "source", "from", "entity"),
    ("predicate", "pred", "p", "relation", "relationship", "rel", "property", "attribute", "edge", "label"),
    ("object", "obj", "o", "tail", "target", "to", "value"),
)
_TRIPLES = ("triples", "tripleset", "modifiedtripleset", "modified_triple_sets", "input", "graph", "amr", "penman")
_IDS = ("id", "gem_id", "eid", "xml_id")
_TEXTS = ("references", "text", "texts", "reference", "target", "sentence", "annotations", "lex", "lexicalisations")


def graph_from_row(row: Any, options: Options, origin: str | None = None) -> Graph:
    """The graph of a mapping, a PENMAN string or a list of triples."""
    if not isinstance(row, Mapping) or is_triple(row):
        row = {"triples": [row] if is_triple(row) else row}
    row = _lower_keys(row)
    graph_id = next((str(row[key]) for key in _IDS if row.get(key) is not None), None)
    try:
        text_keys = [options.text_column.lower()] if options.text_column else _TEXTS
        references = tuple(dict.fromkeys(text for key in text_keys for text in _texts(row.get(key))))
        # One key is a list as it was written, in which a text may repeat.
        if len(given := [key for key in text_keys if _texts(row.get(key))]) == 1:
            references = tuple(_texts(row[given[0]]))
        metadata = dict(row["metadata"]) if isinstance(row.get("metadata"), Mapping) else {}
        metadata |= {"category": row["category"]} if isinstance(row.get("category"), str) else {}
        graph = _indexed(row) if "nodes" in row and "edges" in row else _listed(row, options)
        return replace(
            graph,
            id=graph_id or graph.id,
            references=references or graph.references,
            metadata={**graph.metadata, **metadata},
            origin=origin,
        )
    except Graph2TextError as error:
        raise GraphError(getattr(error, "cause", str(error)), graph_id, origin) from None


def is_triple(item: Any) -> bool:
    """Whether the item is one triple, and not a graph."""
    if isinstance(item, Mapping):
        keys = _lower_keys(item).keys()
        return not keys & {*_TRIPLES} and all(keys & set(names) for names in ROLES)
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


def _lower_keys(row: Mapping) -> dict[str, Any]:
    return {str(key).strip().lower(): value for key, value in row.items()}


def _listed(row: dict[str, Any], options: Options) -> Graph:
    content = next((row[key] for key in _TRIPLES if row.get(key) is not None), None)
    if content is None:
        raise GraphError(f'it has no "triples"; its keys are {excerpt(list(row))}')
    if isinstance(content, str) and not is_triple(content):
        return penman_text.one_graph(content, options)
    if isinstance(content, Mapping) and content.get("mtriple_set"):
        content = content["mtriple_set"][0]
    if isinstance(content, str):
        content = content.strip().splitlines()
    if isinstance(content, Mapping) or not isinstance(content, Iterable):
        raise GraphError(f"{excerpt(content)} is not a list of triples")
    return Graph.from_triples(map(_triple, content))


def _triple(item: Any) -> Any:
    if isinstance(item, str) and "|" in item:
        return split_triple(item)
    if isinstance(item, Mapping) and is_triple(item):
        fields = _lower_keys(item)
        return [next(fields[name] for name in names if name in fields) for names in ROLES]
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
