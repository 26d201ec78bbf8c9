"""The words that texts use for a predicate, other than its own: "born" for *birth place*. All are kept as stems."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from ..graphs import Graph
from .alignment import Mention, align
from .stemming import Word, content_words, stems
from .word_classes import PREPOSITIONS, verb_of_past

#: Among a word's wordings, this says that texts often leave the word out. See also `frame`.
SILENCE = ""
_ROUNDS, _PRIOR_COUNT, _LIKELY, _FEWEST, _SILENT_SHARE, _FRAMED_SHARE = 5, 2, 0.04, 1.5, 0.4, 0.08
_PRONOUNS = stems("he she his her him")

Wordings = Mapping[str, Sequence[str]]


class _Pair(NamedTuple):
    predicates: list[str]
    said: frozenset[str]
    spare: frozenset[str]
    frames: list[str | None]


@cache
def common_wordings() -> Wordings:
    """Those of the written corpus. `training/learn_wordings.py` makes the file."""
    return json.loads(files(__package__).joinpath("wordings.json").read_bytes())["wordings"]


def words_between(text: str, mentions: Iterable[Mention]) -> list[Word]:
    """The content words that are part of no mention."""
    taken = {place for mention in mentions if mention.sort != "prefix" for place in range(mention.start, mention.end)}
    return [word for word in content_words(text) if word.start not in taken]


def frame(text: str, value: Mention) -> str | None:
    """The wording of a predicate that has no word of its own in the text: what stands before its value.

    >>> frame("Oslo is in Norway.", Mention(1, 11, 17)), frame("Oslo is a city.", Mention(1, 10, 14))
    ('in _', 'is _')
    """
    before = re.sub(r"\b(an?|the) $", "", text[max(0, value.start - 20) : value.start].lower()).split()
    word, after = before[-1] if before else "", re.match(r" (\w+)", text[value.end : value.end + 30])
    if after and (after[1][0].isdigit() or stems(after[1])) and not verb_of_past(after[1]):
        return "_ noun"
    if word in ("is", "are", "was", "were") or word.endswith(","):
        return "is _"
    return f"{word} _" if word in (*PREPOSITIONS, "has") else None


def taught_wordings(worded: Iterable[Graph]) -> dict[str, list[str]]:
    """For each predicate, every word that its texts add to their facts, and `SILENCE` if any leaves it unsaid."""
    found: dict[str, set[str]] = defaultdict(set)
    for predicates, said, spare, _ in _pairs(worded):
        for predicate in predicates:
            found[predicate] |= spare if stems(predicate) <= said else {*spare, SILENCE}
    return {predicate: sorted(words) for predicate, words in sorted(found.items()) if words}


def likely_wordings(worded: Iterable[Graph]) -> dict[str, list[str]]:
    """For each word of a predicate, the words that IBM Model 1 finds to translate it."""
    read = list(_pairs(worded))
    pairs = [(stems(" ".join(predicates)), said, spare - _PRONOUNS) for predicates, said, spare, _ in read]
    seen = Counter(word for own, _, _ in pairs for word in own)
    chances: dict[tuple[str, str], float] = defaultdict(lambda: 1.0)
    for _ in range(_ROUNDS):
        counts: dict[tuple[str, str], float] = defaultdict(float)
        for own, said, spare in pairs:
            for word in spare:
                # A word that the text has itself needs no other.
                shares = {source: chances[source, word] * (0.2 if source in said else 1) for source in sorted(own)}
                for source, share in shares.items():
                    counts[source, word] += share / (sum(shares.values()) or 1)
        chances = {pair: count / (seen[pair[0]] + _PRIOR_COUNT) for pair, count in counts.items()}
    found: dict[str, set[str]] = defaultdict(set)
    for (source, word), chance in chances.items():
        is_opposite = word.startswith(f"un{source[:3]}")
        if chance > _LIKELY and (counts[source, word] >= _FEWEST or source[:4] == word[:4]) and not is_opposite:
            found[source].add(word)
    unsaid = Counter(word for own, said, spare in pairs for word in own - said if not spare & found[word])
    for word, count in unsaid.items():
        if count > 2 and count / seen[word] > _SILENT_SHARE:
            found[word].add(SILENCE)
    framed = Counter(
        (word, used)
        for predicates, said, spare, frames in read
        for own, used in zip(map(stems, predicates), frames, strict=True)
        if used and not any(word in said or spare & found[word] for word in own)
        for word in own
    )
    for (word, used), count in framed.items():
        if count > 1 and count / seen[word] > _FRAMED_SHARE:
            found[word].add(used)
    return {source: sorted(words) for source, words in sorted(found.items()) if words}


def _pairs(worded: Iterable[Graph]) -> Iterator[_Pair]:
    for graph in worded:
        predicates = [edge.label for edge in graph.edges]
        given = stems(" ".join([*predicates, *graph.nodes]))
        for text in graph.references:
            mentions = align(graph.nodes, text)
            frames = {mention.node: frame(text, mention) for mention in reversed(mentions)}
            spare = frozenset(word.stem for word in words_between(text, mentions)) - given
            yield _Pair(predicates, stems(text), spare, [frames.get(edge.target) for edge in graph.edges])
