"""New graphs from the facts of a corpus: other neighbours, other names and numbers, and predicates that it lacks."""

import random
import re
from collections import defaultdict
from collections.abc import Sequence

from written_corpus import Triple, shape

from hf_graph2text.language import enumeration, fact_words, plural, suffixed, truth_of, word_table

_SIZES = {1: 12, 2: 20, 3: 27, 4: 20, 5: 14, 6: 5, 7: 2}
# Examples that stand near each other in a file have one topic.
_NEIGHBOURS = 10
_RENAMED = {"term": 0.15, "code": 0.3, "name": 0.25}
_PREPOSITIONS = ("by", "by", "in", "at", "to", "for", "from", "with", "on")


class Remixer:
    def __init__(self, graphs: Sequence[list[Triple]], rng: random.Random) -> None:
        self.graphs, self.rng = graphs, rng
        self.labels: dict[str, list[str]] = defaultdict(list)
        self.predicates: dict[str, list[list[str]]] = defaultdict(list)
        for subject, predicate, value in (fact for graph in graphs for fact in graph if not _qualifies(fact)):
            self.labels[shape(subject)].append(subject)
            self.labels[_sort(predicate, value)].append(value)
            self.predicates[_sort(predicate, value)].append(fact_words(predicate, value)[0].split())
        self.verbs = sorted({*word_table("verbs"), *word_table("regular_verbs")} - {"be", "do", "have"})

    def graph(self) -> list[Triple]:
        rng, home = self.rng, self.rng.randrange(len(self.graphs))
        [size] = rng.choices(list(_SIZES), list(_SIZES.values()))
        facts = list(self.graphs[home][: size if rng.random() < 0.25 else rng.randint(1, size)])
        if rng.random() < 0.1:
            facts = [self._with_new_predicate(facts[0])]
        while len(facts) < size:
            facts.append(self._further_fact(facts, home))
        if rng.random() < 0.08:
            facts = self._with_a_list(facts)
        is_qualified = any(map(_qualifies, facts))
        facts = rng.sample(facts, len(facts)) if rng.random() < 0.3 and not is_qualified else facts
        return self._renamed(facts)

    def _chance(self, share: float) -> bool:
        return self.rng.random() < share

    def _further_fact(self, facts: list[Triple], home: int) -> Triple:
        rng = self.rng
        names = [value for _, p, value in facts if _sort(p, value) in ("name", "person")]
        subject = rng.choice(names) if names and self._chance(0.12) else facts[0][0]
        reach = len(self.graphs) if self._chance(0.05) else _NEIGHBOURS
        near = [self.graphs[(home + rng.randint(-reach, reach)) % len(self.graphs)] for _ in range(4)]
        used = {predicate for _, predicate, _ in facts}
        others = [fact for graph in near for fact in graph if not _qualifies(fact) and fact[1] not in used]
        alike = [fact for fact in others if (shape(fact[0]) == "person") == (shape(subject) == "person")]
        _, predicate, value = rng.choice(alike or others or near[0])
        fact = (subject, predicate, value)
        return self._with_new_predicate(fact) if self._chance(0.2) else fact

    def _with_new_predicate(self, fact: Triple) -> Triple:
        rng, (subject, predicate, value) = self.rng, fact
        sort = _sort(predicate, value)
        if sort in ("name", "person") and self._chance(0.5):
            verb = rng.choice(self.verbs)
            past, participle = (word_table("verbs").get(verb, [suffixed(verb, "ed")])[form] for form in (0, -1))
            forms = [past, past, plural(verb), f"{participle} {rng.choice(_PREPOSITIONS)}"]
            negated = [f"did not {verb}", f"does not {verb}", f"cannot {verb}", f"may {verb}", f"plans to {verb}"]
            return subject, rng.choice(negated if self._chance(0.15) else forms), value
        # The first words of one predicate, and the last of another for the same sort of value.
        first, second = rng.choices(self.predicates[sort], k=2)
        if self._chance(0.15):
            first = ["".join(rng.choices("ABCDEFGHIKLMNOPRSTUVW", k=rng.randint(2, 4))), ""]
        words = [*first[:-1], second[-1]]
        if words[-1] in (*_PREPOSITIONS, "of") or len(words) == 1 or words[-2] in (*_PREPOSITIONS, words[-1]):
            words = second
        if sort == "truth":
            value = rng.choice(("true", "false"))
        return subject, " ".join(words), value

    def _with_a_list(self, facts: list[Triple]) -> list[Triple]:
        plain = [n for n, (_, p, value) in enumerate(facts) if _sort(p, value) in ("name", "person", "term")]
        if not plain or any(map(_qualifies, facts)):
            return facts
        subject, predicate, value = facts[place := self.rng.choice(plain)]
        values = list(dict.fromkeys([value, *(self._like(value) for _ in range(self.rng.randint(1, 3)))]))
        # The splitting of a large graph gathers them.
        values = [enumeration(values)] if self._chance(0.5) or len(facts) + len(values) > 8 else values
        return [*facts[:place], *((subject, predicate, one) for one in values), *facts[place + 1 :]]

    def _renamed(self, facts: list[Triple]) -> list[Triple]:
        labels = dict.fromkeys(end for s, p, o in facts for end in (s, o)[: 1 + (truth_of(p, o) is None)])
        new = {
            label: self._like(label)
            for label in labels
            if self._chance(_RENAMED.get(shape(label), 0.8)) and " and " not in label
        }
        renamed = [
            (new.get(s, s), p, new.get(o, o) if truth_of(p, o) is None else self.rng.choice(("true", "false")))
            for s, p, o in facts
        ]
        return [fact for fact in dict.fromkeys(renamed) if fact[0] != fact[2]] or facts

    def _like(self, label: str) -> str:
        rng, sort = self.rng, shape(label)
        if sort == "year":
            return str(int(label) - rng.randint(0, 12))
        if sort in ("number", "quantity"):
            return re.sub("[1-9]", lambda _: rng.choice("123456789"), label)
        first, second = rng.choices(self.labels[sort], k=2)
        return f"{first.split()[0]} {second.split()[1]}" if sort == "person" else first


def _qualifies(fact: Triple) -> bool:
    return fact[1].startswith("as ")


def _sort(predicate: str, value: str) -> str:
    return shape(value) if truth_of(predicate, value) is None else "truth"
