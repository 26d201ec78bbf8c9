"""Python objects to graphs, for the pipeline and the processor."""

import os
import sys
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from typing import Any

import penman

from ..errors import Graph2TextError, GraphError, excerpt
from ..graphs import Graph
from . import penman_text
from .input_file import Entry, Options
from .rows import graph_from_row, is_penman, is_triple


def as_graphs(inputs: Any) -> tuple[Iterator[Entry], bool]:
    """The graphs, lazily, and whether the input is one graph and not a collection."""
    if _is_rdflib(inputs):
        from .rdf import describe_rdflib

        entries = list(describe_rdflib(inputs))
        return iter(entries), len(entries) == 1
    if isinstance(inputs, str) and is_penman(inputs):
        entries = list(penman_text.graphs_in(inputs.splitlines(), Options()))
        return iter(entries), len(entries) == 1
    one_triple = is_triple(inputs) and len(inputs) == 3
    if one_triple or isinstance(inputs, str | bytes | Mapping) or not isinstance(inputs, Iterable):
        return iter([_entry(inputs, None)]), True
    items = iter(inputs)
    for first in items:
        if _is_triple(first):
            return iter([_entry([first, *items], None)]), True
        return (_entry(item, f"input {number}") for number, item in enumerate(chain([first], items), 1)), False
    return items, False


def as_graph_list(inputs: Any) -> list[Graph]:
    graphs = []
    for entry in as_graphs(inputs)[0]:
        if isinstance(entry, GraphError):
            raise entry
        graphs.append(entry)
    return graphs


def _is_triple(item: Any) -> bool:
    return is_triple(item.tolist() if hasattr(item, "tolist") else item)


def _is_rdflib(item: Any) -> bool:
    # Whoever holds an rdflib graph has imported rdflib, which others need not wait for.
    return "rdflib" in sys.modules and isinstance(item, sys.modules["rdflib"].Graph)


def _entry(item: Any, origin: str | None) -> Entry:
    if isinstance(item, Graph | GraphError):
        return item
    try:
        if _is_rdflib(item):
            from .rdf import describe_rdflib

            return next(describe_rdflib(item, whole=True))
        if isinstance(item, penman.Graph | penman.Tree):
            return penman_text.from_object(item)
        if isinstance(item, os.PathLike) or (isinstance(item, str) and not is_penman(item) and not is_triple(item)):
            raise GraphError(f"{excerpt(item)} is neither PENMAN nor triples; to read a file, use read_graphs")
        return graph_from_row(item, Options(), origin)
    except Graph2TextError as error:
        return GraphError(getattr(error, "cause", str(error)), getattr(error, "graph_id", None), origin)
