"""The regular variants of a name, date or number, as keys that ignore case, accents, spacing and punctuation."""

import re
import unicodedata
from functools import lru_cache

from .wording import MONTHS

_WORD = re.compile(r"(?:(?<![\w)])[-−])?(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?|[^\W\d_]+|&|(?<=\w)[+#]+(?!\w)")
_DATE = re.compile(rf"({'|'.join(MONTHS)}) (\d\d?), (\d+)")
_DAY_FIRST_DATE = re.compile(rf"(\d\d?)(?:st|nd|rd|th)? ({'|'.join(MONTHS)}),? (\d+)")
_UNDECOMPOSED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})
_SMALL = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen"
_NUMBER_WORDS = dict(enumerate(f"{_SMALL} eighteen nineteen".split(), 1))
_NUMBER_WORDS |= {
    10 * tens + units: f"{start}ty {_NUMBER_WORDS.get(units, '')}"
    for tens, start in enumerate(("twen", "thir", "for", "fif", "six", "seven", "eigh", "nine"), 2)
    for units in range(10)
}


@lru_cache(maxsize=65536)
def fold(word: str) -> str:
    """
    >>> [fold(word) for word in ("Høyvík", "2,744.0", "&")]
    ['hoyvik', '<2744>', 'and']
    """
    if word[-1].isdigit():
        # The brackets keep "1 2" apart from "12" once words are joined.
        number = word.replace(",", "").replace("−", "-")
        number = number.rstrip("0").rstrip(".") if "." in number else number
        return "<" + re.sub(r"^(-?)0+(?=\d)", r"\1", number) + ">"
    if word == "&":
        return "and"
    letters = unicodedata.normalize("NFKD", word.casefold().translate(_UNDECOMPOSED))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def words_of(text: str) -> list[re.Match[str]]:
    return list(_WORD.finditer(text))


@lru_cache(maxsize=16384)
def key(text: str) -> str:
    """
    >>> key("A.C. Cesena") == key("AC cesena")
    True
    """
    return "".join(map(fold, _WORD.findall(text)))


@lru_cache(maxsize=16384)
def regular_variants(words: str) -> tuple[str, ...]:
    """The keys of the ways to write these words that still say all of them."""
    forms = [words, re.sub(r"\s*\([^()]*\)$", "", words), re.sub(r"^(The|the|an?) ", "", words)]
    if date := _DATE.fullmatch(words):
        forms += _date_forms(date[1], int(date[2]), date[3])
    elif date := _DAY_FIRST_DATE.fullmatch(words):
        forms += _date_forms(date[2], int(date[1]), date[3])
    elif whole := re.fullmatch(r"(\d+)(?:\.0+)?", words):
        forms += _number_forms(whole[1])
    elif re.search(r"[^\W\d]{3}$", words):
        forms += [words + "s", words + "es", re.sub("y$", "ies", words), re.sub(r"(?<=\w{4})s$", "", words)]
    return tuple(dict.fromkeys(filter(None, map(key, forms))))


def _date_forms(month: str, day: int, year: str) -> list[str]:
    number = MONTHS.index(month) + 1
    suffix = "th" if 4 <= day <= 20 else {1: "st", 2: "nd", 3: "rd"}.get(day % 10, "th")
    forms = [f"{year} {number} {day}", f"{day} {number} {year}", f"{number} {day} {year}"]
    forms += [f"{year}.{number:02}.{day:02}", f"{day:02}.{number:02}.{year}"]
    for name in (month, month[:3], month[:4]):
        for ordinal in (f"{day}", f"{day}{suffix}", f"the {day}{suffix}"):
            for day_and_month in (f"{name} {ordinal}", f"{ordinal} {name}", f"{ordinal} of {name}"):
                forms += [f"{day_and_month} {year}", f"{day_and_month} in {year}", f"{day_and_month} of {year}"]
    return forms


def _number_forms(digits: str) -> list[str]:
    if len(digits) > 15:
        return []
    value = int(digits)
    # "One" is too often no number.
    forms = [_NUMBER_WORDS[value]] if value in _NUMBER_WORDS and value > 1 else []
    for size, name in ((100, "hundred"), (1000, "thousand"), (10**6, "million")):
        forms += (
            [f"{_NUMBER_WORDS[value // size]} {name}"] if not value % size and value // size in _NUMBER_WORDS else []
        )
    return forms + [f"{value / size} {name}" for size, name in ((1e6, "million"), (1e9, "billion")) if value >= size]
