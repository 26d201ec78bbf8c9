"""Find where a text mentions the nodes of a graph.

For the nodes *Abilene, Texas*, *United States* and *March 15, 1932*, the text "An American born in Abilene on
15th March 1932" has one mention of each sort: the date is `whole` (a regular variant), "American" is an `alias`
learned from training data, and "Abilene" is a `prefix`, found by the rule of Song et al., section 5.1.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate
from typing import Literal, NamedTuple

from .variants import fold, key, regular_variants, words_of
from .wording import NUMBER

_FUNCTION_WORDS = frozenset("a an and at by de for from in is la of on or the to with".split())  # noqa: SIM905
_QUANTITY = re.compile(rf"({NUMBER}(?: [mb]illion)?) ([a-z][a-z ]*)")
_UNIT = (
    r"(?:square|sq|cubic|per|inhabitants|people|kilo(?:gram|met(?:re|er))s?|(?:milli|centi)?met(?:re|er)s?|lit(?:re|er)s?"
    r"|grams?|seconds?|sec|minutes|days|degrees|kelvins?|dollars|km[2²]?|kgs?|[mc]?m[23²³]?|kph|g|k|s|l|h)"
)
_UNITS = re.compile(rf'"?(?:[ /]*\(?{_UNIT}\b\)?)*', re.IGNORECASE)
_DISAMBIGUATION = re.compile(r" \([a-z]{4}[a-z ]*\)")
_LONGEST_UNINDEXED, _INDEXED_SIZES = 5000, (1, 3, 5, 7, 9, 12, 16, 24)


class Mention(NamedTuple):
    """Characters `start` to `end` of a text say `node`."""

    node: int
    start: int
    end: int
    sort: Literal["whole", "alias", "prefix"] = "whole"


def masked(text: str, mentions: Iterable[Mention], mark: str) -> str:
    """The text with this character in the place of each of the mentions' own."""
    characters = list(text)
    for _, start, end, _ in mentions:
        characters[start:end] = mark * (end - start)
    return "".join(characters)


class SearchableText:
    """A text that finds keys at word boundaries, and remembers which characters are spoken for."""

    def __init__(self, text: str) -> None:
        self.text = text
        words = words_of(text)
        folded = [fold(word[0]) for word in words]
        offsets = [0, *accumulate(map(len, folded))]
        self._joined = "".join(folded)
        self._starts = {offset: word.start() for offset, word in zip(offsets, words, strict=False)}
        self._ends = {offset: word.end() for offset, word in zip(offsets[1:], words, strict=True)}
        self._taken = bytearray(len(text))
        # A long text is searched for many keys, and a scan for each would take quadratic time.
        self._index: dict[str, list[int]] = defaultdict(list)
        for offset in self._starts if len(text) > _LONGEST_UNINDEXED else ():
            for size in _INDEXED_SIZES:
                self._index[self._joined[offset : offset + size].ljust(size)].append(offset)

    def find(self, wanted: str) -> Iterator[tuple[int, int]]:
        if self._index and wanted:
            size = max(size for size in _INDEXED_SIZES if size <= len(wanted))
            for position in self._index.get(wanted[:size], ()):
                if self._joined.startswith(wanted, position) and position + len(wanted) in self._ends:
                    yield self._starts[position], self._ends[position + len(wanted)]
            return
        position = self._joined.find(wanted) if wanted else -1
        while position >= 0:
            if position in self._starts and position + len(wanted) in self._ends:
                yield self._starts[position], self._ends[position + len(wanted)]
            position = self._joined.find(wanted, position + 1)

    def take(self, start: int, end: int) -> bool:
        """Claim these characters, unless some are claimed already."""
        if any(self._taken[start:end]):
            return False
        self._taken[start:end] = b"\1" * (end - start)
        return True


def align(nodes: Sequence[str], text: str, aliases: Mapping[str, Sequence[str]] | None = None) -> list[Mention]:
    """The mentions of the nodes, in the text's order. They never overlap; longer and more literal ones win.

    >>> align(["Elder", "Elder Pier"], "Elder pier is in Elder.")
    [Mention(node=1, start=0, end=10, sort='whole'), Mention(node=0, start=17, end=22, sort='whole')]
    """
    searchable = SearchableText(text)
    candidates = [Mention(node, *span) for node, words in enumerate(nodes) for span in _whole(words, searchable)]
    for node, words in enumerate(nodes):
        for alias in (aliases or {}).get(words, ()):
            candidates += [Mention(node, *span, "alias") for span in searchable.find(key(alias))]
    candidates.sort(key=lambda m: (m.start - m.end, m.sort != "whole", text[m.start : m.end] != nodes[m.node]))
    mentions = [mention for mention in candidates if searchable.take(mention.start, mention.end)]

    found = {mention.node for mention in mentions}
    prefixes = [
        Mention(node, *span, "prefix")
        for node, words in enumerate(nodes)
        if node not in found
        for span in _prefixes(words, searchable)
    ]
    for mention in sorted(prefixes, key=lambda m: m.start - m.end):
        if mention.node not in found and searchable.take(mention.start, mention.end):
            found.add(mention.node)
            mentions.append(mention)
    return sorted(mentions, key=lambda mention: mention.start)


def _whole(words: str, searchable: SearchableText) -> Iterator[tuple[int, int]]:
    text, pieces = searchable.text, words_of(words)
    if not pieces:
        yield from (match.span() for match in re.finditer(rf"(?<!\S){re.escape(words)}", text))
        return
    before, after = words[: pieces[0].start()], words[pieces[-1].end() :]
    for variant in regular_variants(words):
        for start, end in searchable.find(variant):
            if len(variant) <= 2 and text[start:end].islower() and not words.islower():
                continue  # "US" is not "us", nor is "A" an article
            if text.endswith(("'s", "’s"), 0, end) and key(text[start : end - 2]) == key(words):
                continue  # a possessive is no plural
            if text.endswith(before, 0, start):
                start -= len(before)
            ends_sentence = after == "." and re.match(r"\.($| [A-Z])", text[end : end + 3])
            if text.startswith(after, end) and not ends_sentence:
                end += len(after)
            suffix = _DISAMBIGUATION.match(text, end)
            yield start, suffix.end() if suffix and words[0].isupper() else end
    if (quantity := _QUANTITY.fullmatch(words)) and re.search(rf"\b{_UNIT}$", quantity[2]):
        for start, end in searchable.find(key(quantity[1])):
            unit = _UNITS.match(text, end)
            yield start, unit.end() if unit else end


def _prefixes(words: str, searchable: SearchableText) -> Iterator[tuple[int, int]]:
    pieces = [piece[0] for piece in words_of(words)]
    prefix = ""
    for count, piece in enumerate(pieces[:-1], 1):
        prefix += fold(piece)
        spans = list(searchable.find(prefix))
        if not spans and count > 3:
            return
        if piece.lower() not in _FUNCTION_WORDS and len(prefix) > 2:
            yield from spans


def expressed(nodes: Sequence[str], text: str, aliases: Mapping[str, Sequence[str]] | None = None) -> set[int]:
    """The nodes that the text says. A prefix is not enough: "Port" does not say *Port Elder*."""
    mentions = [mention for mention in align(nodes, text, aliases) if mention.sort != "prefix"]
    said = {mention.node for mention in mentions}
    if len(said) == len(nodes):
        return said
    # "Abilene, Texas" also says *Texas*, and "Abilene in Texas" says *Abilene, Texas*.
    parts = {key(part) for m in mentions if m.sort == "whole" for part in nodes[m.node].split(", ")[1:]}
    searchable = SearchableText(text)
    for node, words in enumerate(nodes):
        own_parts = re.split(r",? and |,? or |, ", words)
        if key(words) in parts or (len(own_parts) > 1 and all(any(searchable.find(key(p))) for p in own_parts)):
            said.add(node)
    return said
