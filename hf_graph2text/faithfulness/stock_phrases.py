"""How English says the usual vocabularies' predicates whose own words it hardly uses."""

import re
from collections.abc import Sequence

from ..graphs import Graph
from ..language.alignment import Mention

# A predicate's words, and what then stands just before its value.
_PHRASES = {
    "point in time": r"(took place |was held )?(in|on|as of)",
    "start (time|date)": r"from|since",
    "end (time|date)": r"to|until",
    "position held": r"was|is|served as|serves as",
    "for work": r"for",
    "cause of death": r"died (of|from)",
    "(site of astronomical|location of) discovery": r"discovered ([^.;]+ )?(at|in)",
    "languages spoken, written or signed": r"speaks|speaks [^.;]+(,| and)",
    "population total|total population": r"population (of|is)",
    "elevation above (the )?sea level": r"(elevation|altitude) (of|is)",
    "mountain range": r"in",
    "breed|species|category": r"is an?",
    "sex or gender|sex|gender": r"is( an?)?",
    "total|amount": r"total(s|ling| of)|amounts? (of|to)",
    "currency": r"\d",
}


def stock_phrase(worded: Graph, number: int, text: str, mentions: Sequence[Mention]) -> str | None:
    """The words by which the text says this edge's predicate, if they are such a phrase."""
    _, label, target = worded.edges[number]
    label = label.partition(", ")[2] if label.startswith("as ") else label
    for predicate, phrase in _PHRASES.items():
        for value in (m for m in mentions if m.node == target) if re.fullmatch(predicate, label) else ():
            if found := re.search(rf"(?<![a-z])({phrase}) (the )?$", text[max(0, value.start - 60) : value.start]):
                return " ".join(word for word in found[0].split() if word in phrase) or found[0]
    return None
