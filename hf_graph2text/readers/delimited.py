"""The rows of a CSV or TSV file, however it was saved."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import NamedTuple

from ..graphs.limits import MAX_LINE_LENGTH
from .facts import MARKERS, Quoted
from .input_file import BadLine, InputFile

SAMPLE = 50
_SEPARATORS = "\t,;|"
# A tab-separated cell such as: "Weird Al" Yankovic
_PARTLY_QUOTED = re.compile(r'(?<![^\t])"[^"\t]++"(?!")[^\t\n]*[^\s]')
_QUOTED_MARKER = re.compile(
    rf'(?<![^{_SEPARATORS}]) *"(?=(?:{"|".join(map(re.escape, MARKERS))})" *(?:[{_SEPARATORS}]|$))'
)
# The csv module does not tell which cells were quoted. No text has this noncharacter.
_WAS_QUOTED = "\ufdd0"


class Row(NamedTuple):
    """`fault` says why the row cannot be used, if so."""

    line: int
    cells: list[str]
    fault: str | None = None

    @classmethod
    def of(cls, line: int, cells: list[str], fault: str | None = None) -> "Row":
        """Without the empty cells at its end."""
        while cells and not cells[-1]:
            cells.pop()
        return cls(line, cells, fault)

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


def rows_of(source: InputFile, tolerant: bool = False) -> Iterator[Row]:
    """The rows that hold something. If `tolerant`, one with undecodable bytes has a fault, and does not raise."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE_LENGTH))
    lines = source.lines(tolerant)
    sample = list(islice(lines, SAMPLE))
    if sample and (declared := re.fullmatch(r'(?i)"?sep=([^\w"\n])"?[,;]*\n', sample[0])):
        separator, sample[0] = declared[1], "\n"
    else:
        separator = max(_SEPARATORS, key=lambda candidate: _regularity(sample, candidate))
    read: list[str] = []
    start = 1

    def noted() -> Iterator[str]:
        for line in chain(sample, lines):
            read.append(line)
            yield _QUOTED_MARKER.sub(rf"\g<0>{_WAS_QUOTED}", line) if '"' in line else line

    try:
        for record in _reader(noted(), separator):
            if len(record) > 1 and len(read) > 1 and all(line.count(separator) == len(record) - 1 for line in read):
                raise source.error(
                    "a quote opens a cell and is closed only in a later row; double it, or remove it", start
                )
            cells = [Quoted(c[1:]) if c.startswith(_WAS_QUOTED) else c.replace(_WAS_QUOTED, "").strip() for c in record]
            row = Row.of(start, cells, next((line.cause for line in read if isinstance(line, BadLine)), None))
            if row.cells or row.fault:
                yield row
            start += len(read)
            read.clear()
    except csv.Error as error:
        raise source.error(f"a quoted cell is not closed, or text follows its closing quote ({error})", start) from None


def _reader(lines: Iterable[str], separator: str) -> Iterator[list[str]]:
    if separator == "\t":
        lines = (_PARTLY_QUOTED.sub(lambda cell: '"' + cell[0].replace('"', '""') + '"', line) for line in lines)
    trimmed = (line.rstrip(" \n") + "\n" if line.rstrip(" \n").endswith('"') else line for line in lines)
    return csv.reader(trimmed, delimiter=separator, skipinitialspace=True, strict=True)


def _regularity(lines: list[str], separator: str) -> tuple[int, bool]:
    """How many rows the separator gives the same number of cells. Commas inside cells seldom do that."""
    widths: Counter[int] = Counter()
    with suppress(csv.Error):
        widths.update(len(record) for record in _reader(lines, separator) if len(record) > 1)
    return max(((count, width > 2) for width, count in widths.items()), default=(0, False))
