"""Sentences that have all the right words of a fact, in an order that is no English or says something else."""

import re
from collections.abc import Sequence

from ..graphs import Graph
from ..language.alignment import Mention
from ..language.stemming import stem, stems
from ..language.word_classes import MODALS, PREPOSITIONS, is_adjective, verb_of_past, verb_of_present
from ..language.wording import truth_of

_KINDS = ("type", "kind", "class", "category", "species", "breed", "brand", "model", "style")
_ALSO_VERBS = frozenset(
    "author brand captain chair coach code colour color flavour flavor grade host issue label launch level licence"  # noqa: SIM905
    " license mentor name number partner price rank release size sponsor style title version zone".split()
)
_NEVER_PASSIVE = frozenset("lose belong depend die happen occur compete participate react result consist".split())  # noqa: SIM905


def is_garbled(worded: Graph, number: int, text: str, mentions: Sequence[Mention]) -> bool:
    label = worded.edges[number].label.lower()
    if label.startswith("as "):
        return False
    sketch, words = _sketch(worded, number, text, mentions), label.split()
    own, last = re.escape(label), re.escape(words[-1])
    is_noun = not any(verb_of_present(w) or verb_of_past(w) or w in (*PREPOSITIONS, *MODALS, "is") for w in words)
    is_truth = truth_of(label, worded.nodes[worded.edges[number].target]) is not None
    is_lone_verb = bool(verb_of_present(label)) and not worded.nodes[worded.edges[number].target][0].isdigit()
    patterns = {
        # "Oat Bar allergens almonds"
        rf"(S|\bit|\band) {own} (the )?V(?! (is|are|was)\b)": is_noun and not label.endswith("ing"),
        # "phased in Phase 2", "is mounting a roof", "inventor by Wei"
        rf"\b({own}e?d|(is|was) {own}|{own} by) (\w{{1,3}} )?V": is_noun
        and label not in _ALSO_VERBS
        and not is_adjective(words[-1]),
        r"\blicensed (to|by) (the )?V": label in ("license", "licence"),
        # "is good with unknown kids"
        rf"\b{re.escape(' '.join(words[:-1]))} V {last}\b": len(words) > 2 and words[-2] in ("with", "for", "to"),
        # "P205 is a winter season", "Ticket 9 is a channel email"
        rf"(S|\bit|\band) is an? (V {last}|{last} V)([.,]| with| and)": is_noun and words[-1] not in _KINDS,
        # "its may contain is peanuts", "dogs is the broader of spaniels"
        rf"(\bits|\bthe|\ban?|'s) {own}\b": words[0] in (*MODALS, "not") or label in ("broader", "narrower"),
        # "the depends on of billing is auth", "caffeine's triggers are insomnia"
        rf"(\bits|\bthe|'s) {own} (of S )?(is|are|was|were) (the )?V": words[-1] in PREPOSITIONS or is_lone_verb,
        # "City was lost to Norte"
        rf"\b(was|is) {own} (the )?V": verb_of_past(words[0]) in _NEVER_PASSIVE and words[-1] != "by",
        # "has a machine washable", "has a battery low"
        rf"\ban? {own}([.,]| and\b| but\b)": is_truth and is_adjective(words[-1]),
    }
    is_verb = verb_of_present(words[0]) and not is_truth and (words[-1] in PREPOSITIONS or len(words) == 1)
    if is_verb and _is_never_the_subject(sketch) and sum(edge.label == label for edge in worded.edges) > 1:
        return True
    return _stutters(worded, number, sketch) or any(re.search(p, sketch) for p in patterns if patterns[p])


def _sketch(worded: Graph, number: int, text: str, mentions: Sequence[Mention]) -> str:
    """The text in lower case, with S for the edge's subject, V for its value, and N for any other node."""
    source, _, target = worded.edges[number]
    pieces, position = [], 0
    for mention in (m for m in mentions if m.sort != "prefix"):
        pieces += [text[position : mention.start].lower(), {source: "S", target: "V"}.get(mention.node, "N")]
        position = mention.end
    return "".join([*pieces, text[position:].lower()])


def _is_never_the_subject(sketch: str) -> bool:
    """As B in "A depends on B, and C depends on D", though B depends on D too."""
    return "S" in sketch and not re.search(
        r"(by|of) (the )?(N,? (and )?)*S|S(?![.;]|$|, (and|while|whereas) N)|\b(it|they|each|both)\b", sketch
    )


def _stutters(worded: Graph, number: int, sketch: str) -> bool:
    """ "A bpm of 122 bpm", "parking is not parking", "a Phase 2 phase"."""
    _, label, target = worded.edges[number]
    others = stems(" ".join(edge.label for n, edge in enumerate(worded.edges) if n != number))
    own, value = stems(label) - others, stems(worded.nodes[target])
    pairs = re.findall(r"(?=\b([a-z]+) (?:(?:is|not|of|for|a|an|the|V) ){1,3}([a-z]+)\b)", sketch)
    is_twice = len(stems(label)) == len(label.split()) and any(stem(a) == stem(b) and stem(a) in own for a, b in pairs)
    is_twice |= bool(re.search(r"\b([a-z]{4,}) (for |of )?V \1\b(?! of)", sketch))
    return is_twice or any(stem(word) in own & value for word in re.findall(r"V ([a-z]+)", sketch))
