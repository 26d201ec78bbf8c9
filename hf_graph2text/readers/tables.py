"""Rows to graphs, whatever file they are from: a fact a row, or a thing a row."""

import logging
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple
from unicodedata import normalize

from ..errors import GraphError, excerpt
from . import property_graphs
from .choosing import matches
from .delimited import SAMPLE, Row, rows_of
from .facts import Facts
from .headers import column, looks_like_header, plain, roles_of, without_type
from .input_file import Entry, InputFile, Options, Place

logger = logging.getLogger(__name__)

_IDS = ("graphid", "graph", "id", "eid", "gid")
_TEXTS = ("text", "reference", "sentence", "lex")
_WIDE = "for one thing a row, name its column with --subject-column"
_ASK = f"give their names or numbers with --columns S,P,O, or, {_WIDE}"
_IRI = re.compile(r"<?https?://\S+")


class _EdgeList(NamedTuple):
    """Each is the number of a column. A `qualifier` says more about its row's fact."""

    header: Row
    roles: Sequence[int | None]
    graph_id: int | None = None
    text: int | None = None
    qualifiers: Sequence[int] = ()


def read(source: InputFile, options: Options) -> Iterator[Entry]:
    if re.match(r"\s*\?\w+(\t\?\w+)+\n", source.beginning()):
        from .rdf.sparql import read_tsv

        return read_tsv(source, options)
    return graphs_of(rows_of(source, tolerant=True), source, options)


def graphs_of(rows: Iterator[Row], source: Place, options: Options, has_header: bool = False) -> Iterator[Entry]:
    sample = list(islice(rows, SAMPLE))
    if not sample:
        return
    start = next((number for number, row in enumerate(sample) if _is_header(row, options)), None)
    for row in sample[: (start or 0) + 1]:
        if row.fault and (start is not None or len(sample) == 1 or all(other.fault for other in sample[1:3])):
            raise source.error(row.fault, row.line)
    if _is_sparql(sample, options):
        from .rdf.sparql import describe_rows

        yield from describe_rows(sample[0], chain(sample[1:], rows), source, options)
        return
    if start is None:
        table = _headerless(sample, source, options, has_header)
        yield from _long(chain(sample[has_header:], rows), table, source, options)
        return
    for title in sample[:start]:
        logger.warning("%s: passed over %s above the header", source.place(title.line), excerpt(" ".join(title.cells)))
    header = sample[start]
    # Files that were joined repeat their header.
    body = (row for row in chain(sample[start + 1 :], rows) if row.cells != header.cells)
    if options.subject_column:
        yield from _wide(body, header, source, options)
    elif {"_id", "_start", "_end", "_type"} <= set(header.cells):
        yield from property_graphs.from_apoc_rows(header, body, source, options)
    else:
        yield from _long(body, _edge_list(header, sample[start + 1 :], source, options), source, options)


def _is_header(row: Row, options: Options) -> bool:
    if options.subject_column:
        return len(row.cells) > 1 and column(row, [options.subject_column]) is not None
    if options.columns and not all(map(str.isdigit, options.columns)):
        return all(column(row, [name]) is not None for name in options.columns)
    subject, predicate, value = roles_of(row)
    is_pair = plain(row.cell(subject)) in ("source", "startid", "src") and plain(row.cell(value)) in (
        "target",
        "endid",
        "dst",
    )
    return None not in (subject, predicate, value) or (is_pair and len(row.cells) == 2)


def _is_sparql(sample: list[Row], options: Options) -> bool:
    """A header of variables, over rows that begin with IRIs. One with ids or texts is a corpus, and stays as it is."""
    header, *body = sample
    if not body or not all(re.fullmatch(r"\w+", name) for name in header.cells):
        return False
    if column(header, (*_IDS, *_TEXTS)) is not None:
        return False
    subject, predicate, _ = roles_of(header)
    if options.subject_column:
        return any(f"{name}Label" in header.cells for name in header.cells) and any(map(_IRI.fullmatch, body[0].cells))
    places = [0] if subject is None or predicate is None else [subject, predicate]
    return all(_IRI.fullmatch(row.cell(i)) or row.cell(i).startswith("_:") for row in body for i in places)


def _named(header: Row, name: str | None, source: Place, usual: Sequence[str] = ()) -> int | None:
    found = column(header, [name] if name else usual)
    if name and found is None:
        raise source.error(f"no column is named {name!r}; the columns are {excerpt(header.cells, 300)}", header.line)
    return found


def _edge_list(header: Row, sample: list[Row], source: Place, options: Options) -> _EdgeList:
    roles = [int(name) - 1 if name.isdigit() else column(header, [name]) for name in options.columns] or roles_of(
        header
    )
    if not options.columns and sample and all(row.cell(roles[1]) in ("Directed", "Undirected") for row in sample):
        raise source.error(f"the columns {excerpt(header.cells, 200)} give no predicate; {_ASK}", header.line)
    graph_id, text = (
        _named(header, options.id_column, source, _IDS),
        _named(header, options.text_column, source, _TEXTS),
    )
    is_property_graph = any(re.match(r"(?i)\w*:(start|end)_id|~from", name) for name in header.cells)
    if not options.id_column and (graph_id in roles or is_property_graph or "Weight" in header.cells):
        graph_id = None  # it numbers the edges
    others = [i for i, name in enumerate(header.cells) if name and i not in (*roles, graph_id, text)]
    qualifiers = [
        i
        for i in others
        if (is_property_graph and plain(header.cell(i)) != "id")
        or any(matches(p, header.cell(i)) for p in options.keep)
    ]
    if unread := [header.cell(i) for i in others if i not in qualifiers and not options.chooser.drops(header.cell(i))]:
        logger.warning("%s: the columns %s are not read; --keep reads one, and %s", source.name, excerpt(unread), _WIDE)
    return _EdgeList(header, roles, graph_id, None if text in roles else text, qualifiers)


def _headerless(sample: list[Row], source: Place, options: Options, has_header: bool) -> _EdgeList:
    wider = [row for row in sample if len(row.cells) > 1] or sample
    first = wider[0]
    names = [name for name in options.columns if not name.isdigit()]
    for name in (options.subject_column, *names, options.id_column):
        _named(max(sample[:3], key=lambda row: len(row.cells)), name, source)
    usual = Counter(len(row.cells) for row in wider).most_common(1)[0][0]
    if options.columns:
        if names or max(map(int, options.columns)) > usual or "0" in options.columns:
            raise source.error(f"--columns is three of the header's names, or three numbers from 1 to {usual}")
        return _EdgeList(Row(0, [""] * usual), [int(number) - 1 for number in options.columns])
    values_in_middle = any(re.fullmatch(r"[-\d.,/: ]+", row.cell(1)) for row in sample)
    if (usual != 3 and len(first.cells) != 3) or values_in_middle or options.text_column:
        cause = f"the {len(first.cells)} columns {excerpt(first.cells, 200)} are not subject, predicate and object"
        raise source.error(f"{cause}; {_ASK}", first.line)
    if has_header or looks_like_header(first, wider[1:]):
        cause = f"{excerpt(first.cells, 200)} looks like a header, and names no subject, predicate and object"
        raise source.error(f"{cause}; {_ASK}", first.line)
    return _EdgeList(Row(0, [""] * 3), [0, 1, 2])


def _long(rows: Iterable[Row], table: _EdgeList, source: Place, options: Options) -> Iterator[Entry]:
    """Rows go together by their id, else by their text, else by their subject, wherever in the file they stand."""
    groups: dict[str, list[Row]] = defaultdict(list)
    key, (subject, predicate, value) = "", table.roles
    grouping = table.graph_id if table.graph_id is not None else table.text
    for row in property_graphs.with_id_spaces(rows, table.header, options):
        # People write an id or a text once, on a graph's first row.
        key = row.cell(subject) if grouping is None else row.cell(grouping) or key or row.cell(subject)
        groups[normalize("NFC", key)].append(row)
    _warn_of_near_keys(groups, source)
    for key, members in groups.items():
        is_named = table.graph_id is not None or table.text is None
        facts = Facts(options, key if is_named else None, source.place(members[0].line))
        try:
            for row in members:
                _check(row, len(table.header.cells), facts.id, source)
                fact = (
                    row.cell(subject),
                    property_graphs.LINK if predicate is None else row.cell(predicate),
                    row.cell(value),
                )
                if not all(fact):
                    cause = f"the row {excerpt(row.cells)} lacks a subject, a predicate or an object"
                    raise GraphError(cause, facts.id, source.place(row.line))
                for place in table.qualifiers if facts.add(*fact, row.line) else ():
                    if row.cell(place):
                        facts.qualify(fact, without_type(table.header.cell(place)), row.cell(place), row.line)
            yield facts.graph(dict.fromkeys(row.cell(table.text) for row in members))
        except GraphError as error:
            yield error


def _warn_of_near_keys(groups: dict[str, list[Row]], source: Place) -> None:
    """A slip in typing an id splits a graph in two, but "mill" and "MILL" may also be two things."""
    seen: dict[str, str] = {}
    for key, rows in groups.items():
        if (first := seen.setdefault(normalize("NFKC", key).casefold().rstrip("."), key)) != key:
            place = source.place(rows[0].line)
            logger.warning(
                "%s: %s and %s are spelled differently, so they are two graphs", place, *map(excerpt, (first, key))
            )
            return


def _wide(rows: Iterable[Row], header: Row, source: Place, options: Options) -> Iterator[Entry]:
    names = (options.subject_column, options.text_column, options.id_column)
    subject, text, graph_id = apart = [_named(header, name, source) for name in names]
    predicates = ["is a" if name == ":LABEL" else without_type(name) for name in header.cells]
    # A first column with no name is a data frame's row numbers.
    apart += [i for i, name in enumerate(header.cells) if re.fullmatch(r"\w*:ID(\(\w+\))?", name) or not (i or name)]
    for row in rows:
        name = row.cell(subject)
        facts = Facts(options, row.cell(subject if graph_id is None else graph_id) or None, source.place(row.line))
        try:
            _check(row, len(header.cells), facts.id, source)
            if lacking := [place for place in (subject, graph_id) if place is not None and not row.cell(place)]:
                raise GraphError(f"the cell of the column {header.cell(lacking[0])!r} is empty", None, facts.origin)
            for place, cell in enumerate(row.cells):
                if cell and place not in apart and not predicates[place]:
                    raise GraphError(f"column {place + 1} has a value and no name", facts.id, facts.origin)
                if cell and place not in apart:
                    facts.add(name, predicates[place], cell, row.line)
            yield facts.graph(row.cell(text))
        except GraphError as error:
            yield error


def _check(row: Row, width: int, graph_id: str | None, source: Place) -> None:
    if row.fault:
        raise GraphError(row.fault, None, source.place(row.line))
    if len(row.cells) > width:
        cause = f"the row has {len(row.cells)} cells, {width} expected; quote a cell that holds the separator"
        raise GraphError(cause, graph_id, source.place(row.line))
