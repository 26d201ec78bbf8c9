"""RDF statements as plain, small Python values, in the file's order."""

import re
import sys
from collections import defaultdict
from functools import cached_property
from typing import NamedTuple
from urllib.parse import unquote

RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
XSD = "http://www.w3.org/2001/XMLSchema#"
LABEL = "http://www.w3.org/2000/01/rdf-schema#label"
#: Relative IRIs are resolved against this, and not against the working directory. Nothing is ever fetched from it.
BASE = "http://relative.invalid/"


class Literal(NamedTuple):
    text: str
    datatype: str = ""
    language: str = ""


#: A string is an IRI, or a blank node if it begins with "_:".
Term = str | Literal
Fact = tuple[str, Term]


#: That a thing has no such value is itself a fact.
NO_VALUE = Literal("none", f"{BASE}noValue")


class Statements:
    """
    Attributes:
        about: Every subject's predicates and objects.
        graphs: The same for each graph. None is the default graph.
        lines: Each statement's line in the file, where that is known.
        qualifiers: What more is said of a statement, once for each time that it holds.
        set_aside: For a subject, facts that are left out, each with the reason.
        reasons: For predicates that the file itself marks as no part of a description.
        fallback_labels: For what nothing else names.
    """

    def __init__(self) -> None:
        self.about: dict[str, list[Fact]] = defaultdict(list)
        self.graphs: dict[str | None, dict[str, list[Fact]]] = {None: self.about}
        self.lines: dict[tuple[str, str, Term], int] = {}
        self.qualifiers: dict[tuple[str, str, Term], list[list[Fact]]] = defaultdict(list)
        self.set_aside: dict[str, list[tuple[str, Term, str]]] = defaultdict(list)
        self.reasons: dict[str, str] = {}
        self.fallback_labels: dict[str, str] = {}

    def add(self, subject: str, predicate: str, value: Term, graph: str | None = None, line: int | None = None) -> None:
        fact = (sys.intern(predicate), value)
        if graph is not None and self.graphs[None] is self.about:
            self.graphs[None] = defaultdict(list, {thing: list(facts) for thing, facts in self.about.items()})
        self.about[subject].append(fact)
        if self.graphs[None] is not self.about:
            self.graphs.setdefault(graph, defaultdict(list))[subject].append(fact)
        if line:
            self.lines.setdefault((subject, *fact), line)

    def add_once(self, subject: str, predicate: str, value: Term, line: int | None = None) -> None:
        if (subject, predicate, value) not in self.lines:
            self.add(subject, predicate, value)
            self.lines[subject, predicate, value] = line or 0

    def replace(self, subject: str, facts: list[Fact]) -> None:
        """Give the subject other facts, or none. One that several graphs speak of stays as it is in each."""
        homes = self._homes.get(subject, [])
        for scope in (self.about, *(homes if len(homes) == 1 else ())):
            if facts:
                scope[subject] = facts
            elif len(homes) < 2:
                scope.pop(subject, None)

    @cached_property
    def _homes(self) -> dict[str, list[dict[str, list[Fact]]]]:
        homes = defaultdict(list)
        for scope in self.graphs.values():
            for subject in scope:
                homes[subject].append(scope)
        return homes


def is_blank(term: Term) -> bool:
    return isinstance(term, str) and term.startswith("_:")


def local_name(iri: str) -> str:
    """
    >>> [local_name(iri) for iri in ("http://a.org/v#x%20y", "http://dbpedia.org/resource/AC/DC", "urn:isbn:12")]
    ['x y', 'AC/DC', '12']
    """
    if article := re.match(r"https?://[\w.]*(?:dbpedia\.org/resource|wikipedia\.org/wiki)/(.+)", iri):
        return unquote(article[1])
    trimmed = iri.rstrip("/#")
    # In FOAF and WebID a fragment such as #me names nothing.
    trimmed = re.sub(r"(?<!/)#(me|this|i|id)$", "", trimmed)
    cut = max(trimmed.rfind("/"), trimmed.rfind("#"))
    return unquote(trimmed[(cut if cut >= 0 else trimmed.rfind(":")) + 1 :]) or iri


def as_written(term: Term) -> str:
    if isinstance(term, str):
        return term.removeprefix(BASE)
    suffix = f"@{term.language}" if term.language else f"^^<{term.datatype}>" if term.datatype else ""
    return f'"{term.text}"{suffix}' if suffix else term.text
