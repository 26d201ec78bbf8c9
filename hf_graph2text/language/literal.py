"""A plain sentence for a fact, made of its own words and a frame that suits the sort of predicate.

Where the sort is in doubt, the frame is one that claims nothing more: "The P of S is O."
"""

import datetime
import re
from collections.abc import Sequence

from .english import enumeration, indefinite_article, plural, word_table
from .word_classes import MODALS, PREPOSITIONS, is_adjective, is_plural, verb_of_past, verb_of_present
from .wording import MONTHS, NUMBER, node_words, predicate_words, split_words, truth_of

_KIND = re.compile(r"is an?|isa|instance of|rdf type")
_COPULAS = ("is", "are", "was", "were")
_ADVERB = re.compile(r"(no longer|not|never|also|once|often|first|last|\w{4,}(?<!p)(?<!mb)(?<!mi)ly) (?=\w)")
_TIME = re.compile(rf"(?P<day>({'|'.join(MONTHS)}) \d\d?, \d+( BC)?)|(({'|'.join(MONTHS)}) )?(1\d|20)\d\d|\d+ BC")
_COUNT = re.compile(r"\d{1,3}(,\d{3})+|\d+")
_VERBS_OF_MEASURE = frozenset("cost weigh hold last measure seat sleep contain require need yield take cover".split())  # noqa: SIM905
_SAME_IN_THE_PAST = ("beat", "cut", "hit", "hurt", "outbid", "quit", "read")
_STATES_OF_A_PART = re.compile(r"(.+) (accepted|allowed|available|enabled|included|needed|permitted|provided|required)")
_ONE_OF_ITS_KIND = re.compile(
    r"(capital|author|ceo|chair|head|inverse|owner|president|father|mother|seat|birthplace)\b"
)
_PERSON = re.compile(r"(smoker|member|owner|manager|employee|student|customer|resident|citizen|veteran|admin|\w+ist)")
_QUALIFIERS = {"start time": "from", "start date": "from", "end time": "until", "end date": "until"}
_VERB_AND_NOUN = re.compile(r"(\w+(?: (?:at|by|for|from|in|of|on|to|with))?) (?:the )?(\w[\w ]*)")
_LONGEST_TERM = 6


def literal_sentence(subject: str, predicate: str, values: Sequence[str], remarks: Sequence[str] = ()) -> str:
    """`subject` and `values` are words already. `remarks` come from `qualifier_phrase`.

    >>> literal_sentence("Norvik", "ACQUIRED", ["Aldco"]), literal_sentence("Alder Bar", "contains_nuts", ["N"])
    ('Norvik acquired Aldco.', 'Alder Bar does not contain nuts.')
    >>> literal_sentence("Ida Fenn", "child", ["Olaf", "Una"]), literal_sentence("Birch Desk", "width_cm", ["120"])
    ('The children of Ida Fenn are Olaf and Una.', 'The width of Birch Desk is 120 cm.')
    >>> literal_sentence("db-2", "REPLICATES", ["db-1"]), literal_sentence("Oat Bar", "ALLERGENS", ["nuts"])
    ('db-2 replicates db-1.', 'The allergens of Oat Bar include nuts.')
    """
    holds = truth_of(predicate, values[0]) if len(values) == 1 else None
    if holds is None:
        clause = _clause(subject, predicate, [_quoted(value) for value in values])
    else:
        clause = _truth(subject, split_words(predicate).rstrip("? "), holds)
    start, verb, rest = re.match(rf"(?s)({re.escape(subject)} |.*? (?=is )|)(\w*)(.*)", clause).groups()  # type: ignore[union-attr]
    if any(map(_has_ended, remarks)):
        verb = {"is": "was", "has": "had"}.get(verb, verb)
    if start == f"{subject} " and subject.islower() and is_plural(subject):
        verb = {"is": "are", "was": "were", "has": "have"}.get(verb) or verb_of_present(verb) or verb
    clause = start + verb + rest + (f" ({', '.join(remarks)})" if remarks else "")
    return clause if re.search(r"[.!?]”$|\w\.$", clause) else f"{clause}."


def qualifier_phrase(qualifier: str, value: str) -> str:
    """
    >>> qualifier_phrase("end time", "1999-06-30"), qualifier_phrase("replaces", "Una Holt")
    ('until June 30, 1999', 'replaces: Una Holt')
    """
    words, said = predicate_words(qualifier), node_words(value)
    if words == "point in time" and _TIME.fullmatch(said):
        return _when(said)
    return f"{_QUALIFIERS[words]} {said}" if words in _QUALIFIERS else f"{words}: {said}"


def _has_ended(remark: str) -> bool:
    year = re.fullmatch(r"until .*?(\d+)( BC)?", remark)
    return year is not None and (bool(year[2]) or int(year[1][-6:]) < datetime.date.today().year)


def _quoted(value: str) -> str:
    is_prose = len(re.findall(r"\b[a-z]+\b", value)) >= _LONGEST_TERM or re.search(r" [a-z]+[.!?]$", value)
    return f"“{value}”" if is_prose else value


def _when(time: str) -> str:
    return f"{'on' if ',' in time else 'in'} {time}"


def _clause(subject: str, predicate: str, values: list[str]) -> str:
    words, value = predicate_words(predicate), enumeration(values)
    if _KIND.fullmatch(words):
        kinds = [kind if re.match(r"(an?|the) |“", kind) else f"{indefinite_article(kind)} {kind}" for kind in values]
        return f"{subject} is {enumeration(kinds)}"
    if words in ("broader", "narrower"):
        narrow, broad = (subject, value) if words == "broader" else (value, subject)
        several = is_plural(narrow) or (words == "narrower" and len(values) > 1)
        return f"{narrow} {'fall' if several else 'falls'} under {broad}"
    has_noun = split_words(predicate) != words
    verb = None if has_noun else _verb_phrase(words, value, predicate.isupper())
    if not (has_noun or verb or value[0].isdigit()) and (parts := _VERB_AND_NOUN.fullmatch(words)):
        first = words.split()[0]
        is_verb = verb_of_present(first) or (" " in parts[1] and (verb_of_past(first) or is_adjective(first)))
        if is_verb or parts[1].removeprefix("is ") == "member of":
            is_infinitive = parts[1].endswith(" to") and parts[2] in word_table("regular_verbs")
            noun = parts[2] if is_infinitive else f"the {plural(parts[2]) if len(values) > 1 else parts[2]}"
            verb = _verb_phrase(parts[1], f"{noun} {value}", predicate.isupper())
    return f"{subject} {verb}" if verb else _noun_clause(subject, words, values)


def _verb_phrase(words: str, value: str, is_relationship: bool) -> str | None:
    """All that follows the subject, if the predicate is a verb, or an adjective or noun that ends in a preposition."""
    adverb = found[0] if (found := _ADVERB.match(words)) else ""
    first, *rest = words.removeprefix(adverb).split()
    last = (rest or [first])[-1]
    is_open, is_number, is_time = last in PREPOSITIONS, re.fullmatch(NUMBER, value), _TIME.fullmatch(value)
    if first in (*_COPULAS, *MODALS, "does", "did", "has", "had") and rest:
        return f"{words} {value}" if is_open or first not in _COPULAS else None
    if not rest and not (is_number or is_time) and _is_unlisted_verb(first, is_relationship) and adverb != "not ":
        return f"{words} {value}"
    if verb := verb_of_present(first):
        if is_open or (not rest and (verb in _VERBS_OF_MEASURE or not (is_number or is_time))):
            return f"does not {' '.join([verb, *rest])} {value}" if adverb == "not " else f"{words} {value}"
        if not rest and is_time:
            return f"{words} {_when(value)}" if verb in word_table("intransitive_verbs") else None
    elif verb := verb_of_past(first) or (first if is_relationship and first in _SAME_IN_THE_PAST else None):
        is_active = last != "by" and (
            verb in word_table("intransitive_verbs") or (is_relationship and verb in word_table("verbs_of_giving"))
        )
        auxiliary = "" if is_active else "is " if first in word_table("states") else "was "
        if is_open or (is_time and not rest):
            return f"{auxiliary}{words} {value if is_open else _when(value)}"
        if not rest and not is_number and (is_relationship or first not in (*word_table("states"), "rated", "born")):
            return f"{words} {value}"
    if not is_open or (last == "in" and is_number):
        return None
    head = (rest[-2:-1] or [first])[0]
    is_bare = adverb or is_adjective(head) or first in (*PREPOSITIONS, "part", "same") or verb_of_past(head)
    if is_bare or last == "than" or head.endswith("ing") or (re.search("(ent|ant|al|ic)$", head) and last != "of"):
        return f"is {'the ' * (first == 'same')}{words} {value}"
    if last != "of" or is_plural(head):
        return None
    return f"is {'the' if _ONE_OF_ITS_KIND.search(words.lower()) else indefinite_article(words)} {words} {value}"


def _is_unlisted_verb(word: str, is_relationship: bool) -> bool:
    """By its ending. Read as a plural, REPLICATES would say the opposite."""
    endings = r"utes|ects|icts|[hkst]ens|ends|lves|uces|mits|bes|ains|ides|udes|oses|erts|orms|okes|ates"
    if is_relationship and word in word_table("verbs_as_relationships"):
        return True
    return bool(re.search(rf"\w{{3}}(i[sz]es|ifies{'|' + endings if is_relationship else ''})$", word))


def _noun_clause(subject: str, words: str, values: list[str]) -> str:
    value, (*start, last) = enumeration(values), words.split()
    counted = re.sub(r"^(number of|no of|num) ", "", words)
    is_count = is_plural(last) and (not start or counted != words) and not re.search(r" (of|per|in) ", counted)
    if is_count and _COUNT.fullmatch(value) and value != "1":
        return f"{subject} has {value} {counted}"
    unit = last.strip("()[]")
    measure = " ".join(start).removesuffix(" in")
    # In "yield t ha" the last word is only half of the unit.
    is_whole_unit = len(measure.rpartition(" ")[2]) > len("per") or measure.endswith(("age", "fee", "fat", "tax"))
    if start and unit in ("percentage", "percent") and re.fullmatch(NUMBER, value):
        words, value = measure, f"{value}%"
    elif is_whole_unit and unit.lower() in word_table("units") and re.fullmatch(NUMBER, value):
        words, value = measure, f"{value} {unit}"
    if (part := _STATES_OF_A_PART.fullmatch(words)) and _COUNT.fullmatch(value) and is_plural(part[1]):
        return f"For {subject}, {value} {part[1]} are {part[2]}"
    first, last = words.split()[0], words.split()[-1]
    if {first, last} & {*PREPOSITIONS, *_COPULAS} or (first == words and verb_of_past(first)) or "?" in words:
        return f"{subject} has {value} under “{words}”"
    head = re.split(" of | with | per |, ", words)[0].split()[-1]
    if verb_of_past(head) and " " in words:
        verb = "are" if len(values) > 1 else "is"
        preposition = "by" if head in ("held", "received", "spoken", "used", "won") else "for"
        return f"The {words} {preposition} {subject} {verb} {value}"
    if len(values) > 1:
        return f"The {plural(words)} of {subject} are {value}"
    verb = "is" if not is_plural(head) else "are" if value[0].isdigit() else "include"
    return f"{subject}'s {words} {verb} {value}" if " of " in words else f"The {words} of {subject} {verb} {value}"


def _truth(subject: str, words: str, holds: bool) -> str:
    words = re.sub(r" (flag|yn|y/n)$", "", words, flags=re.IGNORECASE)
    first, _, rest = words.partition(" ")
    last, negation = words.split()[-1].lower(), "" if holds else "not "
    if rest and first in (*_COPULAS, *MODALS, "does", "did"):
        rest = f"{indefinite_article(rest)} {rest}" if first in _COPULAS and _PERSON.fullmatch(rest) else rest
        if holds or (not rest.startswith("not ") and first != "cannot"):
            return f"{subject} {first} {negation}{rest}".replace(" can not ", " cannot ")
    elif rest and first in ("has", "have", "had") and not rest.startswith(("no ", "not ")):
        if rest.startswith("been ") or verb_of_past(rest):
            return f"{subject} has {negation}{rest}"
        return _possession(subject, rest, holds, "had" if first == "had" else "has")
    elif re.search(r"\b(not?|non|never)\b", words):
        pass  # A double negation is too easily misread.
    elif part := _STATES_OF_A_PART.fullmatch(words):
        return f"For {subject}, {part[1]} {'are' if is_plural(part[1]) else 'is'} {negation}{part[2]}"
    elif rest and (verb := verb_of_present(first)):
        return f"{subject} {words}" if holds else f"{subject} does not {verb} {rest}"
    elif is_adjective(last) or first in PREPOSITIONS or (not rest and verb_of_past(first)):
        is_active = verb_of_past(first) in word_table("intransitive_verbs") and first != "closed"
        if not rest or last not in ("low", "high", "present", "due", "full", "empty", "open", "valid", "active"):
            return f"{subject} {'has' if is_active else 'is'} {negation}{words}"
    elif (rest and rest.split()[0] in PREPOSITIONS and (is_adjective(first) or first in word_table("states"))) or (
        rest and first.isupper() and verb_of_past(rest) in ("approve", "certify", "register", "verify", "list")
    ):
        return f"{subject} is {negation}{words}"
    elif _PERSON.fullmatch(words):
        return f"{subject} is {negation}{indefinite_article(words)} {words}"
    elif last in word_table("features"):
        return _possession(subject, words, holds, "has")
    return f"{subject} is marked “{'yes' if holds else 'no'}” for “{words}”"


def _possession(subject: str, thing: str, holds: bool, verb: str) -> str:
    thing = re.sub(r"^an? ", "", thing)
    if not holds:
        return f"{subject} {verb} no {thing}"
    is_mass = re.search(
        r"(s|ing|fi|tooth|ance|ship|age(?<!garage)|net|fast|ort|ery(?<!attery)(?<!ursery)|[A-Z])$", thing
    )
    return f"{subject} {verb} {'' if is_mass else indefinite_article(thing) + ' '}{thing}"
