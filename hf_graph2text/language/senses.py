"""Everyday synonyms of predicates' words, and the words that contradict them. All are kept as stems."""

from collections import defaultdict
from functools import cache
from importlib.resources import files

import yaml

from .stemming import stems


@cache
def _tables() -> tuple[dict[str, set[str]], dict[str, set[str]]]:
    alike: dict[str, set[str]] = defaultdict(set)
    contrary: dict[str, set[str]] = defaultdict(set)
    for item in yaml.safe_load(files(__package__).joinpath("senses.yaml").read_bytes()):
        for sense in map(stems, item):
            for word in sense:
                alike[word] |= sense
                contrary[word] |= stems(" ".join(item)) - sense
    return dict(alike), dict(contrary)


def synonyms(word: str) -> set[str]:
    """
    >>> "buy" in synonyms("acquir"), "die" in contraries("birth"), contraries("pier")
    (True, True, set())
    """
    return _tables()[0].get(word, set())


def contraries(word: str) -> set[str]:
    return _tables()[1].get(word, set())
