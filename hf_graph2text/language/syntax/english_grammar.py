"""English for deep syntax. Inflection, but for irregular verbs, is learned from the training texts."""

import re
from collections.abc import Mapping
from dataclasses import replace

from ..english import indefinite_article, word_table
from ..wording import MONTHS
from .grammar import Grammar, Inflected
from .trees import Word

_ONLY_OF_BE = {"VERB Plur": "are", "VERB Past Plur": "were"}


class English(Grammar):
    def harmonised(self, word: Word) -> Word:
        return replace(word, features={**word.features, "Be": "Yes"}) if word.lemma == self.be else word

    def inflect(self, lemma: str, tag: str) -> str | None:
        if tag in _ONLY_OF_BE:
            return _ONLY_OF_BE[tag] if lemma == self.be else lemma
        irregular = word_table("verbs").get(lemma) if lemma != self.be else None
        return {"VERB Past": irregular[0], "VERB Part Past": irregular[-1]}.get(tag) if irregular else None

    def tag(self, pos: str, features: Mapping[str, str]) -> str:
        is_plural = features.get("Number") == "Plur" or features.get("Person") == "2"
        if pos == "VERB" and "Be" in features and features.get("Mood") == "Ind" and is_plural:
            return "VERB Past Plur" if features.get("Tense") == "Past" else "VERB Plur"
        if pos == "VERB" and features.get("VerbForm") in ("Part", "Ger"):
            return "VERB Part Past" if features.get("Tense") == "Past" else "VERB Part Pres"
        if pos == "VERB" and features.get("Tense") == "Past":
            return "VERB Past"
        if pos == "VERB":
            return "VERB 3 Sing" if (features.get("Person"), features.get("Number")) == ("3", "Sing") else pos
        marked = {"NOUN": ("Plur",), "ADJ": ("Cmp", "Sup")}.get(pos, ())
        return " ".join([pos, *(value for value in features.values() if value in marked)])

    def neutral(self, run: str, word: Inflected) -> str:
        return re.sub(r"(?<!\w)an\s*$", "a ", run)

    def leading_to(self, run: str, word: Inflected) -> str:
        return super().leading_to(re.sub(r"(?<!\w)a\s*$", indefinite_article(word.form), run), word)


ENGLISH = English(
    code="en",
    be="be",
    have="have",
    agent="by",
    articles={"the": "def", "a": "indef", "this": "dem"},
    negations={"not": "neg"},
    relatives={"who": "", "whom": "", "which": "", "that": ""},
    complementisers=["that"],
    weak_prepositions=["of", "to", "'s"],
    abbreviations=["mr", "mrs", "ms", "dr", "st"],
    empty_auxiliaries=["do"],
    variants={
        "I": ["me"],
        "he": ["him"],
        "she": ["her"],
        "we": ["us"],
        "they": ["them"],
        "who": ["whom"],
        "this": ["these"],
        "that": ["those"],
        "not": ["n't", "cannot"],
        "will": ["'ll", "won't"],
        "would": ["'d", "wouldn't"],
        "can": ["can't", "cannot"],
        "could": ["couldn't"],
        "should": ["shouldn't"],
        "well": ["better", "best"],
    },
    classes={"month": list(MONTHS)},
)
