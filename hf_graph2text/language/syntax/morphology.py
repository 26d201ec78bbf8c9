"""What training texts teach about the words of a language: their forms, their genders and their usual places."""

import os
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass, field
from functools import cached_property, lru_cache
from typing import Any

from ...errors import Graph2TextError
from ...graphs import Graph
from ..grammars import DEFAULT_LANGUAGE, grammar_of
from .deep_mr import parents
from .grammar import Grammar

_LONGEST_ENDING = 4
# A word that was seen less often would have its own sentence's order for a class, which no new word can have.
_FEWEST_TO_CLASS = 4
INFLECTED = ("NOUN", "ADJ", "VERB")


@dataclass
class Morphology:
    """
    Attributes:
        tags: The inflection tags that a decoder can write.
        forms: By tag and lemma, the forms that the grammar has no rule for, or a wrong one.
        genders: The nouns and names of each gender.
        preposed: The lemmas that usually come before the word that they modify.
    """

    language: str = DEFAULT_LANGUAGE
    tags: list[str] = field(default_factory=list)
    forms: dict[str, dict[str, str]] = field(default_factory=dict)
    genders: dict[str, list[str]] = field(default_factory=dict)
    preposed: list[str] = field(default_factory=list)

    @property
    def grammar(self) -> Grammar:
        return grammar_of(self.language)

    def inflect(self, lemma: str, tag: str) -> str:
        """As it was seen, else by the grammar's rule, else like the seen lemmas with the longest ending in common."""
        if form := self.forms.get(tag, {}).get(lemma) or self.grammar.inflect(lemma, tag):
            return form
        for length in range(min(_LONGEST_ENDING, len(lemma)), -1, -1):
            if changes := self._changes.get((tag, lemma[len(lemma) - length :])):
                [((removed, added), _)] = changes.most_common(1)
                return lemma[: len(lemma) - removed] + added
        return lemma

    def paradigm(self, lemma: str, pos: str) -> dict[str, str]:
        """Each form, with the first tag that gives it."""
        return dict(self._paradigms(lemma, pos))

    @cached_property
    def _paradigms(self) -> Callable[[str, str], dict[str, str]]:
        return lru_cache(maxsize=16384)(self._paradigm)

    def __getstate__(self) -> dict[str, Any]:
        return asdict(self)

    def _paradigm(self, lemma: str, pos: str) -> dict[str, str]:
        tags = self.grammar.tags(pos) or [tag for tag in self.tags if tag.split()[0] == pos] or [pos]
        forms = [(self.inflect(lemma, tag), tag) for tag in tags]
        forms += [(form, tag) for tag in tags if (form := self.grammar.inflect(lemma, tag))]
        return dict(reversed([*forms, (lemma, tags[0])]))

    def gender(self, lemma: str) -> str | None:
        return self._gender_of.get(lemma)

    def word_class(self, lemma: str, pos: str) -> str:
        """What a model has to know about a word whose lemma it cannot see."""
        if listed := next((name for name, lemmas in self.grammar.classes.items() if lemma in lemmas), None):
            return listed
        if pos == "VERB":
            return "be" if lemma in self.grammar.perfect_with_be else ""
        if lemma[0].isdigit():
            return "year" if lemma.isdigit() and 1000 <= int(lemma[:5]) < 2100 else "digits"
        if lemma in self._preposed:
            return "preposed"
        return "sign" if not lemma[0].isalnum() else "capitals" if lemma.isupper() else "words" if " " in lemma else ""

    @cached_property
    def _gender_of(self) -> dict[str, str]:
        return {lemma: gender for gender, lemmas in self.genders.items() for lemma in lemmas}

    @cached_property
    def _preposed(self) -> set[str]:
        return set(self.preposed)

    @cached_property
    def _changes(self) -> dict[tuple[str, str], Counter[tuple[int, str]]]:
        changes: dict[tuple[str, str], Counter[tuple[int, str]]] = defaultdict(Counter)
        for tag, forms in self.forms.items():
            for lemma, form in forms.items():
                kept = len(os.path.commonprefix([lemma, form]))  # noqa: RUF071
                # A short word is likely to be irregular, and is no model for the longer ones that end like it.
                for length in range(len(lemma) - kept, min(_LONGEST_ENDING + 1, len(lemma) - 1)):
                    changes[tag, lemma[len(lemma) - length :]][len(lemma) - kept, form[kept:]] += 1
        return dict(changes)


def language_of(graph: Graph) -> str:
    return str(graph.metadata.get("language", DEFAULT_LANGUAGE))


def learn_morphology(graphs: Iterable[Graph]) -> Morphology:
    """From canonical graphs, whose `words` say where their references have each node."""
    seen: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    genders: dict[str, Counter[str]] = defaultdict(Counter)
    sides: dict[str, Counter[bool]] = defaultdict(Counter)
    languages = set()
    for graph in graphs:
        languages.add(language_of(graph))
        words, above = {word["node"]: word for word in graph.metadata.get("words", ())}, parents(graph)
        for node, (lemma, features) in enumerate(zip(graph.nodes, graph.features, strict=True)):
            if features["pos"] in ("NOUN", "PROPN") and "gender" in features:
                genders[lemma][features["gender"]] += 1
            if (word := words.get(node)) and graph.references:
                form = graph.references[0][word["start"] : word["end"]]
                as_lemma = lemma.islower() and not form.endswith(".") and len(form) > 2
                seen[word["tag"], lemma][form.lower() if as_lemma else form] += 1
                if features["pos"] == "ADJ" and node and above[node].label == "attr" and above[node].source in words:
                    sides[lemma][word["start"] < words[above[node].source]["start"]] += 1
    if len(languages) > 1:
        raise Graph2TextError(f"a model has one language, and the graphs are in {' and '.join(sorted(languages))}")
    rules = Morphology(min(languages)) if languages else Morphology()
    learned = Morphology(rules.language)
    for (tag, lemma), counts in sorted(seen.items()):
        if tag.split()[0] in INFLECTED and _needs_listing(lemma, tag, counts, rules):
            learned.forms.setdefault(tag, {})[lemma] = counts.most_common(1)[0][0]
    learned.tags = sorted({tag for tag, _ in seen} | {tag for pos in INFLECTED for tag in rules.grammar.tags(pos)})
    for lemma, counts in sorted(genders.items()):
        learned.genders.setdefault(counts.most_common(1)[0][0], []).append(lemma)
    learned.preposed = sorted(
        lemma for lemma, side in sides.items() if side.total() >= _FEWEST_TO_CLASS and side[True] > side[False]
    )
    return learned


def _needs_listing(lemma: str, tag: str, counts: Counter[str], rules: Morphology) -> bool:
    """Parsed texts have mistakes, so a form overrules the grammar only if it recurs and is not that of another tag."""
    [(form, count)] = counts.most_common(1)
    if (by_rule := rules.grammar.inflect(lemma, tag)) is None:
        return True
    if count < 2 or by_rule.lower() in map(str.lower, counts) or tag.startswith("VERB"):
        return False
    return form not in rules.paradigm(lemma, tag.split()[0])
