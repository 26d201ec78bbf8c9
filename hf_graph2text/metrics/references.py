"""References, from one list a graph to the layout that sacreBLEU takes."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Any


def reference_streams(references: Sequence[Sequence[str]]) -> list[Any]:
    """An absent reference is None. An empty one would count, and shorten the brevity penalty's reference length.

    >>> reference_streams([["a", "b"], ["c"]])
    [('a', 'c'), ('b', None)]
    """
    return list(zip_longest(*references))
