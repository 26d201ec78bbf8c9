"""The results of a SPARQL query, in JSON, CSV or TSV.

Three variables for a subject, a predicate and an object are statements. Otherwise each row is about one thing, each
other variable is a predicate, and a variable such as ?itemLabel names the value of ?item.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any
from urllib.parse import quote

from ...errors import GraphError, excerpt
from ..delimited import Row
from ..headers import column, roles_of
from ..input_file import Entry, InputFile, Options, Place
from .description import describe
from .parsing import term_of
from .terms import BASE, LABEL, Literal, Statements, Term

Solution = tuple[int | None, Sequence[Term | None]]


def describe_json(document: Any, source: InputFile, options: Options) -> Iterator[Entry]:
    def term(value: dict[str, str]) -> Term:
        if value["type"] in ("uri", "bnode"):
            return "_:" * (value["type"] == "bnode") + value["value"]
        return Literal("" + value["value"], "" + value.get("datatype", ""), "" + value.get("xml:lang", ""))

    try:
        names = ["" + name for name in document["head"]["vars"]]
        solutions = [
            (getattr(row, "line", None), [term(row[name]) if name in row else None for name in names])
            for row in document["results"]["bindings"]
        ]
    except (KeyError, TypeError, AttributeError) as error:
        raise source.error(f"not SPARQL results: {'they lack ' * isinstance(error, KeyError)}{error}") from None
    if not names:
        raise source.error("the SPARQL results have no variables")
    return _describe(names, solutions, source, options)


def read_tsv(source: InputFile, options: Options) -> Iterator[Entry]:
    lines = enumerate(source.lines(tolerant=True), 1)
    rows = (Row.of(n, [c.strip() for c in line.split("\t")], getattr(line, "cause", None)) for n, line in lines)
    header, *body = (row for row in rows if row.cells)
    return describe_rows(header, body, source, options)


def describe_rows(header: Row, rows: Iterable[Row], source: Place, options: Options) -> Iterator[Entry]:
    solutions = []
    for row in rows:
        try:
            if row.fault or len(row.cells) > len(header.cells):
                raise ValueError(row.fault or f"the row has {len(row.cells)} cells, {len(header.cells)} expected")
            solutions.append((row.line, [_term(row.cell(place)) for place in range(len(header.cells))]))
        except ValueError as error:
            yield GraphError(str(error), None, source.place(row.line))
    yield from _describe([name.lstrip("?") for name in header.cells], solutions, source, options)


def _term(cell: str) -> Term | None:
    if re.fullmatch(r"https?://\S+", cell):
        return cell
    return (term_of(cell) or Literal(cell)) if cell else None


def _describe(names: list[str], solutions: Sequence[Solution], source: Place, options: Options) -> Iterator[Entry]:
    header, statements = Row(1, names), Statements()
    wanted = [*options.columns, *filter(None, [options.subject_column])]
    if unknown := [name for name in wanted if column(header, [name]) is None]:
        raise source.error(f"no variable is named {unknown[0]!r}; the variables are {excerpt(names, 200)}")
    roles = [column(header, [name]) for name in options.columns] or roles_of(header)
    labelled = {
        i: names.index(name[:-5]) for i, name in enumerate(names) if name.endswith("Label") and name[:-5] in names
    }
    is_wide = bool(options.subject_column) or None in roles
    subject = (column(header, [options.subject_column]) or 0 if options.subject_column else 0) if is_wide else roles[0]
    subject = labelled.get(subject or 0, subject or 0)
    for line, terms in solutions:
        if not (thing := terms[subject]) or not (is_wide or (terms[roles[1] or 0] and terms[roles[2] or 0])):
            yield GraphError("the row lacks its subject, its predicate or its object", None, source.place(line))
            continue
        thing = _as_node(thing, statements)
        for place, term in enumerate(terms):
            if term and place in labelled:
                named = terms[labelled[place]]
                if isinstance(named, str) and isinstance(term, Literal):
                    statements.add_once(named, LABEL, term)
            elif term and place != subject and (is_wide or place not in roles):
                own = re.sub(rf"Label$|^{re.escape(names[subject])}(?=[A-Z])", "", names[place]) or names[place]
                statements.add_once(thing, LABEL if own.lower() in ("label", "name") else BASE + quote(own), term, line)
        if not is_wide:
            statements.add_once(thing, _as_node(terms[roles[1]], statements), terms[roles[2]], line)  # type: ignore[arg-type, index]
    yield from describe(statements, options, source.name) if statements.about else ()


def _as_node(term: Term, statements: Statements) -> str:
    if isinstance(term, str):
        return term
    statements.add_once(node := BASE + quote(term.text, safe=""), LABEL, Literal(term.text))
    return node
