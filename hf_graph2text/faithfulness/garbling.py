"""Sentences that have all the right words of a fact, in an order that is no English or says something else."""

import re
from collections.abc import Sequence

from ..graphs import Graph
from ..language.alignment import Mention
from ..language.english import word_table
from ..language.stemming import stem, stems
from ..language.word_classes import MODALS, PREPOSITIONS, verb_of_past, verb_of_present
from ..language.wording import truth_of

_KINDS = ("type", "kind", "class", "category", "species", "breed", "brand", "model", "style")
_NEVER_PASSIVE = frozenset("lose belong depend die happen occur compete participate react result consist".split())  # noqa: SIM905


def is_garbled(worded: Graph, number: int, text: str, mentions: Sequence[Mention]) -> bool:
    label = worded.edges[number].label.lower()
    if label.startswith("as "):
        return False
    sketch, words = _sketch(worded, number, text, mentions), label.split()
    own, last = re.escape(label), re.escape(words[-1])
    is_noun = not any(verb_of_present(w) or verb_of_past(w) or w in (*PREPOSITIONS, *MODALS, "is") for w in words)
    is_truth = truth_of(label, worded.nodes[worded.edges[number].target]) is not None
    patterns = {
        # "Oat Bar allergens almonds"
        rf"(S|\bit|\band) {own} V(?! (is|are|was)\b)": is_noun and not label.endswith("ing"),
        # "P205 is a winter season", "Ticket 9 is a channel email"
        rf"(S|\bit|\band) is an? (V {last}|{last} V)([.,]| with| and)": is_noun and words[-1] not in _KINDS,
        # "its may contain is peanuts", "dogs is the broader of spaniels"
        rf"(\bits|\bthe|\ban?|'s) {own}\b": words[0] in (*MODALS, "not") or label in ("broader", "narrower"),
        # "the depends on of billing is auth"
        rf"(\bits|\bthe|'s) {own} (of S )?(is|are|was|were) (the )?V": words[-1] in PREPOSITIONS,
        # "City was lost to Norte"
        rf"\b(was|is) {own} (the )?V": verb_of_past(words[0]) in _NEVER_PASSIVE and words[-1] != "by",
        # "has a machine washable", "has a battery low"
        rf"\ban? {own}([.,]| and\b| but\b)": is_truth and _ends_in_adjective(words[-1]),
    }
    return _stutters(worded, number, sketch) or any(re.search(p, sketch) for p in patterns if patterns[p])


def _ends_in_adjective(word: str) -> bool:
    return word in word_table("adjectives") or bool(re.search(r"\w{4}[ai]ble$", word))


def _sketch(worded: Graph, number: int, text: str, mentions: Sequence[Mention]) -> str:
    """The text in lower case, with S for the edge's subject, V for its value, and N for any other node."""
    source, _, target = worded.edges[number]
    pieces, position = [], 0
    for mention in (m for m in mentions if m.sort != "prefix"):
        pieces += [text[position : mention.start].lower(), {source: "S", target: "V"}.get(mention.node, "N")]
        position = mention.end
    return "".join([*pieces, text[position:].lower()])


def _stutters(worded: Graph, number: int, sketch: str) -> bool:
    """ "A bpm of 122 bpm", "parking is not parking", "a Phase 2 phase"."""
    _, label, target = worded.edges[number]
    others = stems(" ".join(edge.label for n, edge in enumerate(worded.edges) if n != number))
    own, value = stems(label) - others, stems(worded.nodes[target])
    pairs = re.findall(r"(?=\b([a-z]+) (?:(?:is|not|of|for|a|an|the|V) ){1,3}([a-z]+)\b)", sketch)
    is_twice = len(stems(label)) == len(label.split()) and any(stem(a) == stem(b) and stem(a) in own for a, b in pairs)
    is_twice |= bool(re.search(r"\b([a-z]{4,}) (for |of )?V \1\b(?! of)", sketch))
    return is_twice or any(stem(word) in own & value for word in re.findall(r"V ([a-z]+)", sketch))
