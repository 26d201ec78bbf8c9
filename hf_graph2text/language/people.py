"""Whether a subject is a person or a thing, as far as its name and its facts tell."""

import re
from collections.abc import Sequence
from typing import Literal

from .english import word_table

_OF_PEOPLE = re.compile(
    r"birth|born|death|died|spouse|married|occupation|educat|alma mater|employer|citizenship|nationality|father|mother"
    r"|sibling|job title|work(s|ed) (at|for)|(given|family|first|last) name|position held|skill|salary|reports to"
    r"|^(sex|gender|sex or gender|manager|direct report|coach|knows|drafted by|influenced by|notable works?|hobby|age)$"
    r"|advisor|mentor|player|plays for|sports team|\b(child|children|friend|colleague|profession|speaks|lives in)\b"
)
_OF_THINGS = re.compile(
    r"\b(price|brand|manufacturer|material|colou?r|width|depth|length|population|area|inception|founded|founder|isbn"
    r"|headquarters|industry|publisher|published|version|licen[cs]e|sku|capital|ingredients?|architect|author|released"
    r"|employees|revenue|capacity|operator|located in|warranty|opened|built|duration|side effect|code"
    r"|directed by|director|runtime|platform|allergens?|contains|calories|kcal|servings?|cook time|stock|rating|genre"
    r"|treats|dose|route|voltage|range|volume|size|made (in|of|by)|owner|owned by|ceo|subsidiary|depends on|cuisine)\b"
)
_PEOPLE = re.compile(r"(an? )?(human|person)", re.IGNORECASE)
_TITLE = re.compile(
    r"(?i)(mrs?|ms|dr|prof(essor)?|sir|dame|lord|lady|king|queen|prince(ss)?|pope|bishop|senator|judge|captain|general"
    r"|patient|donor|employee|user|student|customer|player|driver|agent|officer|participant|person|member|candidate)\b"
)
_WORD_OF_A_NAME = re.compile(r"[^\W\d_]+([-'’.][^\W\d_]*)*")

Sort = Literal["female", "male", "person", "thing"]


def sort_of(name: str, facts: Sequence[tuple[str, str]]) -> Sort | None:
    """`facts` are its predicates and values, in lower-case words.

    >>> [sort_of(name, [("rank", "4")]) for name in ("Ida Fenn", "Elder Pier", "web-03", "Patient 12", "Bramble")]
    [None, 'thing', 'thing', 'person', None]
    """
    if any(_OF_PEOPLE.search(predicate) or _PEOPLE.fullmatch(value) for predicate, value in facts):
        genders = {value for predicate, value in facts if re.fullmatch("sex|gender|sex or gender", predicate)}
        return "female" if genders == {"female"} else "male" if genders == {"male"} else "person"
    if any(_OF_THINGS.search(predicate) for predicate, _ in facts):
        return "thing"
    words = name.split()
    if _TITLE.match(name):
        return "person"
    is_coded = not all(_WORD_OF_A_NAME.fullmatch(word) for word in words) and not name.startswith("@")
    return "thing" if is_coded or any(word.lower() in word_table("nouns_in_names") for word in words) else None
