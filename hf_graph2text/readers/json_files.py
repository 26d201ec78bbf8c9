"""JSON and JSON Lines."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from ..errors import Graph2TextError, GraphError
from ..graphs.limits import MAX_NESTING
from .input_file import Entry, InputFile, Options
from .rows import graph_from_row, is_triple

_WRAPPERS = ("entries", "values", "data", "graphs", "rows")
_SPACE = re.compile(r"\s*")


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    content = dict(pairs)
    if len(content) < len(pairs):
        raise ValueError(f"the key {Counter(key for key, _ in pairs).most_common(1)[0][0]!r} is given twice")
    return content


# Numbers stay as they are written: 1.50 is a price, and 1.5 is not.
_DECODER = json.JSONDecoder(
    parse_float=str, parse_int=str, parse_constant=lambda _: None, object_pairs_hook=_without_repeats
)


def read_lines(source: InputFile, options: Options) -> Iterator[Entry]:
    for number, line in enumerate(source.lines(), 1):
        try:
            documents = list(documents_in(line, source, number))
        except Graph2TextError as error:
            if number == 1 and line.strip() in ("[", "{"):
                raise source.error("JSON Lines has one graph a line; for this layout use --format json", 1) from None
            yield GraphError(str(error))
            continue
        for _, document in documents:
            yield from _entries(document, source, options, number)


def read_json(source: InputFile, options: Options) -> Iterator[Entry]:
    for line, document in documents_in(source.text(), source):
        yield from _entries(document, source, options, line)


def documents_in(text: str, source: InputFile, line: int | None = None) -> Iterator[tuple[int, Any]]:
    """Each JSON value and its line. Files named .json often hold several, one after another."""
    position, counted, current = 0, 0, 1
    while (position := _SPACE.match(text, position).end()) < len(text):  # type: ignore[union-attr]
        current, counted = current + text.count("\n", counted, position), position
        try:
            document, position = _DECODER.raw_decode(text, position)
        except json.JSONDecodeError as error:
            cause = f"{error.msg.removesuffix(' at')} at column {error.colno}"
            raise source.error(f"not valid JSON: {cause}", line or error.lineno) from None
        except ValueError as error:
            raise source.error(str(error), line or current) from None
        except RecursionError:
            raise source.error(f"the JSON is nested deeper than the limit of {MAX_NESTING}", line or current) from None
        yield current, document


def _entries(document: Any, source: InputFile, options: Options, line: int) -> Iterator[Entry]:
    first = document[0] if isinstance(document, list) and document else document
    if isinstance(first, dict) and first.keys() & {"@context", "@graph", "@id", "@type"}:
        from .rdf import describe_json_ld

        yield from describe_json_ld(document, source, options)
        return
    if isinstance(document, dict) and "triples" not in document:
        document = next((document[key] for key in _WRAPPERS if isinstance(document.get(key), list)), document)
    several = isinstance(document, list) and not is_triple(document) and not any(map(is_triple, document[:1]))
    several = several and bool(document)
    for number, row in enumerate(document if several else [document], 1):
        # WebNLG's JSON wraps each entry in its number.
        if isinstance(row, dict) and len(row) == 1 and next(iter(row)).isdigit():
            (row,) = row.values()
        try:
            yield graph_from_row(row, options, f"{source.name}, entry {number}" if several else source.place(line))
        except GraphError as error:
            yield error
