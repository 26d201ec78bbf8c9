"""Whether a text has a negation on the right side of its modal: "need not" is not "must not"."""

import re

from ...graphs import Graph

_NOT = r"(?: not| never| no longer|n['’]t)"
#: For each modal: the words for a negation of the modal itself, and for one of its complement.
_SCOPES = {
    "obligate": (
        re.compile(rf"(?i){_NOT} (\w+ )?(ha(ve|s|d) to|needs?\b|obli|required|forced)|\bneed{_NOT}|\bno need"),
        re.compile(rf"(?i)\bmust{_NOT}|\b(obli\w+|required|ha(ve|s|d)) (to not|not to)|{_NOT} allowed"),
    ),
    "possible": (
        re.compile(rf"(?i)\bcan(no|['’])t|\b(can|could){_NOT}|\bunable|\bimpossible|{_NOT} (be )?(able|possible)"),
        re.compile(rf"(?i)\b(may|might){_NOT}|\b(maybe|perhaps|possibly|(?<!not )possible that)\b"),
    ),
}


def misplaced_negations(worded: Graph, text: str) -> set[int]:
    """The negations for whose modal the text has only the other scope's words."""
    negation = {e.source: e.target for e in worded.edges if e.label == "polarity" and worded.nodes[e.target] == "not"}
    found = set()
    for modal, label, complement in worded.edges:
        if worded.nodes[modal] in _SCOPES and label in ("ARG1", "ARG2"):
            outer, inner = (bool(words.search(text)) for words in _SCOPES[worded.nodes[modal]])
            if modal in negation and complement not in negation and inner and not outer:
                found.add(negation[modal])
            elif complement in negation and modal not in negation and outer and not inner:
                found.add(negation[complement])
    return found
