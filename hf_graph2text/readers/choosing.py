"""Which facts are said: `only`, `drop` and `max_facts`, for graphs of any origin."""

import logging
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from fnmatch import fnmatchcase
from functools import lru_cache
from typing import Any

from ..errors import Graph2TextError, excerpt
from ..graphs import Graph
from ..graphs.splitting import QUALIFIER, qualifiers_of
from ..kinds import kind_named
from ..language.english import word_table
from ..language.wording import predicate_words, split_words
from .salience import most_salient

logger = logging.getLogger(__name__)


@lru_cache(maxsize=16384)
def matches(pattern: str, name: str) -> bool:
    """By the name as it is written, or by its words. Of an IRI only the end counts, unless the pattern is one too.

    >>> [matches("*ID*", name) for name in ("viaf_id", "width", "http://www.wikidata.org/prop/direct/P31")]
    [True, False, False]
    >>> matches("supplier cost", "supplierCost"), matches("dbo:birth*", "http://dbpedia.org/ontology/birthPlace")
    (True, True)
    """
    pattern, name = pattern.strip().strip("<>"), name.strip("<>")
    if pattern.casefold() == name.casefold() or ("://" in name and "/" in pattern):
        return pattern.casefold() == name.casefold() or fnmatchcase(name.lower(), pattern.lower())
    name = re.split("[/#]", name.rstrip("/#"))[-1] if "://" in name else name
    # The file's prefixes are not known here, so dbo:birthPlace stands for any birthPlace.
    pattern = re.sub(r"^\w*:(?!//)", "", pattern)
    forms = {form.casefold() for form in (name, split_words(name), predicate_words(name))}
    abbreviations = [word for word in re.findall(r"[A-Z]{2,}", pattern) if word.lower() in word_table("abbreviations")]
    if "*" in pattern and not all(re.search(rf"(?i)\b{word}s?\b", split_words(name)) for word in abbreviations):
        return False
    spellings = {pattern.casefold(), split_words(pattern).casefold()}
    return any(fnmatchcase(form, spelling.replace("[", "[[]")) for form in forms for spelling in spellings)


class Chooser:
    """It remembers which patterns have matched, so that it can warn of the others once the input has ended."""

    def __init__(self, only: Any = (), drop: Any = (), max_facts: int | None = None) -> None:
        self.only, self.drop = patterns_of(only), patterns_of(drop)
        if max_facts is not None and (not isinstance(max_facts, int) or max_facts < 1):
            raise Graph2TextError(f"max_facts is a whole number of at least 1, not {excerpt(max_facts)}")
        self.max_facts = max_facts
        self._unused = {("only", pattern) for pattern in self.only} | {("drop", pattern) for pattern in self.drop}

    def drops(self, *names: str) -> bool:
        return self._any("drop", self.drop, names)

    def each(self, entries: Iterable[Any]) -> Iterator[Any]:
        for entry in entries:
            is_choosable = isinstance(entry, Graph) and kind_named(entry.kind).holds_facts
            if self.max_facts and isinstance(entry, Graph) and not is_choosable:
                raise Graph2TextError(f"--max-facts chooses among triples, and these graphs are {entry.kind}")
            yield self._chosen(entry) if is_choosable and (self.only or self.drop or self.max_facts) else entry
        for option, pattern in sorted(self._unused):
            logger.warning("--%s %s matches no predicate or column", option, excerpt(pattern))

    def _any(self, option: str, patterns: Sequence[str], names: Sequence[str]) -> bool:
        found = [pattern for pattern in patterns if any(matches(pattern, name) for name in names)]
        self._unused -= {(option, pattern) for pattern in found}
        return bool(found)

    def _chosen(self, graph: Graph) -> Graph:
        qualifiers, reasons = qualifiers_of(graph), {}
        statement_of = {qualifier: edge for edge, own in qualifiers.items() for qualifier in own}
        for edge in range(len(graph.edges)):
            names = _names(graph, edge, edge in statement_of)
            is_wanted = self._any("only", self.only, names) or not self.only or edge in statement_of
            if self.drops(*names) or not is_wanted:
                reasons[edge] = "dropped" if is_wanted else "not chosen"
        # A qualifier says nothing without its statement.
        reasons |= {own: reasons[edge] for own, edge in statement_of.items() if edge in reasons}
        graph = _without(graph, reasons)
        if not self.max_facts or len(graph.edges) <= self.max_facts:
            return graph
        unwanted = set(range(len(graph.edges))) - most_salient(graph, self.max_facts)
        return _without(graph, dict.fromkeys(unwanted, "less important"))


def patterns_of(given: Any) -> list[str]:
    return [given] if isinstance(given, str) else list(map(str, given or ()))


def _names(graph: Graph, edge: int, is_qualifier: bool) -> list[str]:
    label = graph.edges[edge].label
    written = graph.written[edge][1] if graph.written else label
    if is_qualifier:
        return [QUALIFIER.sub("", label), QUALIFIER.sub("", written)]
    # A record's nested key is written as a path, and goes wherever any key above it goes.
    keys = written.split(".") if "://" not in written and written != label else []
    return [label, written, *keys, *(".".join(keys[:count]) for count in range(2, len(keys)))]


def _without(graph: Graph, reasons: dict[int, str]) -> Graph:
    if not reasons:
        return graph
    written = graph.written or graph.triples
    left_out = (*graph.left_out, *((*written[edge], reason) for edge, reason in sorted(reasons.items())))
    kept = [edge for edge in range(len(graph.edges)) if edge not in reasons]
    rest = graph.subgraph(kept) if kept else replace(graph, nodes=graph.nodes[:1], edges=(), written=(), lines=())
    return replace(rest, references=graph.references, left_out=left_out)
