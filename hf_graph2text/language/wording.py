"""Turn the labels of triples into the English words that a text would use."""

import datetime
import re
from functools import lru_cache

MONTHS = "January February March April May June July August September October November December".split()  # noqa: SIM905
NUMBER = r"[-+−]?\d+(?:[.,]\d+)*"

_ACRONYMS = frozenset("ceo coden doi eissn iata icao id isbn iso issn nasa oclc uri url utc".split())  # noqa: SIM905
_CAMEL_BOUNDARY = re.compile(r"(?<=[a-zà-ÿ])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})|(?<=[a-z]{3})(?=\d)")
_ISO_DATE = re.compile(r"(\d{4})-(\d\d)-(\d\d)")
_QUANTITY = re.compile(rf"({NUMBER}(?: [mb]illion)?) ?\(([A-Za-z][A-Za-z ]*)\)")
_DISAMBIGUATION = re.compile(r"(?<=\S)(?:_\([^()]*\)| \([a-z]{3}[a-z -]*\))$")
_ADDRESS = re.compile(r"://|^www\.|\w@\w")
_TRUTH = {"true": True, "yes": True, "false": False, "no": False}
_ADJECTIVE = re.compile(r"(ed|ble|ive|ous|ful|less|ant|ent|al|ic|ly|ian|free|open|dead|vegan|valid|private|online)$")

_PLURALS = [
    (r"(ss|us|x|ch|sh)$", r"\1es"),
    (r"(s|children|people|staff)$", r"\1"),
    (r"(?<=[^aeiou])y$", "ies"),
    (r"child$", "children"),
    (r"person$", "people"),
    (r"(?<!hu)man$", "men"),
]


@lru_cache(maxsize=4096)
def predicate_words(predicate: str) -> str:
    """
    >>> [predicate_words(p) for p in ("birthPlace", "SEX_RATIO", "icaoLocationIdentifier", "hasAuthor", "dbo:knows")]
    ['birth place', 'sex ratio', 'ICAO location identifier', 'author', 'knows']
    """
    return re.sub(r"^has (?!to |been |no\b|an? |the |\w+ed\b|won\b)", "", split_words(predicate))


def split_words(identifier: str) -> str:
    bare = re.sub(r"^[a-z]+:(?=[^\W\d])", "", identifier).strip("[]")
    words = []
    for word in _CAMEL_BOUNDARY.sub(" ", bare).replace("_", " ").split():
        shouted = word.isupper() and len(word) > 1
        acronym = shouted and not (bare.isupper() and re.search("[AEIOUY]", word))
        words.append(word.upper() if acronym or word.lower() in _ACRONYMS else word.lower())
    return " ".join(words) or identifier


@lru_cache(maxsize=16384)
def node_words(label: str, keep_suffix: bool = False) -> str:
    """
    >>> [node_words(n) for n in ("Antares_(rocket)", "1815-12-10", "4.2 (kilometrePerSeconds)", "a_b@example.org")]
    ['Antares', 'December 10, 1815', '4.2 kilometres per second', 'a_b@example.org']
    """
    words = " ".join(label.split())
    if date := parse_date(words):
        return f"{MONTHS[date.month - 1]} {date.day}, {date.year}"
    if quantity := _QUANTITY.fullmatch(words):
        unit = re.sub(r"^(\w+?)s? per (.*?)s?$", r"\1s per \2", _CAMEL_BOUNDARY.sub(" ", quantity[2]).lower())
        return f"{quantity[1]} {quantity[2] if quantity[2].isupper() else unit}"
    if _ADDRESS.search(words):
        return words
    if not keep_suffix:
        words = _DISAMBIGUATION.sub("", words)
    return words if " " in words else " ".join(words.replace("_", " ").split()) or words


def parse_date(label: str) -> datetime.date | None:
    """The date that an ISO label names, if it is one."""
    try:
        return datetime.date.fromisoformat(label) if _ISO_DATE.fullmatch(label) else None
    except ValueError:
        return None


def truth_statement(predicate: str, value: str) -> tuple[str, str] | None:
    """Reword a yes-or-no fact as a verb and its complement, so that the sentence says it and not the word "false".

    >>> truth_statement("isActive", "false"), truth_statement("hasGarden", "true"), truth_statement("length", "4")
    (('is not', 'active'), ('has', 'a garden'), None)
    """
    holds = _TRUTH.get(value.lower())
    if holds is None:
        return None
    verb, _, rest = split_words(predicate).partition(" ")
    if not rest or verb not in ("is", "was", "has", "can"):
        rest = f"{verb} {rest}".strip()
        if rest != verb and re.search(r"[^su]s$", verb) and not _ADJECTIVE.search(rest):
            stem = re.sub(r"ies$", "y", verb) if verb.endswith("ies") else re.sub(r"(?<=[sxh])es$|s$", "", verb)
            return (verb if holds else f"does not {stem}"), rest.partition(" ")[2]
        verb = "is" if _ADJECTIVE.search(rest) or rest.startswith(("in ", "on ", "for ")) else "has"
    if verb == "has":
        if not holds:
            return "has no", rest
        return verb, rest if rest.endswith(("s", "ing", "fi")) else f"{indefinite_article(rest)} {rest}"
    return (verb if holds else "cannot" if verb == "can" else f"{verb} not"), rest


def indefinite_article(words: str) -> str:
    """
    >>> [indefinite_article(w) for w in ("oak", "university", "hour", "8-speed", "MP", "pier")]
    ['an', 'a', 'an', 'an', 'an', 'a']
    """
    if re.match(r"[A-Z]{1,3}\b|[A-Z]\d", words):
        return "an" if words[0] in "AEFHILMNORSX" else "a"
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
