"""Make a description of segments: paragraphs where it is long, and a pronoun where a name would be said again."""

import re
from collections import defaultdict
from collections.abc import Sequence

from ..language.word_classes import MODALS, verb_of_past, verb_of_present
from ..language.wording import node_words, predicate_words
from .segments import Segment

_WORDS_WITHOUT_PARAGRAPHS, _SHORTEST_PARAGRAPH, _LONGEST_PARAGRAPH = 130, 35, 85
_MOST_WITHOUT_THE_NAME = 3
_OF_PEOPLE = re.compile(
    r"birth|born|death|died|spouse|married|occupation|educat|alma mater|employer|citizenship|nationality|father|mother"
    r"|sibling|job title|work(s|ed) (at|for)|(given|family|first|last) name|position held|skill|salary|reports to"
)
_OF_THINGS = re.compile(
    r"\b(price|brand|manufacturer|material|colou?r|width|depth|length|population|area|inception|founded|founder|isbn"
    r"|headquarters|industry|publisher|published|version|licen[cs]e|sku|capital|ingredients?|architect|author|released)\b"
)
_PEOPLE = re.compile(r"(an? )?(human|person)", re.IGNORECASE)
_PRONOUNS = {"female": ("She", "Her"), "male": ("He", "His"), "thing": ("It", "Its")}
_SINGULAR_VERBS = frozenset({"is", "was", "has", "had", "does", "did", *MODALS})


def flowing(segments: Sequence[Segment], uses_pronouns: bool) -> list[str]:
    """Each segment's text, with the space or the empty line that goes before it."""
    is_long = sum(len(segment.text.split()) for segment in segments) > _WORDS_WITHOUT_PARAGRAPHS
    pronouns = _pronouns(segments) if uses_pronouns and len(segments) > 1 else {}
    texts: list[str] = []
    length, unnamed, topic = 0, 0, ""
    for segment in segments:
        subjects, text = {subject for subject, _, _ in segment.facts.triples}, segment.text
        opener = next(iter(segment.facts.triples), ("",))[0]
        is_full = length > (_LONGEST_PARAGRAPH if opener == topic else _SHORTEST_PARAGRAPH)
        gap = "" if not texts else "\n\n" if is_long and is_full and segment.facts.kind == "triples" else " "
        if gap == " " and subjects == {topic} and topic in pronouns and segment.by != "template":
            text = (
                _with_pronoun(text, node_words(topic), *pronouns[topic]) if unnamed < _MOST_WITHOUT_THE_NAME else text
            )
        texts.append(gap + text)
        length = len(text.split()) + length * (gap == " ")
        unnamed = 0 if text == segment.text else unnamed + 1
        # After a segment about several things, a pronoun could stand for any of them.
        topic = opener if len(subjects) == 1 else ""
    return texts


def _pronouns(segments: Sequence[Segment]) -> dict[str, tuple[str, str]]:
    """For the subjects whose facts tell that they are things, or give their gender."""
    facts: dict[str, list[tuple[str, str]]] = defaultdict(list)
    for segment in segments:
        for subject, predicate, value in segment.facts.triples:
            facts[subject].append((predicate_words(predicate).lower(), value.lower()))
    found = {}
    for subject, own in facts.items():
        genders = {value for predicate, value in own if re.fullmatch("sex|gender|sex or gender", predicate)}
        if any(_OF_PEOPLE.search(predicate) or _PEOPLE.fullmatch(value) for predicate, value in own):
            if genders in ({"female"}, {"male"}):
                found[subject] = _PRONOUNS[genders.pop()]
        elif not genders and any(_OF_THINGS.search(predicate) for predicate, _ in own):
            found[subject] = _PRONOUNS["thing"]
    return found


def _with_pronoun(text: str, name: str, pronoun: str, possessive: str) -> str:
    """
    >>> [_with_pronoun(text, "Alder", "It", "Its") for text in ("The Alder is red.", "The price of Alder is 4.")]
    ['It is red.', 'Its price is 4.']
    """
    own = rf"(?:[Tt]he )?{re.escape(name)}"
    if found := re.match(rf"{own} (?=([a-z]+) )", text):
        is_verb = found[1] in _SINGULAR_VERBS or verb_of_present(found[1]) or verb_of_past(found[1])
        return f"{pronoun} {text[found.end() :]}" if is_verb else text
    if found := re.match(
        rf"{own}['’]s |The ((?:(?!is |are |of )[^\W\d]+ ){{1,4}})of {own} (?=is |are |include )", text
    ):
        return f"{possessive} {found[1] or ''}{text[found.end() :]}"
    return text
