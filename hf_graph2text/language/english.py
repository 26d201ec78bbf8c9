"""The inflected forms of English words."""

import re
from functools import cache, lru_cache
from importlib.resources import files

import yaml

from .wording import plural


@cache
def table(name: str) -> dict[str, list[str]]:
    entries = yaml.safe_load(files(__package__).joinpath("english.yaml").read_bytes())[name].split(", ")
    return {word.replace("-", " ").lower(): forms for word, *forms in map(str.split, entries)}


def suffixed(word: str, suffix: str) -> str:
    """With a suffix that begins with a vowel.

    >>> suffixed("stop", "ed"), suffixed("carry", "ed"), suffixed("chase", "ing"), suffixed("visit", "ing")
    ('stopped', 'carried', 'chasing', 'visiting')
    """
    if re.fullmatch(r"[^aeiou]*[aeiou][^aeiouwxy]", word):
        return word + word[-1] + suffix
    if suffix == "ing":
        return re.sub(r"(?<=[^eoy])e$", "", word) + suffix
    return re.sub(r"(?<=[^aeiou])y$", "i", word).removesuffix("e") + suffix


@lru_cache(maxsize=16384)
def word_forms(word: str) -> frozenset[str]:
    """What a lower-case word can look like in a text. Some of these are not English, which does no harm."""
    forms = {word, *table("verbs").get(word, ()), *table("forms").get(word, ())}
    if len(word) > 1:
        forms |= {plural(word), word + "s", word + "es", re.sub("fe?$", "ves", word), re.sub("y$", "i", word) + "ly"}
        for suffix in ("ed", "ing", "er", "ers", "est"):
            forms |= {suffixed(word, suffix), word + word[-1] + suffix}
    return frozenset(forms)
