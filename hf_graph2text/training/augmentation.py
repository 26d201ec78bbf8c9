"""Variations of triples and their texts that teach a model to read its graph instead of remembering it.

Names are exchanged for invented ones, predicates that a text copies are hidden behind unknown ones, and facts with
predicates from outside the corpus are added.
"""

import random
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from ..graphs import Graph, Triple
from ..language.alignment import Mention, align
from ..language.anonymisation import predicate_spans
from ..language.english import enumeration
from ..language.lexicon import Lexicon
from ..language.wording import MONTHS, NUMBER, truth_of
from .invention import Fact, Inventor, RealWords

_MOST_JOINED = 6
_GENDERED = re.compile(r"\b(?:[Hh]e|[Ss]he|[Hh]im|[Hh]is|[Hh]er)\b")
_DATE = re.compile(rf"({'|'.join(MONTHS)}) \d\d?, \d+")
# What may stand around a noun predicate in a frame that would suit any other.
_FRAME_BEFORE = re.compile(r"(?:\b[Tt]he|\b[Ii]ts|'s|\bwhose|\bhas an?|\bwith an?) $")
_FRAME_AFTER = re.compile(r" (?:of|is|for|was)\b")
# What WebNLG's writers knew a thing to be, and added. Nobody knows that of an invented name.
_SORT_OF_THING = re.compile(
    r"\b(airport|asteroid|astronaut|athlete|band|book|building|car|celestial|character|city|comic|cuisine|dessert|dish"
    r"|film|food|footballer|journal|monument|movie|musician|novel|planet|politician|rocket|ship|singer|town)s?\b"
)


@dataclass(frozen=True)
class Augmentation:
    """How many copies of the training set to make, and the share of graphs that each change applies to.

    `invented_graphs` is how many wholly invented graphs to add, as a share of the real ones. `original` is
    whether the first copy stays as it is. `rename_terms` is whether lower-case values are renamed as names are.
    """

    copies: int = 1
    rename: float = 0.0
    hide_predicates: float = 0.0
    add_facts: float = 0.0
    make_lists: float = 0.0
    invented_graphs: float = 0.0
    shuffle: float = 0.0
    renumber: float = 0.0
    original: bool = True
    join: float = 0.0
    rename_terms: bool = True


class Augmenter:
    """Works on graphs whose labels are already words."""

    def __init__(
        self, settings: Augmentation, graphs: Sequence[Graph], lexicon: Lexicon, rewords_truths: bool = False
    ) -> None:
        self.settings, self.aliases, self.rewords_truths = settings, lexicon.aliases, rewords_truths
        self.joinable = [graph for graph in graphs if len(graph.edges) <= 3] if settings.join else []
        nodes = {node for graph in graphs for node in graph.nodes}
        texts = [text for graph in graphs for text in graph.references]
        self.real = RealWords(
            names=sorted(n for n in nodes if n[0].isupper() and len(n) < 40 and not re.search(r",| and ", n)),
            name_words=_distinct(r"\b[A-Z][a-z]{2,}\b", nodes),
            nouns=_distinct(r"\b(?:[Tt]he|an?|its) ([a-z]{3,})(?<!s)(?<!ed)(?= of| is| was| in|[.,])", texts),
            predicate_words=_distinct(r"\b[a-z]{4,}\b", {edge.label for graph in graphs for edge in graph.edges}),
        )

    def vary(self, graph: Graph, rng: random.Random) -> list[Graph]:
        """A variation of the graph, and perhaps an invented graph."""
        inventor = Inventor(rng, self.real, self.rewords_truths)
        if self.joinable and rng.random() < self.settings.join:
            graph = self._join(graph, rng.choice(self.joinable))
        for share, change in (
            (self.settings.hide_predicates, self._hide_predicates),
            (self.settings.make_lists, self._make_list),
            (self.settings.rename, self._rename),
            (self.settings.add_facts, self._add_facts),
            (self.settings.shuffle, _shuffled),
        ):
            if rng.random() < share:
                graph = change(graph, inventor)
        return [graph, invented_graph(inventor)] if rng.random() < self.settings.invented_graphs else [graph]

    def _mentions(self, graph: Graph) -> list[list[Mention]]:
        truths = {target for _, label, target in graph.edges if truth_of(label, graph.nodes[target]) is not None}
        found = (align(graph.nodes, text, self.aliases) for text in graph.references)
        return [[mention for mention in mentions if mention.node not in truths] for mentions in found]

    def _join(self, graph: Graph, other: Graph) -> Graph:
        """The other graph's facts as more facts of this one's subject, so that no fact can be guessed from the rest."""
        subject, text, found = graph.nodes[0], other.references[0], self._mentions(other)[0]
        fits = len(graph.edges) + len(other.edges) <= _MOST_JOINED and 0 in _only_whole(other, text, found)
        repeats = {edge.label for edge in graph.edges} & {edge.label for edge in other.edges}
        if not fits or repeats or subject in other.nodes:
            return graph
        text = _rewritten(text, [(m.start, m.end, subject) for m in found if m.node == 0])
        triples = replace(other, nodes=(subject, *other.nodes[1:])).triples
        texts = [f"{first} {text[0].upper()}{text[1:]}" for first in graph.references]
        return _graph(graph.triples + triples, texts, graph.lists | other.lists)

    def _rename(self, graph: Graph, inventor: Inventor) -> Graph:
        rng, mentions = inventor.rng, self._mentions(graph)
        new = {
            node: _something_like(words, inventor)
            for node, words in enumerate(graph.nodes)
            if words not in graph.lists and rng.random() < 0.85 and (self.settings.rename_terms or not words.islower())
        }
        sources = [edge.source for edge in graph.edges]
        topic = max(sources, key=sources.count)
        usable = [_only_whole(graph, text, found) for text, found in zip(graph.references, mentions, strict=True)]
        labels = " ".join(edge.label for edge in graph.edges)
        for whole, text, found in zip(usable, graph.references, mentions, strict=True):
            unnamed = _rewritten(text, [(m.start, m.end, "") for m in found])
            if any(sort not in labels for sort in _SORT_OF_THING.findall(unnamed)):
                whole.clear()
        # One text decides which nodes change; the others are kept if they too name those in full.
        chosen = rng.choice([whole for whole in usable if whole] or usable) & new.keys()
        texts = []
        for text, found, whole in zip(graph.references, mentions, usable, strict=True):
            if chosen <= whole:
                text = _rewritten(text, [(m.start, m.end, new[m.node]) for m in found if m.node in chosen])
                texts.append(_without_gender(text, new[topic]) if topic in chosen else text)
        nodes = tuple(new[node] if node in chosen else words for node, words in enumerate(graph.nodes))
        return replace(graph, nodes=nodes, references=tuple(texts)) if len(set(nodes)) == len(nodes) else graph

    def _hide_predicates(self, graph: Graph, inventor: Inventor) -> Graph:
        labels = list(dict.fromkeys(edge.label for edge in graph.edges))
        framed = []
        for text, found in zip(graph.references, self._mentions(graph), strict=True):
            spans = predicate_spans(labels, text, found)
            unframed = {
                label
                for start, end, label in spans
                if not (_FRAME_BEFORE.search(text, 0, start) and _FRAME_AFTER.match(text, end))
            }
            framed.append([span for span in spans if span[2] not in unframed])
        if not any(framed):
            return graph
        new = {label: inventor.noun() for _, _, label in inventor.rng.choice([spans for spans in framed if spans])}
        texts = [
            _rewritten(text, [(start, end, new[label]) for start, end, label in spans if label in new])
            for text, spans in zip(graph.references, framed, strict=True)
            if new.keys() <= {label for _, _, label in spans}
        ]
        edges = tuple(edge._replace(label=new.get(edge.label, edge.label)) for edge in graph.edges)
        return replace(graph, edges=edges, references=tuple(texts))

    def _make_list(self, graph: Graph, inventor: Inventor) -> Graph:
        sources = {edge.source for edge in graph.edges}
        leaves = [n for n, words in enumerate(graph.nodes) if n not in sources and not re.search(r"\d", words)]
        if not leaves:
            return graph
        node, names = inventor.rng.choice(leaves), enumeration(inventor.names())
        texts = []
        for text, found in zip(graph.references, self._mentions(graph), strict=True):
            own = [mention for mention in found if mention.node == node]
            if len(own) != 1 or node not in _only_whole(graph, text, found):
                continue
            before, after = text[: own[0].start], text[own[0].end :]
            before = re.sub(r"^(The [a-z ]*?[a-rt-z])( (?:of|in) [^.,]*) is $", r"\1s\2 are ", before)
            # Elsewhere a verb or an article beside the name would no longer agree with it.
            if before and not re.search(r"\b(is|was|an?|the) $", before) and re.match(r"[.,]| and ", after):
                texts.append(before + names + after)
        if not texts:
            return graph
        nodes = tuple(names if n == node else words for n, words in enumerate(graph.nodes))
        return replace(graph, nodes=nodes, references=tuple(texts), lists=graph.lists | {names})

    def _add_facts(self, graph: Graph, inventor: Inventor) -> Graph:
        if len(graph.edges) > 5:
            return graph
        rng = inventor.rng
        edge = rng.choice(graph.edges)
        as_value = rng.random() < 0.2 and graph.nodes[edge.target][0].isupper()
        subject = graph.nodes[edge.target if as_value else edge.source]
        facts = [inventor.fact() for _ in range(rng.choice((1, 1, 2)))]
        triples = graph.triples
        for triple in _triples([(subject, facts)], 7 - len(triples), rng):
            triples.insert(rng.randint(0, len(triples)), triple)
        texts = []
        for text in graph.references:
            addition = inventor.say(subject, facts)
            texts.append(f"{addition} {text}" if facts[0].predicate == "is a" else f"{text} {addition}")
        return _graph(triples, texts, graph.lists | {fact.value for fact in facts if fact.is_list})


def invented_graph(inventor: Inventor) -> Graph:
    """A star, a chain or two subjects of one object, with unknown names throughout."""
    rng = inventor.rng
    about = [(inventor.name(), [inventor.fact() for _ in range(rng.choice((1, 1, 2, 2, 3, 3, 4)))])]
    if len(about[0][1]) == 1 and rng.random() < 0.1:
        # Several subjects, as splitting gathers them.
        subjects, noun, value = enumeration(inventor.names()), inventor.noun(), inventor.name()
        return _graph([(subjects, noun, value)], [f"The {noun} of {subjects} is {value}."], {subjects})
    while rng.random() < 0.35 and sum(len(facts) for _, facts in about) < 6:
        names = [
            f.value for _, facts in about for f in facts if f.value[0].isupper() and not re.search(r",| and ", f.value)
        ]
        names = [name for name in names if name not in dict(about)]
        facts = [inventor.fact() for _ in range(rng.choice((1, 1, 2)))]
        if names and rng.random() < 0.7:
            about.append((rng.choice(names), facts))
        elif facts[0].value[0].isupper() and not re.search(r",| and ", facts[0].value):
            shared = rng.choice([about[0][0], *names])
            facts[0] = facts[0]._replace(value=shared, phrase=facts[0].phrase.replace(facts[0].value, shared))
            about.append((inventor.name(), facts))
    if rng.random() < 0.15 and sum(len(facts) + 1 for _, facts in about) <= 7:
        # RDF gives most things a type.
        for _, facts in about:
            facts.insert(0, inventor.type_fact())
        value = about[-1][1][-1].value
        if len(about) == 1 and value[0].isupper() and not re.search(r",| and ", value):
            about.append((value, [inventor.type_fact()]))
    text = ""
    for subject, facts in about:
        if len(facts) == 1 and text.endswith(f" {subject}.") and rng.random() < 0.8:
            text = f"{text[:-1]}, {inventor.relative_clause(facts[0])}."
        else:
            text = f"{text} {inventor.say(subject, facts)}".lstrip()
    lists = {fact.value for _, facts in about for fact in facts if fact.is_list}
    graph = _graph(_triples(about, 7, rng), [text], lists)
    return _shuffled(graph, inventor) if len(about) > 1 and rng.random() < 0.3 else graph


def _triples(about: Sequence[tuple[str, list[Fact]]], most: int, rng: random.Random) -> list[Triple]:
    """A list is one node, as splitting gathers it, or an edge for each item, as a small graph has it."""
    triples: list[Triple] = []
    room = most - sum(len(facts) for _, facts in about)
    for subject, facts in about:
        for fact in facts:
            apart = 0 < len(fact.items) <= min(3, room + 1) and rng.random() < 0.7
            room -= len(fact.items) - 1 if apart else 0
            triples += [(subject, fact.predicate, value) for value in (fact.items if apart else [fact.value])]
    return triples


def _graph(triples: Sequence[Triple], texts: Sequence[str], lists: Iterable[str]) -> Graph:
    return replace(Graph.from_triples(triples, references=texts), lists=frozenset(lists))


def _shuffled(graph: Graph, inventor: Inventor) -> Graph:
    order = inventor.rng.sample(range(len(graph.edges)), len(graph.edges))
    return replace(graph.subgraph(order), references=graph.references)


def _only_whole(graph: Graph, text: str, mentions: Sequence[Mention]) -> set[int]:
    """The nodes that the text names in full and never by a part, as "Lovelace" would name *Ada Lovelace*."""
    rest = _rewritten(text, [(m.start, m.end, "") for m in mentions if m.sort == "whole"])
    other_words = set(re.findall(r"\w+", rest)) - {"The", "A"}
    whole = {m.node for m in mentions} - {m.node for m in mentions if m.sort != "whole"}
    return {node for node in whole if other_words.isdisjoint(re.findall(r"\b[A-Z]\w+", graph.nodes[node]))}


def _something_like(words: str, inventor: Inventor) -> str:
    if _DATE.fullmatch(words):
        return inventor.date()
    if re.fullmatch(r"(1\d|20)\d\d", words):
        return inventor.year()
    if number := re.match(rf"{NUMBER}(?= |$)", words):
        return inventor.number() + words[number.end() :]
    return inventor.noun() if words.islower() else inventor.name()


def _without_gender(text: str, name: str) -> str:
    """An invented name shows no gender, and a model should not guess one."""
    return _GENDERED.sub(lambda match: f"{name}'s" if match[0].lower() in ("his", "her") else name, text)


def _rewritten(text: str, changes: Sequence[tuple[int, int, str]]) -> str:
    for start, end, words in sorted(changes, reverse=True):
        text = text[:start] + words + text[end:]
    return text


def _distinct(pattern: str, labels: Iterable[str]) -> list[str]:
    return sorted({word for label in labels for word in re.findall(pattern, label)})
