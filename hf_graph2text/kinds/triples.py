"""Knowledge-graph triples."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations, permutations

from ..graphs import Edge, Graph, Triple
from ..graphs.splitting import gather, is_connected, is_qualified, related_groups
from ..language import alignment, format3_wording
from ..language.english import enumeration
from ..language.lexicon import Lexicon, learn_lexicon
from ..language.stemming import stems
from ..language.variants import key
from ..language.wording import fact_words, node_words, truth_of
from .base import Contrast, Kind, Part, Piece, Worded

# DART's markers for the table that a row comes from.
_TABLE, _TITLE = "[TABLECONTEXT]", "[TITLE]"
_REMARK = re.compile(r" \(([^()]*)\)$")


class Triples(Kind):
    name = "triples"
    reified = True
    anonymised = True
    holds_facts = True
    #: Models drop fewer facts from groups of this size than from the largest that they were trained on.
    group_size = 5

    def in_format(self, version: int) -> Kind:
        return self if version > 3 else Format3Triples()

    def example(self, language: str) -> list[Triple]:
        return [("Elder Pier", "location", "Kestrel Point")]

    def word(self, graph: Graph, lexicon: Lexicon) -> Worded:
        triples = _without_table_markers(graph)
        words = self._distinct_words(graph.nodes) | {_TABLE: "the table"} | {label: label for label in graph.lists}
        for subject, predicate, value in triples.values():
            for label in (subject, value):
                if self._fact_words(predicate, "")[0] in lexicon.common_nouns.get(words[label], ()):
                    words[label] = words[label].lower()

        origins: dict[str, dict[str, None]] = defaultdict(dict)
        facts: dict[Triple, list[Triple]] = defaultdict(list)
        for given, (subject, predicate, value) in triples.items():
            verb, said = self._fact_words(predicate, value)
            said = said if self._is_truth(predicate, value) else words[value]
            facts[words[subject], verb, said].append(given)
            origins[words[subject]][subject] = origins[said][value] = None
        if not facts and graph.left_out:
            return Worded(graph, ((),) * len(graph.nodes), ((),) * len(graph.nodes))
        if not facts:
            raise graph.error("the graph has no triples")
        index = {node: i for i, node in enumerate(dict.fromkeys(end for s, _, o in facts for end in (s, o)))}
        edges = tuple(Edge(index[subject], verb, index[said]) for subject, verb, said in facts)
        numbers = {label: number for number, label in enumerate(graph.nodes)}
        worded = replace(graph, nodes=tuple(index), edges=edges, written=())
        values = {worded.nodes[node] for node in self.values(worded)}
        return Worded(
            worded,
            tuple(tuple(label for label in origins[node] if label != _TABLE and node in values) for node in index),
            tuple(tuple(numbers[label] for label in origins[node]) for node in index),
            tuple(map(tuple, facts.values())),
        )

    def values(self, worded: Graph) -> Sequence[int]:
        """A yes or no is said by the sentence, and is not copied."""
        named = {target for _, label, target in worded.edges if truth_of(label, worded.nodes[target]) is None}
        return sorted(named | {edge.source for edge in worded.edges})

    def node_layout(self, worded: Graph) -> list[Piece]:
        pieces, values = [], set(self.values(worded))
        for predicate, (subject, _, value) in enumerate(worded.edges, len(worded.nodes)):
            # A label is spelled only once, and several facts may have the same answer.
            answer = None if value in values else f" {worded.nodes[value]}"
            pieces += [Piece(subject), Piece(predicate), Piece(value, answer)]
        return pieces

    def linear_layout(self, worded: Graph) -> list[Piece]:
        """Elder Pier | material | oak; Elder Pier | opened | 1904"""
        pieces = []
        for predicate, (subject, _, value) in enumerate(worded.edges, len(worded.nodes)):
            bar = Piece(predicate, " |")
            pieces += [Piece(subject), bar, Piece(predicate), bar, Piece(value), Piece(predicate, ";")]
        return pieces[:-1]

    def align(self, worded: Graph, text: str, lexicon: Lexicon) -> list[alignment.Mention]:
        values = self.values(worded)
        mentions = alignment.align([worded.nodes[node] for node in values], text, lexicon.aliases)
        return [mention._replace(node=values[mention.node]) for mention in mentions]

    def expressed(self, worded: Graph, text: str, lexicon: Lexicon) -> set[int]:
        said, searchable = alignment.expressed(worded.nodes, text, lexicon.aliases), alignment.SearchableText(text)
        return {node for node in said if _says_remark(worded.nodes[node], searchable)}

    def split(self, graph: Graph, max_edges: int) -> list[Part]:
        if not graph.edges and graph.left_out:
            return []
        if len(graph.edges) <= max_edges and is_connected(graph):
            return [Part(graph, graph)]
        groups = related_groups(graph, min(max_edges, self.group_size)) if graph.edges else [[]]
        return [self._gathered(graph.subgraph(edges)) for edges in groups]

    def halve(self, part: Part) -> list[Part]:
        facts = part.facts
        units = gather(facts)
        if not units or (len(units) == 1 and (len(facts.edges) < 2 or is_qualified(facts, units[0]))):
            return []
        groups = related_groups(facts, (len(units) + 1) // 2) if len(units) > 1 else []
        if len(groups) < 2:
            pieces = units if len(units) > 1 else [[edge] for edge in range(len(facts.edges))]
            halves = (pieces[: len(pieces) // 2], pieces[len(pieces) // 2 :])
            groups = [[edge for piece in half for edge in piece] for half in halves]
        return [self._gathered(facts.subgraph(edges)) for edges in groups]

    def contrasts(self, graph: Graph) -> Iterator[Contrast]:
        """An edge turned round, from another subject or left out; two like values or a chain's ends exchanged."""
        subjects = dict.fromkeys(edge.source for edge in graph.edges)
        for number, (subject, predicate, value) in enumerate(graph.edges):
            if self._is_truth(predicate, graph.nodes[value]) or graph.nodes[subject] == _TABLE:
                continue
            yield Contrast.of(graph, {number: Edge(value, predicate, subject)})
            rest = Contrast.of(graph, {number: None})
            # Elsewhere, a fact that is left out takes a node with it, which is found without a model.
            if {subject, value} <= {end for edge in rest.graph.edges for end in (edge.source, edge.target)}:
                yield rest
            for other in subjects.keys() - {subject, value}:
                yield Contrast.of(graph, {number: Edge(other, predicate, value)})
        for (i, first), (j, second) in combinations(enumerate(graph.edges), 2):
            alike = len({graph.nodes[edge.target][0].isdigit() for edge in (first, second)}) == 1
            if (
                alike
                and first.source == second.source
                and first.label != second.label
                and first.target != second.target
            ):
                yield Contrast.of(
                    graph, {i: first._replace(target=second.target), j: second._replace(target=first.target)}
                )
        for (i, first), (j, second) in permutations(enumerate(graph.edges), 2):
            if first.target == second.source and first.source != second.target:
                ends = {i: first._replace(source=second.target), j: second._replace(target=first.source)}
                # It also wins where a text only lacks the last node, so the first edge is not held against the text.
                yield Contrast.of(graph, ends)._replace(disputed=(j,))

    def statements(self, graph: Graph) -> list[str]:
        return [
            f"{node_words(subject)} {' '.join(truth)}."
            if (truth := format3_wording.truth_statement(predicate, value))
            else f"The {fact_words(predicate, value)[0]} of {node_words(subject)} is {node_words(value)}."
            for subject, predicate, value in graph.triples
        ]

    def learn_lexicon(self, graphs: Iterable[Graph]) -> Lexicon:
        return learn_lexicon(self.word(graph, Lexicon()).graph for graph in graphs)

    def _gathered(self, facts: Graph) -> Part:
        """Make one edge of those that repeat a predicate, with "A, B and C" at its end."""
        words = self._distinct_words(facts.nodes)
        triples = []
        lists: set[str] = set()
        given = facts.triples
        for fact in (f for u in gather(facts) for f in ([[edge] for edge in u] if is_qualified(facts, u) else [u])):
            subjects, predicates, values = zip(*(given[edge] for edge in fact), strict=True)
            ends = []
            for labels in (subjects, values):
                names = list(dict.fromkeys(words[label] for label in labels))
                # "Wichita, Kansas and Kansas" would say the second twice.
                names = [name for name in names if not any(other.endswith(f", {name}") for other in names)]
                ends.append(labels[0] if len(set(labels)) == 1 else enumeration(names))
                lists.update(ends[-1:] if len(names) > 1 else ())
            triples.append((ends[0], predicates[0], ends[1]))
        index = {node: i for i, node in enumerate(dict.fromkeys(end for s, _, o in triples for end in (s, o)))}
        edges = tuple(Edge(index[subject], predicate, index[value]) for subject, predicate, value in triples)
        return Part(
            replace(facts, nodes=tuple(index), edges=edges, written=(), lines=(), lists=frozenset(lists)), facts
        )

    def _distinct_words(self, labels: Sequence[str]) -> dict[str, str]:
        return distinct_words(labels, self._node_words)

    _node_words, _fact_words = staticmethod(node_words), staticmethod(fact_words)

    def _is_truth(self, predicate: str, value: str) -> bool:
        return truth_of(predicate, value) is not None


class Format3Triples(Triples):
    """Triples as models of format 3 and before read them: a truth is reworded as a verb and its complement."""

    rewords_truths = True
    group_size = 3
    _node_words = staticmethod(format3_wording.node_words)

    @staticmethod
    def _fact_words(predicate: str, value: str) -> tuple[str, str]:
        return format3_wording.truth_statement(predicate, value) or (format3_wording.predicate_words(predicate), value)

    def _is_truth(self, predicate: str, value: str) -> bool:
        return format3_wording.truth_statement(predicate, value) is not None

    def values(self, worded: Graph) -> Sequence[int]:
        return range(len(worded.nodes))

    def misread(self, graph: Graph) -> list[int]:
        """A remark in brackets, the underscores of a file's name, and a code that looks like a yes or no."""

        def is_cut(label: str) -> bool:
            whole, read = node_words(label), self._node_words(label)
            return ("_" in whole and "_" not in read) or ("(" in whole and not stems(whole) <= stems(read))

        return [
            number
            for number, (subject, predicate, value) in enumerate(graph.triples)
            if is_cut(subject)
            or is_cut(value)
            or (self._is_truth(predicate, value) and truth_of(predicate, value) is None)
        ]

    def expressed(self, worded: Graph, text: str, lexicon: Lexicon) -> set[int]:
        return alignment.expressed(worded.nodes, text, lexicon.aliases)


def distinct_words(labels: Sequence[str], words_of: Callable[..., str] = node_words) -> dict[str, str]:
    """Each label's words. A bracketed suffix stays where it is all that tells two nodes apart."""
    full_forms: dict[str, set[str]] = defaultdict(set)
    for label in labels:
        full_forms[words_of(label)].add(words_of(label, keep_suffix=True))
    return {label: words_of(label, keep_suffix=len(full_forms[words_of(label)]) > 1) for label in labels}


def _says_remark(words: str, text: alignment.SearchableText) -> bool:
    """ "Approved" does not say *approved (not for children)*."""
    remark = _REMARK.search(words)
    return not remark or all(any(text.find(key(word))) for word in remark[1].split() if key(word))


def _without_table_markers(graph: Graph) -> dict[Triple, Triple]:
    """Each triple, with a table's title standing for the table."""
    triples = graph.triples
    titles = [triple for triple in triples if triple[:2] == (_TABLE, _TITLE)]
    if not titles or sum(triple[0] == _TABLE for triple in triples) == len(titles):
        return {triple: triple for triple in triples}
    title = titles[0][2]
    return {(s, p, o): (title if s == _TABLE else s, p, o) for s, p, o in triples if (s, p, o) != titles[0]}
