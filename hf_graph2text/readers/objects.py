"""Python objects to graphs, for the pipeline and the processor."""

import os
import sys
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from typing import Any

import penman

from ..errors import Graph2TextError, GraphError, excerpt
from ..graphs import Graph
from . import penman_text, property_graphs
from .input_file import Entry, Options, Place
from .rows import graph_from_row, is_penman, is_triple
from .typed_tables import from_data_frame, graphs_of_records

#: The keywords of `read_graphs` that also apply to objects.
OPTIONS = ("only", "drop", "keep", "max_facts", "columns", "subject_column", "id_column")


def as_graphs(inputs: Any, **reading: Any) -> tuple[Iterator[Entry], bool]:
    """The graphs, lazily, and whether the input is one graph and not a collection."""
    options = Options.of(**reading)
    entries, is_single = _graphs(inputs, options)
    return options.chooser.each(entries), is_single


def as_graph_list(inputs: Any) -> list[Graph]:
    graphs = []
    for entry in as_graphs(inputs)[0]:
        if isinstance(entry, GraphError):
            raise entry
        graphs.append(entry)
    return graphs


def _graphs(inputs: Any, options: Options) -> tuple[Iterator[Entry], bool]:
    if _is_a(inputs, "rdflib", "Graph"):
        from .rdf import describe_rdflib

        entries = list(describe_rdflib(inputs, options))
        return iter(entries), len(entries) == 1
    if _is_a(inputs, "pandas", "DataFrame"):
        return from_data_frame(inputs, options), False
    if _is_a(inputs, "datasets", "Dataset") and (options.subject_column or options.columns):
        return graphs_of_records(inputs.with_format(None), Place("the dataset", "row"), options), False
    if isinstance(inputs, str) and is_penman(inputs):
        entries = list(penman_text.graphs_in(inputs.splitlines(), options))
        return iter(entries), len(entries) == 1
    # A KeyDataset, like any map-style dataset, has a length and items but no iterator.
    if not isinstance(inputs, Iterable) and hasattr(inputs, "__getitem__") and hasattr(inputs, "__len__"):
        inputs = map(inputs.__getitem__, range(len(inputs)))
    is_one = isinstance(inputs, str | bytes | Mapping) or _is_a(inputs, "networkx", "Graph") or _is_document(inputs)
    if is_one or (is_triple(inputs) and len(inputs) == 3) or not isinstance(inputs, Iterable):
        return iter([_entry(inputs, options, None)]), True
    items = iter(inputs)
    for first in items:
        if _is_triple(first) and not options.subject_column:
            return iter([_entry([first, *items], options, None)]), True
        return (_entry(item, options, f"input {n}") for n, item in enumerate(chain([first], items), 1)), False
    return items, False


def _is_triple(item: Any) -> bool:
    return is_triple(item.tolist() if hasattr(item, "tolist") else item)


def _is_a(item: Any, library: str, name: str) -> bool:
    # Whoever holds such an object has imported its library, which others need not wait for.
    return isinstance(item, getattr(sys.modules.get(library), name, ()))


def _is_document(item: Any) -> bool:
    """LangChain's GraphDocument."""
    return all(hasattr(item, name) for name in ("nodes", "relationships", "model_dump"))


def _entry(item: Any, options: Options, origin: str | None) -> Entry:
    if isinstance(item, Graph | GraphError):
        return item
    try:
        if _is_a(item, "rdflib", "Graph"):
            from .rdf import describe_rdflib

            return next(describe_rdflib(item, options, whole=True))
        if _is_a(item, "networkx", "Graph"):
            return property_graphs.from_networkx(item).as_one(options)
        if isinstance(item, penman.Graph | penman.Tree):
            return penman_text.from_object(item)
        if isinstance(item, os.PathLike) or (isinstance(item, str) and not is_penman(item) and not is_triple(item)):
            raise GraphError(f"{excerpt(item)} is neither PENMAN nor triples; to read a file, use read_graphs")
        return graph_from_row(item.model_dump() if _is_document(item) else item, options, origin, quoted=False)
    except Graph2TextError as error:
        return GraphError(getattr(error, "cause", str(error)), getattr(error, "graph_id", None), origin)
