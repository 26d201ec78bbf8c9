"""Find the word of a sentence that says each node of a simplified AMR.

Names and values are found as those of triples are. A concept takes one of its inflected forms, else a word that
usually expresses it ("can" for *possible*), else the word that shares the longest prefix with it (Song et al., section
5.1). Where several words would do, it takes the one nearest to its neighbours in the graph.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import Literal

from ...graphs import Graph
from ..alignment import Mention, align
from ..english import word_forms, word_table

_WORD = re.compile(r"\w+(?=n['’]t\b)|n['’]t\b|['’]\w+|\w+")
_SMALL_NUMBERS = [
    "zero none no",
    "one first once single",
    "two second twice both",
    *(f"{cardinal} {ordinal}" for cardinal, ordinal in (("three", "third"), ("four", "fourth"), ("five", "fifth"))),
    *("six sixth", "seven seventh", "eight eighth", "nine ninth", "ten tenth", "eleven eleventh", "twelve twelfth"),
    *(f"{stem}teen {stem}teenth" for stem in ("thir", "four", "fif", "six", "seven", "eigh", "nine")),
]
_NUMBER_WORDS = {str(number): words.split() for number, words in enumerate(_SMALL_NUMBERS)}
_NUMBER_WORDS |= {
    str(10 * tens): [f"{stem}ty", f"{stem}tieth"]
    for tens, stem in enumerate(("twen", "thir", "for", "fif", "six", "seven", "eigh", "nine"), 2)
}
_NUMBER_WORDS |= {"100": ["hundred"], "1000": ["thousand"], "1000000": ["million"], "0.5": ["half"]}
#: These have no word to align, and yet a text that lacks all their signs means something else.
SAID_BY_SIGNS = {
    "percentage entity": re.compile(r"%|\bper ?cent|\bpct\b|\bhalf\b", re.IGNORECASE),
    **dict.fromkeys(
        ("date interval", "value interval"),
        re.compile(r"\b(from|between|to|until|till|through|since)\b|\d ?[-–/] ?\d", re.IGNORECASE),
    ),
}
_SAID_OTHERWISE = {
    "dollar": re.compile(r"\$"),
    "euro": re.compile("€"),
    "pound": re.compile(r"£|\blbs?\b"),
    "today": re.compile(r"\btonight\b|\bthis (morning|afternoon|evening)\b", re.IGNORECASE),
    "between": re.compile(rf"\b(\d+|{'|'.join(words[0] for words in _NUMBER_WORDS.values())})( to | ?[-–] ?)\W?\w"),
}
#: Concepts that organise a graph, and have no word of their own.
STRUCTURAL = re.compile(
    r"have (degree|quant|rel role|org role|part|purpose|manner|condition|frequency|polarity|mod|name|li)"
    r"|be (located|temporally) at|be (from|polite)|.* (entity|quantity|interval)|multi sentence|rate entity|date|choice"
    r"|imperative|interrogative|expressive|[-+]"
)
_NEGATIVE = re.compile(
    r"(?i)\b(un(?!der|til|i[tvfo])|non|dis[ahl]|i[mn](?=\w+(ble|ent|ect|ate|ive)\b)|ir?rr|ill)\w{3}|\wless\b"
)
_SHORTEST_PREFIX = 4

Word = tuple[str, int, int]


def align_concepts(graph: Graph, text: str) -> list[Mention]:
    """The alignments that came with the graph if they are for this text, and else those found here."""
    values = graph.metadata.get("values", ())
    named = align([graph.nodes[node] for node in values], text)
    mentions = [mention._replace(node=values[mention.node]) for mention in named]
    given = _given(graph, text)
    if given is None:
        return sorted(_nearest(graph, mentions + list(_candidates(graph, text, mentions))), key=lambda m: m.start)
    whole = [mention for mention in mentions if mention.sort == "whole"]
    found = {mention.node for mention in whole}
    return sorted(whole + [mention for mention in given if mention.node not in found], key=lambda m: m.start)


def possible_mentions(graph: Graph, text: str) -> list[Mention]:
    """Every place where a node may be said."""
    values = graph.metadata.get("values", ())
    named = align([graph.nodes[node] for node in values], text)
    return [*(mention._replace(node=values[mention.node]) for mention in named), *_candidates(graph, text, ())]


def said_concepts(graph: Graph, text: str) -> set[int]:
    """One word can say a concept for all the nodes that have it, as in "red and blue cars"."""
    values = graph.metadata.get("values", ())
    labels = {graph.nodes[m.node] for m in possible_mentions(graph, text) if m.sort != "prefix" or m.node not in values}
    labels |= {label for label, signs in (SAID_BY_SIGNS | _SAID_OTHERWISE).items() if signs.search(text)}
    labels |= {"not"} if _NEGATIVE.search(text) else set()
    labels |= {label for label in graph.nodes if any(form in text.lower() for form in _clock_forms(label))}
    return {node for node, label in enumerate(graph.nodes) if label in labels}


def _clock_forms(label: str) -> list[str]:
    """What a text has of a time of day: "four" or "4" for 16:00."""
    if not (time := re.fullmatch(r"(\d\d?):\d\d(:\d\d)?", label)):
        return []
    hour = str((int(time[1]) - 1) % 12 + 1)
    return [hour, _NUMBER_WORDS[hour][0], *(("noon", "midnight") if hour == "12" else ())]


def _given(graph: Graph, text: str) -> list[Mention] | None:
    """Token numbers, as spans of a text that may be tokenised and cased differently."""
    if not graph.metadata.get("aligned_tokens"):
        return None
    spans, position = {}, 0
    for number, token in enumerate(graph.metadata["tokens"]):
        found = re.compile(re.escape(token.strip("@") or token), re.IGNORECASE).search(text, position)
        if found and not re.search(r"\w{4}", text[position : found.start()]):
            spans[number], position = found.span(), found.end()
    if re.search(r"\w", text[position:]):
        return None
    mentions: list[Mention] = []
    for node, numbers in enumerate(graph.metadata["aligned_tokens"]):
        for number in sorted(set(numbers) & spans.keys()):
            if number - 1 in numbers and number - 1 in spans:
                mentions[-1] = mentions[-1]._replace(end=spans[number][1])
            else:
                mentions.append(Mention(node, *spans[number], "alias"))
    return mentions


def _candidates(graph: Graph, text: str, taken: Sequence[Mention]) -> Iterator[Mention]:
    words = [
        (found[0].lower().replace("’", "'"), *found.span())
        for found in _WORD.finditer(text)
        if not any(mention.start <= found.start() < mention.end for mention in taken)
    ]
    values = set(graph.metadata.get("values", ()))
    named = {edge.source for edge in graph.edges if edge.label == "name"}
    for node, label in enumerate(graph.nodes):
        if node in values:
            yield from _matching(node, words, _NUMBER_WORDS.get(label, ()), "alias")
        elif label.strip() and not STRUCTURAL.fullmatch(label):
            yield from _concept(node, label.lower(), words, by_prefix=node not in named)


def _concept(node: int, label: str, words: Sequence[Word], by_prefix: bool) -> list[Mention]:
    first, *rest = label.split()
    forms = word_forms(first) | word_forms(label.replace(" ", ""))
    found = []
    for i, (word, start, end) in enumerate(words):
        if word in forms:
            following = words[i + 1 : i + 1 + len(rest)]
            whole = len(following) == len(rest) and all(
                w[0] in word_forms(r) for w, r in zip(following, rest, strict=False)
            )
            found.append(Mention(node, start, following[-1][2] if rest and whole else end))
    found += _matching(node, words, word_table("cues").get(label, ()), "alias")
    if found or not by_prefix:
        return found
    stem = max(label.split(), key=len)
    for word, start, end in words:
        # "Unimportant" is *important* with a polarity.
        shared = max(_shared(stem, form) for form in (word, re.sub("^(un|in|im|ir|dis|non)", "", word)))
        if shared >= min(_SHORTEST_PREFIX, max(3, len(stem))) and 2 * shared >= len(stem):
            found.append(Mention(node, start, end, "prefix"))
    return found


def _shared(word: str, other: str) -> int:
    return len(list(takewhile(lambda pair: pair[0] == pair[1], zip(word, other, strict=False))))


def _matching(node: int, words: Sequence[Word], forms: Sequence[str], sort: Literal["alias"]) -> list[Mention]:
    return [Mention(node, start, end, sort) for word, start, end in words if word in forms]


def _nearest(graph: Graph, candidates: Sequence[Mention]) -> list[Mention]:
    """One candidate for each node and one node for each word. Nodes with the least doubt choose first."""
    neighbours: list[set[int]] = [set() for _ in graph.nodes]
    for source, _, target in graph.edges:
        neighbours[source].add(target)
        neighbours[target].add(source)
    options: dict[int, list[Mention]] = {}
    for mention in candidates:
        options.setdefault(mention.node, []).append(mention)
    chosen: dict[int, Mention] = {}

    def distance(mention: Mention) -> int:
        near = neighbours[mention.node]
        if near.isdisjoint(chosen):
            near = {second for first in near for second in neighbours[first]}
        return min((abs(chosen[node].start - mention.start) for node in near if node in chosen), default=0)

    for node in sorted(options, key=lambda node: (options[node][0].sort == "prefix", len(options[node]))):
        free = [m for m in options[node] if all(m.end <= c.start or c.end <= m.start for c in chosen.values())]
        if free:
            chosen[node] = min(free, key=distance)
    values = set(graph.metadata.get("values", ()))
    repeats = [m for m in candidates if m.node in values and m.sort == "whole" and m != chosen.get(m.node)]
    return [*chosen.values(), *repeats]
