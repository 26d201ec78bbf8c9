"""JSON and JSON Lines: which of many shapes a document has, and the line of each of its entries."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from ..errors import Graph2TextError, GraphError
from ..graphs.limits import MAX_NESTING
from . import property_graphs
from .input_file import BadLine, Entry, InputFile, Options
from .rows import graph_from_row, is_triple

_WRAPPERS = ("entries", "values", "data", "graphs", "rows")
_SPACE = re.compile(r"\s*")
_BRACE_OR_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"|[{}]')


class _Object(dict):
    """`line` is where it opens."""

    line: int | None = None


def read_lines(source: InputFile, options: Options) -> Iterator[Entry]:
    def documents() -> Iterator[tuple[int, Any]]:
        for number, line in enumerate(source.lines(tolerant=True), 1):
            try:
                if isinstance(line, BadLine):
                    raise source.error(line.cause, number)
                yield from list(documents_in(line, source, number))
            except Graph2TextError as error:
                if number == 1 and line.strip() in ("[", "{"):
                    raise source.error(
                        "JSON Lines has one graph a line; for this layout use --format json", 1
                    ) from None
                yield number, GraphError(str(error))

    return _read(documents(), source, options)


def read_json(source: InputFile, options: Options) -> Iterator[Entry]:
    return _read(documents_in(source.text(), source), source, options)


def documents_in(text: str, source: InputFile, first_line: int = 1) -> Iterator[tuple[int, Any]]:
    """Each JSON value and its line. Files named .json often hold several, one after another."""
    lines = _lines_of_objects(text, first_line) if "\n" in text.strip() else iter(())

    def as_object(pairs: list[tuple[str, Any]]) -> _Object:
        content = _Object(pairs)
        if len(content) < len(pairs):
            raise ValueError(f"the key {Counter(key for key, _ in pairs).most_common(1)[0][0]!r} is given twice")
        content.line = next(lines, None)
        return content

    # Numbers stay as they are written: 1.50 is a price, and 1.5 is not. Web pages have line breaks inside strings.
    decoder = json.JSONDecoder(
        parse_float=str, parse_int=str, parse_constant=lambda _: None, object_pairs_hook=as_object, strict=False
    )
    position, counted, line = 0, 0, first_line
    while (position := _SPACE.match(text, position).end()) < len(text):  # type: ignore[union-attr]
        line, counted = line + text.count("\n", counted, position), position
        try:
            document, position = decoder.raw_decode(text, position)
        except json.JSONDecodeError as error:
            cause = f"{error.msg.removesuffix(' at')} at column {error.colno}"
            raise source.error(
                f"not valid JSON: {cause}", first_line + text.rstrip().count("\n", 0, error.pos)
            ) from None
        except ValueError as error:
            raise source.error(str(error), line) from None
        except RecursionError:
            raise source.error(f"the JSON is nested deeper than the limit of {MAX_NESTING}", line) from None
        yield line, document


def _lines_of_objects(text: str, line: int) -> Iterator[int]:
    """The line on which each object opens, in the order in which they close, which is the decoder's."""
    opened, counted = [], 0
    for mark in _BRACE_OR_STRING.finditer(text):
        if mark[0] == "{":
            line, counted = line + text.count("\n", counted, mark.start()), mark.start()
            opened.append(line)
        elif mark[0] == "}" and opened:
            yield opened.pop()


def _read(documents: Iterator[tuple[int, Any]], source: InputFile, options: Options) -> Iterator[Entry]:
    export = property_graphs.PropertyGraph()
    for line, document in documents:
        try:
            if isinstance(document, GraphError):
                yield document
            elif property_graphs.is_apoc_line(document):
                property_graphs.add_apoc_line(export, document, line)
            else:
                yield from _entries(document, source, options, line)
        except GraphError as error:
            yield GraphError(error.cause, None, source.place(line))
    yield from export.graphs(options, source.name, whole=False)


def _entries(document: Any, source: InputFile, options: Options, line: int) -> Iterator[Entry]:
    first = document[0] if isinstance(document, list) and document else document
    if isinstance(first, dict) and (
        first.keys() & {"@context", "@graph", "@id", "@type"}
        or first.keys() >= {"head", "results"}
        or (first.keys() >= {"id", "type"} and first.keys() & {"claims", "statements"})
        or isinstance(first.get("entities"), dict)
    ):
        from .rdf import describe_json

        yield from describe_json(document, source, options)
        return
    if isinstance(document, dict) and "triples" not in document and not property_graphs.is_document(document):
        document = _unwrapped(document, options)
    is_list = isinstance(document, list) and bool(document)
    several = is_list and (
        options.subject_column or not (is_triple(document) or is_triple(document[0], options.columns))
    )
    for number, row in enumerate(document if several else [document], 1):
        # WebNLG's JSON wraps each entry in its number.
        if isinstance(row, dict) and len(row) == 1 and next(iter(row)).isdigit():
            (row,) = row.values()
        origin = f"{source.name}, entry {number}" if several else source.place(line)
        try:
            yield graph_from_row(row, options, origin, getattr(row, "line", None) or line)
        except GraphError as error:
            yield error


def _unwrapped(document: dict[str, Any], options: Options) -> Any:
    """An export's list of entries, under whatever key."""
    lists = [key for key, value in document.items() if isinstance(value, list)]
    if not options.subject_column:
        return next((document[key] for key in _WRAPPERS if key in lists), document)
    lists = [key for key in lists if any(isinstance(item, dict) for item in document[key][:1])]
    is_record = options.subject_column.casefold() in map(str.casefold, document)
    return document[lists[0]] if len(lists) == 1 and not is_record else document
