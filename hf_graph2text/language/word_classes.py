"""What sort of word a predicate's word is, as far as English tables and endings can tell."""

import re
from functools import cache

from .english import plural, suffixed, word_table

PREPOSITIONS = frozenset(
    [
        "about",
        "above",
        "across",
        "after",
        "against",
        "along",
        "among",
        "around",
        "as",
        "at",
        "before",
        "behind",
        "below",
        "beside",
        "between",
        "by",
        "during",
        "for",
        "from",
        "in",
        "inside",
        "into",
        "near",
        "of",
        "off",
        "on",
        "onto",
        "out",
        "outside",
        "over",
        "since",
        "than",
        "through",
        "to",
        "towards",
        "under",
        "until",
        "up",
        "upon",
        "via",
        "with",
        "within",
        "without",
    ]
)
MODALS = frozenset("can cannot could may might must shall should will would".split())  # noqa: SIM905
_ADJECTIVE = re.compile(r"\w{2}(able|ible|ous|ful|less|proof|ctive|sive|ative)$")
_NOUNS_LIKE_ADJECTIVES = frozenset(
    [
        "alternative",
        "derivative",
        "detective",
        "directive",
        "initiative",
        "objective",
        "operative",
        "perspective",
        "relative",
        "representative",
        "timetable",
        "variable",
        "vegetable",
        "deliverable",
    ]
)
_NO_PAST = re.compile(r"(eed|^red|^bed|^shed|hundred|^sled)$")
_SINGULAR = re.compile(r"(ss|us|is|ics|as|os|news|series|species|lens|quarters)$")


@cache
def _verb_forms() -> tuple[dict[str, str], dict[str, str]]:
    verbs = [*word_table("verbs"), *word_table("regular_verbs"), *word_table("intransitive_verbs")]
    present = {(verb + "es" if verb.endswith(("o", "s")) else plural(verb)): verb for verb in verbs}
    past = {form: verb for verb in verbs for form in (suffixed(verb, "ed"), verb + verb[-1] + "ed")}
    return present, past | {form: verb for verb, forms in word_table("verbs").items() for form in forms}


def verb_of_present(word: str) -> str | None:
    """
    >>> verb_of_present("supplies"), verb_of_present("allergens")
    ('supply', None)
    """
    return _verb_forms()[0].get(word)


def verb_of_past(word: str) -> str | None:
    """Of a past tense or a past participle. A verb that no table has is known by its ending.

    >>> verb_of_past("transferred"), verb_of_past("born"), verb_of_past("speed")
    ('transfer', 'bear', None)
    """
    if verb := _verb_forms()[1].get(word):
        return None if verb == word else verb
    return word[:-2] if word.endswith("ed") and not _NO_PAST.search(word) else None


def is_adjective(word: str) -> bool:
    last = word.rpartition("-")[2]
    return last in word_table("adjectives") or bool(_ADJECTIVE.search(last) and last not in _NOUNS_LIKE_ADJECTIVES)


def is_plural(word: str) -> bool:
    """
    >>> [is_plural(word) for word in ("bedrooms", "children", "status", "RFCs", "OS")]
    [True, True, False, True, False]
    """
    return word in ("children", "people") or (len(word) > 3 and word.endswith("s") and not _SINGULAR.search(word))
