"""RDF in six syntaxes: parse to statements, then describe each thing."""

import json
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import rdflib

from ...errors import Graph2TextError, GraphError
from ...graphs import Graph
from ..input_file import Entry, InputFile, Options
from ..json_files import documents_in
from . import parsing, sparql, wikibase
from .description import describe
from .json_ld import self_contained
from .naming import Names, label_index
from .terms import Statements

__all__ = ["describe_json", "describe_json_ld", "describe_rdflib", "label_index", "labels_in"]


def read_lines(source: InputFile, options: Options) -> Iterator[Entry]:
    faults: list[GraphError] = []
    statements = parsing.lines(source, faults)
    yield from faults
    yield from describe(statements, options, source.name) if statements.about else ()


def read_turtle(source: InputFile, options: Options) -> Iterator[Entry]:
    return describe(parsing.turtle(source), options, source.name)


def read_xml(source: InputFile, options: Options) -> Iterator[Entry]:
    return describe(parsing.xml(source), options, source.name)


def read_json_ld(source: InputFile, options: Options) -> Iterator[Entry]:
    return describe(_json_ld(source), options, source.name)


def describe_json_ld(document: Any, source: InputFile, options: Options) -> Iterator[Entry]:
    return describe(_json_ld(source, document), options, source.name)


def describe_json(document: Any, source: InputFile, options: Options) -> Iterator[Entry]:
    """JSON-LD, SPARQL results or Wikibase's entities."""
    if isinstance(document, dict) and "results" in document and "@context" not in document:
        return sparql.describe_json(document, source, options)
    entries = describe(_json(source, document), options, source.name)
    return map(_without_statement_nodes, entries) if _is_wikibase(document) else entries


def _without_statement_nodes(entry: Entry) -> Entry:
    """Wikibase's JSON is read by way of RDF, whose nodes are not in the file, and so are not left out of it."""
    if not isinstance(entry, Graph):
        return entry
    return replace(entry, left_out=tuple(fact for fact in entry.left_out if fact[3] != "statements"))


def describe_rdflib(graph: rdflib.Graph, options: Options, whole: bool = False) -> Iterator[Entry]:
    """One graph per subject or named graph, or with `whole` one of everything."""
    return describe(parsing.from_rdflib(graph, whole), options, "the rdflib graph")


def labels_in(source: InputFile, format: str, options: Options) -> dict[str, str]:
    parsers = {"ntriples": parsing.lines, "nquads": parsing.lines, "turtle": parsing.turtle, "trig": parsing.turtle}
    parsers |= {"rdfxml": parsing.xml, "jsonld": _json_ld, "json": _json}
    if format not in parsers:
        raise Graph2TextError(f"{source.name}: a labels file is RDF, or a table of two columns")
    statements = parsers[format](source)
    names = Names(statements, options)
    return {term: label for term in statements.about if (label := names.label(term))}


def _json(source: InputFile, document: Any = None) -> Statements:
    if document is None:
        documents = [content for _, content in documents_in(source.text(), source)]
        document = documents[0] if len(documents) == 1 else documents
    return wikibase.from_json(document, source) if _is_wikibase(document) else _json_ld(source, document)


def _is_wikibase(document: Any) -> bool:
    first = document[0] if isinstance(document, list) and document else document
    return isinstance(first, dict) and not any(key.startswith("@") for key in first)


def _json_ld(source: InputFile, document: Any = None) -> Statements:
    if document is None:
        document = [content for _, content in documents_in(source.text(), source)]
    return parsing.through_rdflib(json.dumps(self_contained(document, source)), "json-ld", source)
