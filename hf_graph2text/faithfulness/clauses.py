"""Rules on the small words around a fact, which change its meaning and which accounting passes over."""

import re
from collections import Counter
from collections.abc import Sequence

from ..graphs import Graph
from ..language.alignment import Mention, masked
from ..language.stemming import Word
from ..language.word_classes import verb_of_past, verb_of_present
from ..language.wording import MONTHS, truth_of

_NEGATION = re.compile(r"\b(not|no(?!\.? \d)|never|neither|nor|without|cannot|non|lacks?)\b|n['’]t\b", re.IGNORECASE)
_NEGATIVE_PREDICATE = re.compile(r"\b(not|no(?= )|never|without|cannot|non|lacks?)\b|n['’]t\b", re.IGNORECASE)
_CLAUSE_BREAK = re.compile(r"[.;,] |\b(?:and|but|which|who|whose|while|whereas)\b")
_OPPOSITES = {"to": "from", "from": "to", "for": "against", "of": "by"}
_HIDDEN = "\ufffc"


class Clauses:
    def __init__(self, worded: Graph, text: str, mentions: Sequence[Mention]) -> None:
        self.worded, self.text = worded, text
        self.mentions = [mention for mention in mentions if mention.sort != "prefix"]
        self._between = masked(text, self.mentions, _HIDDEN)
        self._edges_at = Counter(node for edge in worded.edges for node in (edge.source, edge.target))

    def keep(self, number: int, saying: Sequence[Word]) -> bool:
        """Whether the text keeps what the edge means. `saying` are the words that say its predicate."""
        source, label, target = self.worded.edges[number]
        holds, values = truth_of(label, self.worded.nodes[target]), [m for m in self.mentions if m.node == target]
        places = [word.start for word in saying] if holds is not None else [mention.start for mention in values]
        is_negative = (holds is False) != bool(_NEGATIVE_PREDICATE.search(label))
        negated = set(map(self._is_negated, places))
        if holds is not None:
            # In "pets are not allowed", only one of the predicate's words follows the negation.
            others = [edge for edge in self.worded.edges if edge.source == source and edge.label != label]
            is_shared = any(word.text in other.label.split() for word in saying for other in others)
            return is_negative in negated if is_shared else bool(negated) and is_negative == any(negated)
        is_subject = any(edge.source == target for edge in self.worded.edges)
        return (
            (is_negative in negated or not values)
            and (is_subject or len(values) <= self._edges_at[target])
            and self._is_as_written(self.worded.nodes[target], values)
            and self._keeps_tense(label)
            and not self._is_turned_round(source, label, target)
        )

    def _is_negated(self, place: int) -> bool:
        before = self._between[: place + len("cannot") * self._between.startswith("cannot", place)]
        # A negation reaches to the end of a list: "does not fit A, B or C".
        before = re.sub(rf"({_HIDDEN}+(, | and ))+$", "", before)
        return bool(_NEGATION.search(_CLAUSE_BREAK.split(before)[-1]))

    def _is_as_written(self, value: str, mentions: Sequence[Mention]) -> bool:
        """Alignment overlooks signs and units, and "O-", "<1.4" and "4 kg" need theirs."""
        is_exact = re.search(r"[\d$€£¥%<>=+*#@/\\_~-]", value) and not re.search("|".join(MONTHS), value)
        is_rewritten = any(mention.sort == "alias" for mention in mentions) or value in self.worded.lists
        return not is_exact or is_rewritten or not mentions or value.casefold() in self.text.casefold()

    def _keeps_tense(self, label: str) -> bool:
        """ "Works at" does not say WORKED_AT."""
        first, words = label.split()[0], re.findall(r"[a-z]+", self._between.lower())
        if first in words or label.endswith(" by"):
            return True
        if verb := verb_of_present(first):
            return all(verb_of_past(word) != verb for word in words) or bool(re.search(r"\b(is|are)\b", self._between))
        return not (verb := verb_of_past(first)) or all(verb_of_present(word) != verb for word in words)

    def _is_turned_round(self, source: int, label: str, target: int) -> bool:
        """Where the two names stand side by side, with the predicate's own words between them."""
        if (target, label, source) in self.worded.edges:
            return False
        *start, last = map(re.escape, label.split())
        words = " ".join([*start, last])
        backwards = rf"\b(is|was|are|were) ((an? |the )?{words} (by|of)|(an?|the) {words} (in|for|to))"
        if start and last in _OPPOSITES:
            backwards = rf"\b{' '.join(start)} {_OPPOSITES[last]}"
        for left, right in zip(self.mentions, self.mentions[1:], strict=False):
            gap = re.sub(r" (an?|the)$", "", self.text[left.end : right.start].rstrip().lower())
            if (left.node, right.node) == (target, source) and re.fullmatch(rf"(?i) (is |was )?(an? )?{words}", gap):
                return True
            if right.node == target and re.search(rf"(?i){backwards}$", gap):
                return True
        return False
