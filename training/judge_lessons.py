"""What the judge learns from: judged texts as they are, and faithful ones with faults put into the graph or the text.

A fault is only put in where its label is certain. Words whose label is not are left out of the loss.
"""

import random
import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from written_corpus import Example, Triple, shape

from hf_graph2text.language import (
    Mention,
    align,
    content_words,
    fact_words,
    indefinite_article,
    node_words,
    stems,
    truth_of,
    word_table,
)

SUPPORTED, UNSUPPORTED, UNKNOWN = 0, 1, -1

_SYMMETRIC = re.compile(
    r"spouse|sibling|marri|partner|friend|border|adjacent|near|twin|same|equivalent|similar|related|connect|link|compat"
    r"|interact|collab|compet|rival|allied|merge|colleague|\bco\b|with$|sister|brother|cousin|neighbo|opponent|knows|match"
    r"|synonym|antonym|opposite|different|inverse|overlap|\bmet\b|played|faced|alias|known as|touch|intersect|teammate"
    r"|relative|associat|divorc|see also|alternat|next to"
)
_UNITS = ["{} kg", "{} metres", "{} km", "${}", "€{}", "£{}", "{} cm", "{} feet", "{} dollars", "{}%", "{} million"]
_HEDGES = ["former", "planned", "maximum", "minimum", "alleged", "estimated", "previous", "proposed", "possible"]
_PRAISE = "famous renowned award-winning leading popular historic prestigious beloved small large new old".split()  # noqa: SIM905
_KINDS = "film novel city company band river village singer drug painter album ship politician dish island".split()  # noqa: SIM905
_NEGATED = re.compile(r"\b(not|no|never|neither|nor|cannot|without|non)\b|n't")


def _family(value: str) -> str:
    return {"person": "name", "quantity": "number"}.get(shape(value), shape(value))


@dataclass
class Lesson:
    """`words` has a label for each character of the text. `adds` is whether any is unsupported, if that is known."""

    facts: list[Triple]
    unsaid: list[bool]
    text: str
    words: list[int]
    adds: bool | None = False
    faults: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, example: Example) -> "Lesson":
        facts = [(node_words(s), *fact_words(p, o)) for s, p, o in example.triples]
        words = [SUPPORTED] * len(example.text)
        for start, end in example.unsupported:
            words[start:end] = [UNSUPPORTED] * (end - start)
        unsaid = [number in example.unsaid for number in range(len(facts))]
        return cls(facts, unsaid, example.text, words, bool(example.unsupported))

    @property
    def is_faithful(self) -> bool:
        return not any(self.unsaid) and self.adds is False

    def mentions(self, *wanted: str) -> list[Mention]:
        """The whole mentions of these labels, numbered as they are given."""
        nodes = list(
            dict.fromkeys([*wanted, *(end for s, p, o in self.facts for end in (s, o)[: 1 + _is_copied(p, o)])])
        )
        return [m for m in align(nodes, self.text) if m.sort == "whole" and m.node < len(wanted)]

    def rewrite(self, start: int, end: int, words: str, label: int) -> None:
        self.text = self.text[:start] + words + self.text[end:]
        self.words[start:end] = [label] * len(words)

    def withdraw(self, number: int, new: Triple | None) -> None:
        """The graph no longer has this fact, though the text still says it."""
        _, predicate, value = self.facts[number]
        own = self.mentions(value) if _is_copied(predicate, value) else []
        if new:
            self.facts[number], self.unsaid[number] = new, True
        else:
            del self.facts[number], self.unsaid[number]
        known = stems(" ".join(" ".join(fact) for fact in self.facts))
        self.words = [label if label == UNSUPPORTED else UNKNOWN for label in self.words]
        for word in content_words(self.text):
            if word.stem in known or word.stem in stems(predicate):
                self.words[word.start : word.end] = [int(word.stem not in known)] * len(word.text)
        gone = all(value not in fact for fact in self.facts)
        for mention in own:
            self.words[mention.start : mention.end] = [UNSUPPORTED if gone else UNKNOWN] * (mention.end - mention.start)
        # Where only the grammar is at fault, the fact's verdict is enough.
        self.adds = True if not new or UNSUPPORTED in self.words else None


def _is_copied(predicate: str, value: str) -> bool:
    return truth_of(predicate, value) is None


class Teacher:
    """Draws lessons from examples. Each method named in `FAULTS` puts one into a lesson, if it suits the fact."""

    FAULTS = {
        "reversed": 16,
        "exchanged": 12,
        "moved": 7,
        "wrong_value": 3,
        "wrong_relation": 12,
        "negation": 14,
        "added_unit": 2,
        "added_word": 3,
        "added_claim": 6,
        "lost_hedge": 2,
        "omitted": 6,
    }

    def __init__(self, examples: Sequence[Example], rng: random.Random) -> None:
        self.rng = rng
        self.facts = [fact for example in examples for fact in Lesson.of(example).facts]
        self.by_shape: dict[str, list[Triple]] = defaultdict(list)
        self.by_stem: dict[str, list[Triple]] = defaultdict(list)
        for fact in self.facts:
            if not fact[1].startswith("as "):
                self.by_shape[self._shape(fact)].append(fact)
                for word in sorted(stems(fact[1])):
                    self.by_stem[word].append(fact)
        self.verbs = {p.split()[0] for _, p, o in self.facts if shape(o) != "number"} & _finite_verbs(examples)

    def lesson(self, example: Example, fault: str | None) -> Lesson | None:
        lesson = Lesson.of(example)
        for number in self.rng.sample(range(len(lesson.facts)), len(lesson.facts)) if fault else ():
            tried = replace(lesson, facts=[*lesson.facts], unsaid=[*lesson.unsaid], words=[*lesson.words])
            put_in: Callable[[Lesson, int], bool] = getattr(self, fault)
            if put_in(tried, number) and len(set(tried.facts)) == len(tried.facts):
                return replace(tried, faults=[fault])
        return None if fault else lesson

    def reversed(self, lesson: Lesson, number: int) -> bool:
        subject, predicate, value = lesson.facts[number]
        if _family(subject) != _family(value) or not _is_copied(predicate, value) or _SYMMETRIC.search(predicate):
            return False
        if self.rng.random() < 0.5 and self._exchange_in_text(lesson, subject, value):
            return True
        lesson.withdraw(number, (value, predicate, subject))
        return subject != value

    def exchanged(self, lesson: Lesson, number: int) -> bool:
        subject, predicate, value = lesson.facts[number]
        others = [
            other
            for other, (s, p, o) in enumerate(lesson.facts)
            if (s, p) != (subject, predicate) and _family(o) == _family(value) and _is_copied(p, o)
            if len({value, o, subject}) == 3 and s != value
        ]
        if not others or not _is_copied(predicate, value):
            return False
        s, p, o = lesson.facts[other := self.rng.choice(others)]
        if self.rng.random() < 0.5 and self._exchange_in_text(lesson, value, o):
            return True
        lesson.withdraw(number, (subject, predicate, o))
        lesson.withdraw(other, (s, p, value))
        lesson.words, lesson.adds = [UNKNOWN] * len(lesson.text), None
        return True

    def moved(self, lesson: Lesson, number: int) -> bool:
        subject, predicate, value = lesson.facts[number]
        names = sorted({end for s, _, o in lesson.facts for end in (s, o) if _family(end) == "name"} - {subject, value})
        if names and not predicate.startswith("as "):
            lesson.withdraw(number, (self.rng.choice(names), predicate, value))
        return lesson.unsaid[number]

    def wrong_value(self, lesson: Lesson, number: int) -> bool:
        subject, predicate, value = lesson.facts[number]
        other = self.rng.choice(self.by_shape[shape(value)] or self.facts)[2]
        if self.rng.random() < 0.5:
            other = re.sub(r"\d(?=\D*$)", self.rng.choice("12345678"), value)
        if _is_copied(predicate, value) and other.lower() not in lesson.text.lower() and lesson.mentions(value):
            lesson.withdraw(number, (subject, predicate, other))
        return lesson.unsaid[number]

    def wrong_relation(self, lesson: Lesson, number: int) -> bool:
        subject, predicate, value = fact = lesson.facts[number]
        own = sorted(stems(predicate))
        # Half are near misses, such as "death place" for "birth place".
        near = self.by_stem[self.rng.choice(own)] if len(own) > 1 and self.rng.random() < 0.5 else []
        near = [other for other in near if self._shape(other) == self._shape(fact)]
        other = self.rng.choice(near or self.by_shape[self._shape(fact)] or self.facts)[1]
        new, lost = stems(other) - stems(predicate), stems(predicate) - stems(other)
        if new and lost and not new & stems(lesson.text) and (not near or lost & stems(lesson.text)):
            lesson.withdraw(number, (subject, other, value))
        return lesson.unsaid[number]

    def negation(self, lesson: Lesson, number: int) -> bool:
        subject, predicate, value = lesson.facts[number]
        verb, _, rest = predicate.partition(" ")
        if not _is_copied(predicate, value):
            lesson.withdraw(number, (subject, predicate, "no" if value == "yes" else "yes"))
        elif re.search(r"\b(not|never) ", predicate):
            lesson.withdraw(number, (subject, re.sub(r"(does |did )?(not|never) ", "", predicate), value))
        elif self.rng.random() < 0.5 or _NEGATED.search(predicate):
            return False
        elif self.rng.random() < 0.7:
            return self._negate_text(lesson, number)
        elif verb in self.verbs:
            lesson.withdraw(number, (subject, f"does not {_bare(verb)} {rest}".strip(), value))
        elif re.search(r"(ed|ble) (by|in|with|for|to)$", predicate) and verb not in ("is", "was"):
            lesson.withdraw(number, (subject, f"not {predicate}", value))
        return lesson.unsaid[number]

    def added_unit(self, lesson: Lesson, number: int) -> bool:
        _, predicate, value = lesson.facts[number]
        found = lesson.mentions(value) if shape(value) == "number" else []
        if len(found) != 1 or not re.match(r"[.,]( |$)| and ", lesson.text[found[0].end :]):
            return False
        before, after = self.rng.choice(_UNITS).split("{}")
        if re.search(r"\b\w{1,3}$|price|cost|percent|rate", predicate) or lesson.text[found[0].start - 1] != " ":
            return False
        lesson.rewrite(found[0].end, found[0].end, after, UNSUPPORTED)
        lesson.rewrite(found[0].start, found[0].start, before, UNSUPPORTED)
        lesson.adds = True
        return True

    def added_word(self, lesson: Lesson, number: int) -> bool:
        name = self.rng.choice(lesson.facts[number][::2])
        found, kind = lesson.mentions(name)[:1], self.rng.choice(_KINDS)
        words = self.rng.choice((kind, self.rng.choice(_PRAISE), f"{self.rng.choice(_PRAISE)} {kind}"))
        if not found or _family(name) != "name" or stems(words) & stems(" ".join(map(" ".join, lesson.facts))):
            return False
        _, start, end, _ = found[0]
        if kind == words and lesson.text[end : end + 1] in ".,":
            lesson.rewrite(end, end, f", {indefinite_article(kind)} {kind}", UNSUPPORTED)
        else:
            lesson.rewrite(start, start, f"{words} ", UNSUPPORTED)
            article = "" if lesson.text[:start].lower().endswith(("the ", "a ", "an ")) else "the " if start else "The "
            lesson.rewrite(start, start, article, UNKNOWN)
        lesson.adds = True
        return True

    def added_claim(self, lesson: Lesson, number: int) -> bool:
        if len(lesson.facts) > 1:
            lesson.withdraw(number, None)
        return lesson.adds is True

    def lost_hedge(self, lesson: Lesson, number: int) -> bool:
        subject, predicate, value = lesson.facts[number]
        verb, _, rest = predicate.partition(" ")
        hedge = self.rng.choice(
            _HEDGES[2:4] + _HEDGES[5:6] if _family(value) == "number" else _HEDGES[:2] + _HEDGES[6:]
        )
        if not _is_copied(predicate, value) or re.search(r"ed\b| (of|by|in|to|at|on|for)$|^(as|is|max|min)", predicate):
            return False
        lesson.facts[number] = (
            subject,
            f"may {_bare(verb)} {rest}".strip() if verb in self.verbs else f"{hedge} {predicate}",
            value,
        )
        lesson.unsaid[number], lesson.adds, lesson.words = True, None, [UNKNOWN] * len(lesson.text)
        return not stems(f"{hedge} may") & stems(lesson.text) and not re.search(r"\b(was|were|had|will)\b", lesson.text)

    def omitted(self, lesson: Lesson, number: int) -> bool:
        """Mostly a truth or a second link between two names, since a name that is left out is plain to see."""
        subject, _, value = lesson.facts[number]
        truths = self.by_shape["truth"] or self.facts
        _, predicate, other = self.rng.choice(truths if self.rng.random() < 0.4 else self.facts)
        if _is_copied(predicate, other) and _family(other) == _family(value) and self.rng.random() < 0.8:
            other = value
        place = self.rng.randint(0, len(lesson.facts))
        lesson.facts.insert(place, (subject, predicate, other))
        lesson.unsaid.insert(place, True)
        return not stems(predicate) & stems(lesson.text + " ".join(p for _, p, _ in lesson.facts if p != predicate))

    def with_names_exchanged(self, lesson: Lesson) -> Lesson:
        """Still faithful, though unlikely, so that the judge cannot go by what is likely."""
        ends = sorted({end for s, _, o in lesson.facts for end in (s, o) if _family(end) == "name"})
        pair = self.rng.sample(ends, 2) if len(ends) > 1 else []
        if pair and self._exchange_in_text(tried := replace(lesson, words=[*lesson.words]), *pair):
            other = dict(zip(pair, pair[::-1], strict=True))
            facts = [(other.get(s, s), p, other.get(o, o)) for s, p, o in lesson.facts]
            return replace(lesson, facts=facts, text=tried.text, words=[SUPPORTED] * len(tried.text))
        return lesson

    def _exchange_in_text(self, lesson: Lesson, first: str, second: str) -> bool:
        pair, found = (first, second), lesson.mentions(first, second)
        if first == second or {mention.node for mention in found} != {0, 1}:
            return False
        for node, start, end, _ in found[::-1]:
            lesson.rewrite(start, end, pair[1 - node], UNKNOWN)
        other = {first: second, second: first}
        said = {(other.get(s, s), p, other.get(o, o)) for s, p, o in lesson.facts}
        said |= {fact[::-1] for fact in said if _SYMMETRIC.search(fact[1])}
        lesson.unsaid = [fact not in said for fact in lesson.facts]
        lesson.words, lesson.adds = [UNKNOWN] * len(lesson.text), None
        return any(lesson.unsaid)

    def _negate_text(self, lesson: Lesson, number: int) -> bool:
        """At the verb before the fact's value, where that clause holds no other value."""
        found = lesson.mentions(
            lesson.facts[number][2], *(o for i, (_, _, o) in enumerate(lesson.facts) if i != number)
        )
        own = [mention for mention in found if mention.node == 0]
        if len(own) != 1 or not re.match(
            r"\.( |$)|, (which|who|and|but)|,? and (is|was|has|it)", lesson.text[own[0].end :]
        ):
            return False
        start = max([0, *(m.end for m in found if m.end <= own[0].start), lesson.text.rfind(". ", 0, own[0].start)])
        words = list(re.finditer(r"\b[a-z]+\b", lesson.text[start : own[0].start]))
        verbs = [word for word in words if word[0] in ("is", "was", "are", "has") or word[0] in self.verbs]
        if len(verbs) != 1 or _NEGATED.search(lesson.text[start : own[0].start]) or len(words) > 7:
            return False
        verb = verbs[0][0]
        negated = f"{verb} not" if verb in ("is", "was", "are") else f"does not {_bare(verb)}"
        lesson.rewrite(start + verbs[0].start(), start + verbs[0].end(), negated, UNKNOWN)
        lesson.unsaid[number], lesson.adds, lesson.words = True, None, [UNKNOWN] * len(lesson.text)
        return True

    @staticmethod
    def _shape(fact: Triple) -> str:
        return shape(fact[2]) if _is_copied(*fact[1:]) else "truth"


def _finite_verbs(examples: Sequence[Example]) -> set[str]:
    """The words in -s that texts put straight after "which", "who" or "It"."""
    found = {word for e in examples for word in re.findall(r"\b(?:which|who|It) ([a-z]+[^su\W]s) ", e.text)}
    return found - set(word_table("function_words"))


def _bare(verb: str) -> str:
    return "have" if verb == "has" else re.sub(r"(?<=ss|sh|ch)es$|(?<=[xo])es$|s$", "", re.sub("ies$", "y", verb))
