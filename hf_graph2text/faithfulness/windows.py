"""Cut a long text and its large graph into pieces that the trained judge can read, in linear time.

The text is cut between sentences. Each fact goes to the windows that are likeliest to say it.
"""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..graphs import Graph
from ..language.alignment import Mention
from ..language.sentences import sentence_spans
from ..language.stemming import stems

_FACTS, _CHARACTERS = 8, 400
_MENTIONS_TO_AIM_AT, _MOST_FACTS, _WINDOWS_OF_A_FACT, _TRIED_WINDOWS = 7, 16, 2, 12
_PRONOUN = re.compile(r"\b(It|He|She|They|Its|His|Her|Their)\b")
_UP_TO_A_BREAK = re.compile(
    rf"(?s).{{1,{_CHARACTERS}}}\Z|.{{80,{_CHARACTERS}}}[,;] |.{{80,{_CHARACTERS}}} |.{{{_CHARACTERS}}}"
)


class Window(NamedTuple):
    """Characters `start` to `end` of the text, the numbers of some edges, and the mentions within."""

    start: int
    end: int
    edges: list[int]
    mentions: list[Mention]


def windows(worded: Graph, text: str, mentions: Sequence[Mention]) -> list[Window]:
    if len(worded.edges) <= _FACTS and len(text) <= 2 * _CHARACTERS:
        return [Window(0, len(text), list(range(len(worded.edges))), list(mentions))]
    found = list(_stretches(text, mentions, {edge.source for edge in worded.edges}))
    having: dict[int | str, list[int]] = defaultdict(list)
    contents: list[set[int | str]] = []
    for number, window in enumerate(found):
        contents.append({*(m.node for m in window.mentions), *stems(text[window.start : window.end])})
        for item in contents[-1]:
            having[item].append(number)
    for number, (subject, predicate, value) in enumerate(worded.edges):
        worth: dict[int | str, float] = {subject: 1.5, value: 2}
        for words in (stems(predicate), stems(worded.nodes[value])):
            worth |= dict.fromkeys(words, 1 / max(1, len(words)))
        tried = {window for item in worth for window in having[item][:_TRIED_WINDOWS]}
        scores = Counter({w: sum(x for item, x in worth.items() if item in contents[w]) for w in sorted(tried)})
        best = scores.most_common(_WINDOWS_OF_A_FACT)
        for place, score in best:
            found[place].edges.extend([number] if score > best[0][1] - 1 else [])
    return [
        window._replace(edges=window.edges[first : first + _MOST_FACTS])
        for window in found
        for first in range(0, len(window.edges) or 1, _MOST_FACTS)
    ]


def _stretches(text: str, mentions: Sequence[Mention], subjects: set[int]) -> Iterator[Window]:
    """A pronoun that opens a sentence stands for the last subject that did, if its window does not name that."""
    starts = [mention.start for mention in mentions]
    pieces = [p.span() for span in sentence_spans(text, mentions) for p in _UP_TO_A_BREAK.finditer(text, *span)]
    window, topic = Window(0, 0, [], []), None
    for start, end in pieces:
        own = [m for m in mentions[bisect_right(starts, start - 1) : bisect_right(starts, end - 1)] if m.end <= end]
        if window.end and (len(window.mentions) + len(own) > _MENTIONS_TO_AIM_AT or end - window.start > _CHARACTERS):
            yield window
            window = Window(start, start, [], [])
        pronoun = _PRONOUN.match(text, start)
        if not pronoun or (own and own[0].start == start):
            topic = next((mention.node for mention in own if mention.node in subjects), topic)
        elif topic is not None and all(mention.node != topic for mention in window.mentions):
            own.insert(0, Mention(topic, *pronoun.span()))
        window = window._replace(end=end, mentions=window.mentions + own)
    yield window
