"""English words by their stems, which is how a text's words are matched with those of its facts."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

import snowballstemmer

from .english import word_table
from .variants import fold

_WORD = re.compile(r"[^\W\d_]+(?:['’]t\b)?|[$€£¥₹%°]")


class Word(NamedTuple):
    text: str
    stem: str
    start: int
    end: int


@cache
def _infinitives() -> dict[str, str]:
    return {
        form: verb for verb, forms in word_table("verbs").items() for form in forms if form not in word_table("verbs")
    }


@lru_cache(maxsize=65536)
def stem(word: str) -> str:
    """
    >>> stem("Wrote") == stem("writes"), stem("manufactured") == stem("manufacturer")
    (True, True)
    """
    folded = re.sub(r"^can(not|['’]t)$", "can", fold(word))
    folded = word_table("clipped_words").get(folded, [folded])[0]
    # A stemmer has state, so threads cannot share one.
    return snowballstemmer.stemmer("english").stemWord(_infinitives().get(folded, folded))


def content_words(text: str) -> Iterator[Word]:
    """The words and unit signs that say something by themselves. A possessive's "s" is none."""
    for word in _WORD.finditer(text):
        is_possessive = word[0] == "s" and text[word.start() - 1 : word.start()] in ("'", "’")
        if not is_possessive and word[0].lower().replace("’", "'") not in word_table("function_words"):
            yield Word(word[0], stem(word[0]), *word.span())


@lru_cache(maxsize=16384)
def stems(text: str) -> frozenset[str]:
    return frozenset(word.stem for word in content_words(text))
