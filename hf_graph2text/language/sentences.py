"""Where the sentences of a text begin and end."""

import re
from collections.abc import Iterable
from itertools import pairwise

from .alignment import Mention

_GAP = re.compile(r"[.!?][^\w\s]{0,3}\s+(?=\W?[^\Wa-z])")


def sentence_spans(text: str, mentions: Iterable[Mention] = ()) -> list[tuple[int, int]]:
    """An initial or an abbreviation within a name does not end a sentence.

    >>> sentence_spans("J. Reed left. It rained.", [Mention(0, 0, 7)])
    [(0, 14), (14, 24)]
    """
    in_names = {place for mention in mentions for place in range(mention.start + 1, mention.end)}
    return list(pairwise([0, *(gap.end() for gap in _GAP.finditer(text) if gap.end() not in in_names), len(text)]))
