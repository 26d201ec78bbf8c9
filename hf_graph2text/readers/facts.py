"""Gather one graph's facts with their lines, and with what is left out of them."""

import datetime
import math
from collections import Counter
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import Any

from ..errors import GraphError, excerpt
from ..graphs import Graph, Triple
from .input_file import Options

MISSING = "missing values"
MARKERS = frozenset("NA N/A N/a n/a #N/A <NA> NULL Null null \\N NaN NAN nan NaT - – —".split())  # noqa: SIM905


class Quoted(str):
    """A cell whose quotes say that it is text, and no marker for a missing value."""


@dataclass
class Facts:
    options: Options
    id: str | None = None
    origin: str | None = None
    triples: list[Triple] = field(default_factory=list)
    written: list[Triple] = field(default_factory=list)
    lines: list[int | None] = field(default_factory=list)
    left_out: list[tuple[str, str, str, str]] = field(default_factory=list)

    def add(self, subject: str, predicate: str, value: str, line: int | None = None, path: str | None = None) -> bool:
        """Whether it is a fact, and no missing value. `path` is the predicate as the file has it."""
        if not value.strip() or (
            value in MARKERS and not isinstance(value, Quoted) and not self.options.keeps(MISSING, predicate)
        ):
            self.left_out.append((subject, path or predicate, value, MISSING))
            return False
        self.triples.append((subject, predicate, str(value)))
        self.written.append((subject, path or predicate, str(value)))
        self.lines.append(line)
        return True

    def qualify(self, statement: Triple, qualifier: str, value: str, line: int | None = None) -> None:
        self.add(statement[2], f"as {statement[1]}, {qualifier}", value, line)

    def graph(self, references: Any = ()) -> Graph:
        """If all is left out, it is the subject alone, so that the thing keeps its place among the results."""
        if self.left_out and not self.triples:
            return Graph(self.left_out[0][:1], (), id=self.id, left_out=tuple(self.left_out), origin=self.origin)
        graph = Graph.from_triples(self.triples, self.id, references, origin=self.origin)
        lines = tuple(self.lines) if any(self.lines) else ()
        return replace(graph, written=tuple(self.written), lines=lines, left_out=tuple(self.left_out))


def cell_text(value: Any) -> str:
    """A typed cell as a person would write it. Nothing is "".

    >>> [cell_text(v) for v in (12.0, 1e-7, True, None, datetime.datetime(2020, 5, 4), float("nan"))]
    ['12', '0.0000001', 'true', '', '2020-05-04', 'NaN']
    """
    if isinstance(value, str):
        return value if isinstance(value, Quoted) else value.strip()
    if value is None or type(value).__name__ in ("NAType", "NaTType"):
        return ""
    if isinstance(value, bool) or type(value).__name__ in ("bool", "bool_"):
        return str(value).lower()
    if isinstance(value, datetime.datetime):
        is_day = value.time() == datetime.time() and not value.tzinfo
        return value.date().isoformat() if is_day else value.isoformat(" ", "auto" if value.second else "minutes")
    if isinstance(value, bytes):
        raise GraphError(f"the value {excerpt(value, 20)} is bytes, and no text; leave its column out with --drop")
    if isinstance(value, float) or type(value).__name__.startswith("float"):
        if not math.isfinite(value):
            return "NaN" if math.isnan(value) else str(value)
        # A column of whole numbers with one gap is stored as floats, and a sum can end in ...00004.
        return f"{Decimal(f'{value:.15g}' if isinstance(value, float) else str(value)).normalize():f}"
    return str(value)


def distinct_names(names: Mapping[Any, str]) -> dict[Hashable, str]:
    """Two things with one label stay two.

    >>> distinct_names({1: "Ida", 2: "Bo", 3: "Ida"})
    {1: 'Ida', 2: 'Bo', 3: 'Ida (2)'}
    """
    taken, counts, found = set(names.values()), Counter[str](), {}
    for key, name in names.items():
        counts[name] += 1
        while counts[name] > 1 and f"{name} ({counts[name]})" in taken:
            counts[name] += 1
        found[key] = name if counts[name] == 1 else f"{name} ({counts[name]})"
    return found
