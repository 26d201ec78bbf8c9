"""English words: their inflected forms, articles and lists."""

import re
from functools import cache, lru_cache
from importlib.resources import files

import yaml

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_PLURALS = [
    (r"(ss|us|x|ch|sh)$", r"\1es"),
    (r"(s|children|people|staff)$", r"\1"),
    (r"(?<=[^aeiou])y$", "ies"),
    (r"child$", "children"),
    (r"person$", "people"),
    (r"(?<!hu)man$", "men"),
]


@cache
def _tables() -> dict[str, str]:
    return yaml.safe_load(files(__package__).joinpath("english.yaml").read_bytes())


@cache
def word_table(name: str) -> dict[str, list[str]]:
    entries = _tables()[name].split(", ")
    return {word.replace("-", " ").lower(): forms for word, *forms in map(str.split, entries)}


@cache
def country_names() -> dict[str, list[str]]:
    """
    >>> country_names()["South Africa"]
    ['South African']
    """
    return {
        country.title().replace(" Of ", " of "): [name.replace("-", " ") for name in others]
        for country, others in word_table("countries").items()
    }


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
    forms = {word, *word_table("verbs").get(word, ()), *word_table("forms").get(word, ())}
    if len(word) > 1:
        forms |= {plural(word), word + "s", word + "es", re.sub("fe?$", "ves", word), re.sub("y$", "i", word) + "ly"}
        for suffix in ("ed", "ing", "er", "ers", "est"):
            forms |= {suffixed(word, suffix), word + word[-1] + suffix}
    return frozenset(forms)


def indefinite_article(words: str) -> str:
    """
    >>> [indefinite_article(w) for w in ("oak", "university", "hour", "8-speed", "MP", "pier")]
    ['an', 'a', 'an', 'an', 'an', 'a']
    """
    if re.match(r"[A-Z]{1,3}\b|[A-Z]\d|[A-Z][B-DF-HJ-NP-TV-XZ]{2}[A-Z]\b|x[A-Z]", words):
        return "an" if words[0].upper() in "AEFHILMNORSX" else "a"
    vowel_sound = r"(?!uni|u[bcrstk][aeiour]|eu|one\b)[aeiouáàâäåéèêíîóôöø]|hour|honou?r|heir|8|1[18](?!\d)"
    return "an" if re.match(vowel_sound, words.lower()) else "a"


def plural(noun: str) -> str:
    """
    >>> [plural(noun) for noun in ("home port", "country", "branch", "oars", "child", "place of birth")]
    ['home ports', 'countries', 'branches', 'oars', 'children', 'places of birth']
    """
    head, of, rest = noun.partition(" of ")
    for ending, replacement in _PLURALS:
        if re.search(ending, head):
            return re.sub(ending, replacement, head, count=1) + of + rest
    return head + "s" + of + rest


def ordinal(number: int, noun: str) -> str:
    """
    >>> ordinal(2, "job"), ordinal(11, "job")
    ('second job', 'job 11')
    """
    return f"{_ORDINALS[number - 1]} {noun}" if number <= len(_ORDINALS) else f"{noun} {number}"


def enumeration(items: list[str]) -> str:
    """
    >>> enumeration(["A", "B", "C"]), enumeration(["Paris, Texas", "Rome", "Oslo"])
    ('A, B and C', 'Paris, Texas; Rome; and Oslo')
    """
    if len(items) == 1:
        return items[0]
    if len(items) > 2 and any("," in item for item in items):
        return f"{'; '.join(items[:-1])}; and {items[-1]}"
    return f"{', '.join(items[:-1])} and {items[-1]}"
