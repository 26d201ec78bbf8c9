"""Turn the labels of triples into English words, losing nothing that they say."""

import datetime
import re
from functools import lru_cache

from .english import word_table

MONTHS = "January February March April May June July August September October November December".split()  # noqa: SIM905
NUMBER = r"[-+−]?\d+(?:[.,]\d+)*"
YES, NO = "yes", "no"

_CAMEL_BOUNDARY = re.compile(r"(?<=[a-zà-ÿ])(?=[A-Z])|(?<=[A-Z\d])(?=[A-Z][a-z]{2})|(?<=[a-z]{3})(?=\d)")
_LONGEST_ABBREVIATION = 4
_NO_INITIAL = re.compile(r"(?<=\w['’(])S\b|(?<=\d)(ST|ND|RD|TH)\b|\b(is|has|was|as) A\b")
_ISO_DATE = re.compile(r"(\d{4})-(\d\d)-(\d\d)")
_DBPEDIA_UNIT = r"(?:square|cubic|kilo|centi|milli|met[re]|lit[re]|gram|minute|day|kelvin|inhab)[A-Za-z ]*"
_DBPEDIA_QUANTITY = re.compile(rf"({NUMBER}(?: [mb]illion)?) ?\(({_DBPEDIA_UNIT})\)")
# An address, a path or a file's name.
_VERBATIM = re.compile(r"://|^www\.|\w@\w|^[/~.]|\\|\.[a-z][a-z\d]{0,4}$")
_DISAMBIGUATION = re.compile(r"(?<=\S)_\((?!(?i:not?|non|never|only|except)[_-])[^()]*\)$")

# After a measure of time, "min" is its unit.
_LIMIT = re.compile(
    r"(?P<before>min|max) (?!per |played)(?P<rest>.+)"
    r"|(?P<measure>salary|price|age|temp(erature)?|rent|size|weight|height|speed|score|value|budget) (?P<after>min|max)"
)

_WORDS_OF_TRUTH = {"true": True, "yes": True, "false": False, "no": False}
_LETTERS_OF_TRUTH = {"y": True, "n": False}
# As PostgreSQL writes them. In capitals they are more often a grade or a temperature scale.
_SMALL_LETTERS = {"t": True, "f": False}
_FLAGS = {"1": True, "0": False, "1.0": True, "0.0": False, "t": True, "f": False}
_QUESTION = re.compile(
    r"^(is|are|was|were|has|have|had|can|does|did|should|allows?|requires?|supports?) |\?$|\b(flag|yn|y/n)$"
    r"|(^| )(enabled|disabled)$|^(active|available|deleted|discontinued|required|verified)$"
    r"|^(in|on) (stock|sale|use|force|service|display|hold|loan)$|(\w{4}able(?<!available)(?<!variable)|proof| free)$"
)
# A lone participle, but for those that head a column of counts or ranks.
_STATE = re.compile(
    r"(?!(kill|injur|wound|scor|play|ti|conced|attend|rank|rat|seed|plac|finish|order|shipp|return|receiv|us|ag|fail"
    r"|pass|complet|miss|add|remov|chang|view|lik|vot|test|infect|recover|affect|arrest|serv|produc|earn)ed)\w{3,}[^e]ed"
)
# Under these, "NO" is Norway, nitric oxide or a title.
_TAKES_A_CODE = re.compile(
    r"(^| )(code|country|iso\d*|alpha ?\d|lang|language|locale|symbol|abbreviation|acronym|ticker|name|title|label|id"
    r"|formula|nationality|origin|region|market|province|tld|artist|band|album|song|word)( \d+)?$|^(country|iso) "
)
_TAKES_A_LETTER = re.compile(
    r"(^| )(axis|block|category|chromosome|class|direction|facing|aspect|gate|grade|group|hemisphere|initial|letter"
    r"|line|orientation|rating|row|section|series|side|size|type|units?|variable|wind|wing|zone|gauge|scale|route"
    r"|sex|gender)$"
)


@lru_cache(maxsize=4096)
def predicate_words(predicate: str) -> str:
    """
    >>> [predicate_words(p) for p in ("birthPlace", "SEX_RATIO", "icaoLocationIdentifier", "hasAuthor", "dbo:knows")]
    ['birth place', 'sex ratio', 'ICAO location identifier', 'author', 'knows']
    """
    bare = r"^has (?!to |been |no\b|not |never |an? |the |\w+ed\b|won\b)"
    return _unclipped(re.sub(bare, "", split_words(predicate)))


def _unclipped(words: str) -> str:
    """Clipped words that have one meaning, written out.

    >>> [_unclipped(words) for words in ("qty on hand", "vat no", "salary min", "min nights", "runtime min", "min")]
    ['quantity on hand', 'vat number', 'minimum salary', 'minimum nights', 'runtime min', 'min']
    """
    words = " ".join(word_table("clipped_words").get(word, [word])[0] for word in words.split(" "))
    words = re.sub(r"^(no|num) (?=of )|(?<=\w )no$", lambda found: "number" + " " * found[0].endswith(" "), words)
    if limit := _LIMIT.fullmatch(words):
        return f"{limit['before'] or limit['after']}imum {limit['rest'] or limit['measure']}"
    return words


@lru_cache(maxsize=4096)
def split_words(identifier: str) -> str:
    """Abbreviations keep their letters.

    >>> [split_words(p) for p in ("xG", "IPO_DATE", "OWNS", "battery_mAh", "pHLevel", "vitaminC", "isA")]
    ['xG', 'IPO date', 'owns', 'battery mAh', 'pH level', 'vitamin C', 'is a']
    """
    bare = re.sub(r"^[a-z]+:(?=[^\W\d])", "", identifier).strip("[]")
    pieces = [piece for chunk in bare.replace("_", " ").split() for piece in _camel_pieces(chunk)]
    words = [_cased(piece, bare.isupper() or bare.startswith("as ")) for piece in pieces]
    return _NO_INITIAL.sub(lambda letters: letters[0].lower(), " ".join(words)) or identifier


def _camel_pieces(chunk: str) -> list[str]:
    pieces = _CAMEL_BOUNDARY.sub(" ", chunk).split()
    if len(chunk) <= _LONGEST_ABBREVIATION + 1 and not any(len(p) > 1 and _is_word(p) for p in pieces):
        return [chunk]
    if len(pieces) > 1 and len(pieces[0]) == 1 and (pieces[1].isupper() or len(pieces[1]) < 3):
        return [pieces[0] + pieces[1], *pieces[2:]]
    return pieces


def _cased(piece: str, all_in_capitals: bool) -> str:
    letters = re.sub(r"^\W+|\W+$", "", piece)
    if letters.lower() in word_table("abbreviations"):
        return piece.upper()
    if not letters.isupper():
        return piece if re.search(r"\w[A-Z]", letters) else piece.lower()
    if len(letters) == 1:
        return piece
    if all_in_capitals or letters.lower() in ("not", "no"):
        return re.sub(r"\w+", lambda word: word[0].lower() if _is_word(word[0]) else word[0], piece)
    return piece


def _is_word(letters: str) -> bool:
    if len(letters) > _LONGEST_ABBREVIATION:
        return bool(re.search("[aeiouy]", letters.lower()))
    return letters.lower() in word_table("short_words")


@lru_cache(maxsize=16384)
def node_words(label: str, keep_suffix: bool = False) -> str:
    """Only the identifier of a page loses its underscores and its bracketed suffix.

    >>> [node_words(n) for n in ("Antares_(rocket)", "1815-12-10", "4.2 (kilometrePerSeconds)")]
    ['Antares', 'December 10, 1815', '4.2 kilometres per second']
    >>> [node_words(n) for n in ("approved (not for children)", "my_report_v2.pdf", "MAX_RETRIES")]
    ['approved (not for children)', 'my_report_v2.pdf', 'MAX_RETRIES']
    """
    words = " ".join(label.split())
    if date := date_words(words):
        return date
    if quantity := _DBPEDIA_QUANTITY.fullmatch(words):
        unit = re.sub(r"^(\w+?)s? per (.*?)s?$", r"\1s per \2", _CAMEL_BOUNDARY.sub(" ", quantity[2]).lower())
        return f"{quantity[1]} {unit}"
    if not _is_page_identifier(words):
        return words
    return " ".join((words if keep_suffix else _DISAMBIGUATION.sub("", words)).replace("_", " ").split())


def _is_page_identifier(label: str) -> bool:
    if "_" not in label or " " in label or _VERBATIM.search(label) or label.isupper():
        return False
    return label[0].isupper() or (label[0] != "_" and bool(re.search(r"^[a-z][A-Z]|_[A-Z][a-z]|^\d.*_\(", label)))


def date_words(label: str) -> str | None:
    """The date that an ISO label names, if it is one."""
    try:
        date = datetime.date.fromisoformat(label) if _ISO_DATE.fullmatch(label) else None
    except ValueError:
        return None
    return f"{MONTHS[date.month - 1]} {date.day}, {date.year}" if date else None


def truth_of(predicate: str, value: str) -> bool | None:
    """Whether a yes-or-no fact holds. None for any other fact.

    >>> truth_of("waterproof", "FALSE"), truth_of("in_stock", "Y"), truth_of("is_active", "0")
    (False, True, False)
    >>> truth_of("encrypted", "1"), truth_of("scored", "1")
    (True, None)
    >>> truth_of("countryCode", "NO"), truth_of("hemisphere", "N"), truth_of("engines", "1")
    (None, None, None)
    """
    if len(value) > len("false"):
        return None
    words, answer = split_words(predicate).lower(), value.lower()
    if _QUESTION.search(words) or (answer in ("0", "1") and _STATE.fullmatch(words)):
        return (_WORDS_OF_TRUTH | _LETTERS_OF_TRUTH | _FLAGS).get(answer)
    if _TAKES_A_CODE.search(words) and value not in ("true", "false", "TRUE", "FALSE"):
        return None
    letter = None if _TAKES_A_LETTER.search(words) else _LETTERS_OF_TRUTH.get(answer, _SMALL_LETTERS.get(value))
    return _WORDS_OF_TRUTH.get(answer, letter)


def fact_words(predicate: str, value: str) -> tuple[str, str]:
    """The predicate and the value as a model reads them. A truth is given as such, not reworded.

    >>> fact_words("hasGarden", "TRUE"), fact_words("hasAuthor", "Ida_Fenn")
    (('has garden', 'yes'), ('author', 'Ida Fenn'))
    """
    holds = truth_of(predicate, value)
    if holds is None:
        return predicate_words(predicate), node_words(value)
    return split_words(predicate), YES if holds else NO
