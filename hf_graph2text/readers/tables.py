"""CSV and TSV: a triple a row, or a thing a row."""

import csv
import logging
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from typing import NamedTuple
from unicodedata import normalize

from ..errors import GraphError, excerpt
from ..graphs import Graph
from ..graphs.limits import MAX_LINE_LENGTH
from .input_file import Entry, InputFile, Options
from .rows import ROLES

logger = logging.getLogger(__name__)

_SEPARATORS = "\t,;|"
_SAMPLE = 50
_IDS = ("graphid", "graph", "id", "eid", "gid")
_TEXTS = ("text", "reference", "sentence", "lex")
_WIDE = "for one thing a row, name its column with --subject-column"
# A tab-separated cell such as: "Weird Al" Yankovic
_PARTLY_QUOTED = re.compile(r'(?<![^\t])"[^"\t]+"(?!")[^\t\n]*[^\s]')


class Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


def read(source: InputFile, options: Options) -> Iterator[Entry]:
    rows = _rows(source)
    sample = list(islice(rows, _SAMPLE))
    if not sample:
        return
    columns = next((i for i, row in enumerate(sample) if _is_header(row, options.subject_column)), None)
    if columns is None and options.subject_column:
        found = excerpt(max(sample[:3], key=lambda row: len(row.cells)).cells, 200)
        raise source.error(f"no column is named {options.subject_column!r}; the columns are {found}")
    if columns is None:
        yield from _long(_headerless(sample, rows, source, options), [0, 1, 2], None, None, 3, source)
        return
    for title in sample[:columns]:
        logger.warning("%s: passed over %s above the header", source.place(title.line), excerpt(" ".join(title.cells)))
    header, body = sample[columns], chain(sample[columns + 1 :], rows)
    text = _column(header, [options.text_column] if options.text_column else [] if options.subject_column else _TEXTS)
    if options.text_column and text is None:
        raise source.error(f"no column is named {options.text_column!r}; the columns are {header.cells}", header.line)
    if options.subject_column:
        yield from _wide(body, header, _column(header, [options.subject_column]), text, source)
        return
    roles, graph_id = [_column(header, names) for names in ROLES], _column(header, _IDS)
    if unread := [name for i, name in enumerate(header.cells) if name and i not in (*roles, graph_id, text)]:
        logger.warning("%s: the columns %s are not read; %s", source.name, excerpt(unread), _WIDE)
    # Files that were joined repeat their header.
    yield from _long(
        (row for row in body if row.cells != header.cells), roles, graph_id, text, len(header.cells), source
    )


def two_columns(source: InputFile) -> dict[str, str]:
    """A labels file. A header does no harm: it names an id that nothing has."""
    labels: dict[str, str] = {}
    for row in _rows(source):
        if len(row.cells) > 2:
            raise source.error(f"{len(row.cells)} columns; a labels file has two, an id and its name", row.line)
        if len(row.cells) == 2:
            labels.setdefault(*row.cells)
    return labels


def verb_lexicon(source: InputFile) -> dict[str, frozenset[str]]:
    """A verb and its prepositions, on one row or several. The verb comes first, unless a header puts it elsewhere."""
    verbs: dict[str, frozenset[str]] = {}
    column = 0
    for row in _rows(source):
        cells = [normalize("NFC", cell).lower().replace("’", "'") for cell in row.cells]
        if not verbs and (headers := {"verb", "verbs", "verbe", "verbes", "lemma"}.intersection(cells)):
            column = min(map(cells.index, headers))
            continue
        verb = cells.pop(column) if column < len(cells) else ""
        if not verb:
            raise source.error("the row has no verb", row.line)
        if " " in verb and not cells:
            raise source.error("a tab or a comma has to separate a verb from each of its prepositions", row.line)
        verbs[verb] = verbs.get(verb, frozenset()).union(filter(None, cells))
    if not any(verbs.values()):
        raise source.error("it holds no verb with a preposition")
    return verbs


def _rows(source: InputFile) -> Iterator[Row]:
    """The rows that hold something, without the empty cells at their ends."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE_LENGTH))
    lines = source.lines()
    sample = list(islice(lines, _SAMPLE))
    if sample and (declared := re.fullmatch(r'(?i)"?sep=([^\w"\n])"?[,;]*\n', sample[0])):
        separator, sample[0] = declared[1], "\n"
    else:
        separator = max(_SEPARATORS, key=lambda candidate: _regularity(sample, candidate))
    reader = _reader(chain(sample, lines), separator)
    start = 1
    try:
        for record in reader:
            cells = [cell.strip() for cell in record]
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                yield Row(start, cells)
            start = reader.line_num + 1  # type: ignore[attr-defined]
    except csv.Error as error:
        raise source.error(f"a quoted cell is not closed, or text follows its closing quote ({error})", start) from None


def _reader(lines: Iterable[str], separator: str) -> Iterator[list[str]]:
    if separator == "\t":
        lines = (_PARTLY_QUOTED.sub(lambda cell: '"' + cell[0].replace('"', '""') + '"', line) for line in lines)
    trimmed = (re.sub(r'(?<=") +$', "", line) if line.endswith((" \n", " ")) else line for line in lines)
    return csv.reader(trimmed, delimiter=separator, skipinitialspace=True, strict=True)


def _regularity(lines: list[str], separator: str) -> tuple[int, bool]:
    """How many rows the separator gives the same number of cells. Commas inside cells seldom do that."""
    widths: Counter[int] = Counter()
    with suppress(csv.Error):
        widths.update(len(record) for record in _reader(lines, separator) if len(record) > 1)
    return max(((count, width > 2) for width, count in widths.items()), default=(0, False))


def _plain(name: str) -> str:
    return re.sub(r"[\s_?#-]", "", name.casefold())


def _column(header: Row, names: Sequence[str]) -> int | None:
    plain = [_plain(cell) for cell in header.cells]
    return next((plain.index(_plain(name)) for name in names if _plain(name) in plain), None)


def _is_header(row: Row, subject_column: str | None) -> bool:
    if subject_column:
        return len(row.cells) > 1 and _column(row, [subject_column]) is not None
    return all(_column(row, names) is not None for names in ROLES)


def _headerless(sample: list[Row], rest: Iterator[Row], source: InputFile, options: Options) -> Iterator[Row]:
    wider = [row for row in sample if len(row.cells) > 1] or sample
    first = wider[0]
    usual = Counter(len(row.cells) for row in wider).most_common(1)[0][0]
    values_in_middle = any(re.fullmatch(r"[-\d.,/: ]+", row.cell(1)) for row in sample)
    things = re.fullmatch(r"(?i)(\w+[ _])?(name|title|id|label)", first.cell(0)) and len(sample) > 1
    if (usual != 3 and len(first.cells) != 3) or values_in_middle or things or options.text_column:
        cause = f"the {len(first.cells)} columns {excerpt(first.cells, 200)} are not subject, predicate and object"
        raise source.error(f"{cause}; name them so in a header, or, {_WIDE}", first.line)
    if sum(_column(first, names) is not None for names in ROLES) == 2 and len(sample) > 1:
        raise source.error(
            f"{first.cells} looks like a header; name the columns subject, predicate, object", first.line
        )
    return chain(sample, rest)


def _long(
    rows: Iterable[Row],
    roles: Sequence[int | None],
    id_column: int | None,
    text: int | None,
    width: int,
    source: InputFile,
) -> Iterator[Entry]:
    """Rows go together by their id, else by their text, else by their subject, wherever in the file they stand."""
    groups: dict[str, list[Row]] = defaultdict(list)
    key = ""
    grouping = id_column if id_column is not None else text
    for row in rows:
        if grouping is None:
            key = row.cell(roles[0])
        else:
            # People write an id or a text once, on a graph's first row.
            key = row.cell(grouping) or key or row.cell(roles[0])
        groups[normalize("NFC", key)].append(row)
    _warn_of_near_keys(groups, source)
    for key, members in groups.items():
        graph_id = key if id_column is not None or text is None else None
        try:
            for row in members:
                _check_width(row, width, graph_id, source)
                if not all(map(row.cell, roles)):
                    cause = f"the row {excerpt(row.cells)} lacks a subject, a predicate or an object"
                    raise GraphError(cause, graph_id, source.place(row.line))
            triples = ([row.cell(column) for column in roles] for row in members)
            texts = dict.fromkeys(row.cell(text) for row in members)
            yield Graph.from_triples(triples, graph_id, texts, origin=source.place(members[0].line))
        except GraphError as error:
            yield error


def _warn_of_near_keys(groups: dict[str, list[Row]], source: InputFile) -> None:
    """A slip in typing an id splits a graph in two, but "mill" and "MILL" may also be two things."""
    seen: dict[str, str] = {}
    for key, rows in groups.items():
        if (first := seen.setdefault(normalize("NFKC", key).casefold().rstrip("."), key)) != key:
            place = source.place(rows[0].line)
            logger.warning(
                "%s: %s and %s are spelled differently, so they are two graphs", place, *map(excerpt, (first, key))
            )
            return


def _wide(
    rows: Iterable[Row], header: Row, subject: int | None, text: int | None, source: InputFile
) -> Iterator[Entry]:
    for row in rows:
        if row.cells == header.cells:
            continue
        name, origin = row.cell(subject), source.place(row.line)
        # A first column with no name is a data frame's row numbers.
        facts = [i for i, cell in enumerate(row.cells) if cell and i not in (subject, text) and (i or header.cell(0))]
        try:
            _check_width(row, len(header.cells), name, source)
            if not name:
                raise GraphError(f"the cell of the column {header.cell(subject)!r} is empty", None, origin)
            if unnamed := [i for i in facts if not header.cell(i)]:
                raise GraphError(f"column {unnamed[0] + 1} has a value and no name", name, origin)
            triples = [(name, header.cell(i), row.cell(i)) for i in facts]
            yield Graph.from_triples(triples, name, row.cell(text), origin=origin)
        except GraphError as error:
            yield error


def _check_width(row: Row, width: int, graph_id: str | None, source: InputFile) -> None:
    if len(row.cells) > width:
        cause = f"the row has {len(row.cells)} cells, {width} expected; quote a cell that holds the separator"
        raise GraphError(cause, graph_id, source.place(row.line))
