"""What deep syntax needs to know about a language: its function words, and how its words meet in writing."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from .trees import Word

#: With any of these, an auxiliary has the mood and tense of a node.
AUXILIARY_FEATURES = frozenset({"aspect", "voice", "copula", "modal"})
_NO_SPACE_AFTER = re.compile(r"(?:[(\[“]|\w'|(?:^|(?<= ))\"|(?<!\s)[-/])$")


class Inflected(NamedTuple):
    """A content word as it goes into a text."""

    form: str
    pos: str
    gender: str | None = None
    number: str | None = None


@dataclass(frozen=True)
class Grammar:
    """The tables are by lemma. A language overrides the methods where it has rules of its own.

    Attributes:
        articles: The value of `det` for each determiner that leaves no more than that.
        possessives: The value of `possessor` for each possessive determiner.
        negations: The value of `polarity` for each word that leaves no more than that. The first says `neg`.
        relatives: Relative pronouns, each with the preposition that it implies.
        weak_prepositions: Those that say little, and stand last in a group.
        perfect_with_be: The verbs whose perfect looks like a passive.
        variants: The other forms of pronouns and function words.
        classes: Groups of words that have a syntax of their own, such as months.
        verbs: The prepositions that introduce each verb's arguments.
    """

    code: str
    be: str
    have: str
    agent: str
    articles: Mapping[str, str]
    negations: Mapping[str, str]
    relatives: Mapping[str, str]
    complementisers: list[str]
    weak_prepositions: list[str]
    variants: Mapping[str, list[str]]
    classes: Mapping[str, list[str]]
    possessives: Mapping[str, str] = field(default_factory=dict)
    abbreviations: list[str] = field(default_factory=list)
    empty_auxiliaries: list[str] = field(default_factory=list)
    perfect_with_be: list[str] = field(default_factory=list)
    verbs: Mapping[str, frozenset[str]] = field(default_factory=dict)

    def with_verbs(self, verbs: Mapping[str, frozenset[str]] | None) -> "Grammar":
        return self if verbs is None else replace(self, verbs=verbs)

    def harmonised(self, word: Word) -> Word:
        """The word with the lemma and features that this package uses, whichever treebank it is from."""
        return word

    def completed(self, word: Word) -> Word:
        """The word with the features that its form shows and its parser left out."""
        return word

    def tag(self, pos: str, features: Mapping[str, str]) -> str:
        """The name of the word's form among those of its lemma: its part of speech, and what selects the form."""
        raise NotImplementedError

    def tags(self, pos: str) -> list[str]:
        """The tags that `inflect` has rules for."""
        return []

    def inflect(self, lemma: str, tag: str) -> str | None:
        """The form by rule. Where there is none, it is learned from the training texts."""
        return None

    def in_tense(self, tag: str, features: Mapping[str, str]) -> str:
        """A decoder's tag, with the mood and tense that its node has. Only agreement is the decoder's to decide."""
        return tag

    def auxiliary_in_tense(self, runs: list[str], features: Mapping[str, str]) -> list[str]:
        """Likewise for the last finite auxiliary in the runs of function words before a node."""
        return runs

    def varies(self, adverb: str) -> bool:
        """Whether it has several forms, so that it cannot be copied."""
        return adverb in self.variants

    def phrase(self, lemmas: list[str]) -> str:
        """A fixed expression as it is written."""
        return " ".join(lemmas)

    def function_forms(self, label: str) -> list[str]:
        return [label, *self.variants.get(label, ())]

    def typeset(self, run: str) -> str:
        """A run of function words and punctuation, in the language's typography."""
        return run.replace("’", "'")

    def around(self, first: str, word: Inflected, second: str) -> tuple[str, str]:
        """The runs on either side of a word, mended where its place depends on a lemma that the model cannot see."""
        return first, second

    def neutral(self, run: str, word: Inflected) -> str:
        """The run of function words before a word, as it would be whatever sound that begins with."""
        return run

    def leading_to(self, run: str, word: Inflected) -> str:
        """The neutral run of function words and the word after it, as they are written."""
        return run + word.form if _NO_SPACE_AFTER.search(run) else f"{run.rstrip(' ')} {word.form}"

    def before(self, word: Inflected, following: Inflected) -> str:
        """A word's form directly before another."""
        return word.form

    def following(self, word: Inflected, run: str) -> str:
        """The run of function words after a word, as it is written there."""
        return run.removeprefix(".") if word.form.endswith(".") and not run.startswith("..") else run

    def plain_words(self, text: str) -> list[str]:
        """The words in lower case, with contractions undone."""
        return re.findall(r"\w+", text.lower())

    def function_lemma(self, word: str) -> str:
        return word

    def is_function_word(self, word: str) -> bool:
        """One that a text may have, though no node stands for it."""
        tables = (self.articles, self.possessives, self.relatives, self.complementisers, self.empty_auxiliaries)
        lemmas = {self.be, self.have, self.agent}.union(*tables)
        return self.function_lemma(word) in lemmas or any(word in self.function_forms(lemma) for lemma in lemmas)

    def uniform(self, text: str) -> str:
        """A book's text with the language's usual letters and signs."""
        return text

    def is_foreign(self, sentence: str) -> bool:
        return False
