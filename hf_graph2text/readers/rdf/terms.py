"""RDF statements as plain, small Python values, in the file's order."""

import re
import sys
from collections import defaultdict
from typing import NamedTuple
from urllib.parse import unquote

RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
#: Relative IRIs are resolved against this, and not against the working directory. Nothing is ever fetched from it.
BASE = "http://relative.invalid/"


class Literal(NamedTuple):
    text: str
    datatype: str = ""
    language: str = ""


#: A string is an IRI, or a blank node if it begins with "_:".
Term = str | Literal
Fact = tuple[str, Term]


class Statements:
    """`about` has every subject's predicates and objects. `graphs` has the same for each graph; None is the default."""

    def __init__(self) -> None:
        self.about: dict[str, list[Fact]] = defaultdict(list)
        self.graphs: dict[str | None, dict[str, list[Fact]]] = {None: self.about}

    def add(self, subject: str, predicate: str, value: Term, graph: str | None = None) -> None:
        fact = (sys.intern(predicate), value)
        if graph is not None and self.graphs[None] is self.about:
            self.graphs[None] = defaultdict(list, {thing: list(facts) for thing, facts in self.about.items()})
        self.about[subject].append(fact)
        if self.graphs[None] is not self.about:
            self.graphs.setdefault(graph, defaultdict(list))[subject].append(fact)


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
