"""The wording that models of format 3 and before were trained on. It is frozen: they must go on reading the same."""

import re
from functools import lru_cache

from .english import indefinite_article
from .wording import NUMBER, date_words

_ACRONYMS = frozenset("ceo coden doi eissn iata icao id isbn iso issn nasa oclc uri url utc".split())  # noqa: SIM905
_CAMEL_BOUNDARY = re.compile(r"(?<=[a-zà-ÿ])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})|(?<=[a-z]{3})(?=\d)")
_QUANTITY = re.compile(rf"({NUMBER}(?: [mb]illion)?) ?\(([A-Za-z][A-Za-z ]*)\)")
_DISAMBIGUATION = re.compile(r"(?<=\S)(?:_\([^()]*\)| \([a-z]{3}[a-z -]*\))$")
_ADDRESS = re.compile(r"://|^www\.|\w@\w")
_TRUTH = {"true": True, "yes": True, "false": False, "no": False}
_ADJECTIVE = re.compile(r"(ed|ble|ive|ous|ful|less|ant|ent|al|ic|ly|ian|free|open|dead|vegan|valid|private|online)$")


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
    if date := date_words(words):
        return date
    if quantity := _QUANTITY.fullmatch(words):
        unit = re.sub(r"^(\w+?)s? per (.*?)s?$", r"\1s per \2", _CAMEL_BOUNDARY.sub(" ", quantity[2]).lower())
        return f"{quantity[1]} {quantity[2] if quantity[2].isupper() else unit}"
    if _ADDRESS.search(words):
        return words
    if not keep_suffix:
        words = _DISAMBIGUATION.sub("", words)
    return words if " " in words else " ".join(words.replace("_", " ").split()) or words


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
