"""Invented names, values and facts, with sentences that say them."""

import random
import re
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import yaml

from ..language.english import enumeration, indefinite_article, plural
from ..language.wording import MONTHS, NO, YES

_ONSETS = "b br ch d dr f g gr h j k kl l m n p pr qu r s sh st t th tr v w y z".split()  # noqa: SIM905
_VOWELS = "a a a e e e i i o o u y ai ea ou ie".split()  # noqa: SIM905
_CODAS = ["", "", "", "", "n", "r", "l", "s", "k", "m", "nd", "rt", "x", "ll", "ck"]
_ACCENTED = dict(
    zip("aeiounlscz", ("áàäåâã", "éèêęë", "íïî", "øöóôő", "üúů", "ñń", "ł", "šś", "çč", "žż"), strict=True)
)
_NOUN_ENDINGS = ["", "", "", "", "er", "or", "ion", "ation", "ment", "ity", "ance", "ure", "age", "ist", "ing", "ly"]
_ADJECTIVE_ENDINGS = ["ed", "able", "ible", "ive", "ous", "proof", "less", " safe", " free", " ready", " compliant"]
_UNITS = ["", "", "", "", "", " metres", " km", " kg", "%", " minutes", " euros", " tonnes", " m", " years"]
_FRAME_WEIGHTS = {
    "nouns": 40,
    "person_nouns": 4,
    "quantities": 10,
    "plural_nouns": 3,
    "dates": 3,
    "verbs": 16,
    "verb_phrases": 12,
    "states": 8,
    "events": 6,
    "dated_events": 5,
    "roles": 5,
    "truths": 6,
}


class Fact(NamedTuple):
    """A predicate and its value. Either `noun` says it ("the `noun` of S `phrase`") or "S `phrase`" does."""

    predicate: str
    value: str
    phrase: str
    noun: str | None = None
    is_list: bool = False
    of_person: bool = False
    items: tuple[str, ...] = ()


class RealWords(NamedTuple):
    """What a corpus has to mix with made-up words, so that nothing but its predicate gives an invented fact away."""

    names: list[str]
    name_words: list[str]
    nouns: list[str]
    predicate_words: list[str]


@cache
def _frames() -> dict[str, list[str]]:
    text = files(__package__).joinpath("predicates.yaml").read_text(encoding="utf-8")
    return {frame: words.split(", ") for frame, words in yaml.safe_load(text).items()}


class Inventor:
    def __init__(self, rng: random.Random, real: RealWords, rewords_truths: bool = False) -> None:
        self.rng, self.real, self.rewords_truths = rng, real, rewords_truths

    def _real(self, words: list[str], share: float) -> str:
        return self.rng.choice(words) if words and self.rng.random() < share else ""

    def word(self) -> str:
        choice = self.rng.choice
        return "".join(choice(_ONSETS) + choice(_VOWELS) + choice(_CODAS) for _ in range(choice((1, 2, 2, 2, 3))))

    def name(self) -> str:
        if name := self._real(self.real.names, 0.4):
            return name
        words = []
        for _ in range(self.rng.choice((1, 1, 2, 2, 2, 3))):
            word = self._real(self.real.name_words, 0.5) or self.word()
            if self.rng.random() < 0.1:
                word = "".join(self.rng.choice(c * 3 + _ACCENTED.get(c, "")[:3] or c) for c in word)
            words.append(word[0].upper() + word[1:])
        if self.rng.random() < 0.04:
            words.append(self.rng.choice((str(self.rng.randint(1, 999)), "& Co", "II", "X-7", "東京", "Ωμέγα", "Река")))
        return " ".join(words)

    def names(self) -> list[str]:
        return [self.name() for _ in range(self.rng.choice((2, 2, 2, 3, 3, 4, 5)))]

    def number(self) -> str:
        size = 10 ** self.rng.randint(1, 6)
        return str(self.rng.choice((self.rng.randint(1, size), round(self.rng.uniform(0, size / 10), 2))))

    def year(self) -> str:
        return str(self.rng.randint(1700, 2030))

    def date(self) -> str:
        return f"{self.rng.choice(MONTHS)} {self.rng.randint(1, 28)}, {self.year()}"

    def noun(self) -> str:
        """A noun phrase that no model can know."""
        known = self.rng.choice(_frames()[self.rng.choice(("nouns", "nouns", "quantities"))])
        made_up = self.word().rstrip("s") + self.rng.choice(_NOUN_ENDINGS)
        noun = self.rng.choice((known, made_up, self._real(self.real.nouns, 1) or known))
        for _ in range(self.rng.choice((0, 0, 0, 0, 1, 1, 1, 2))):
            noun = f"{self._real(self.real.predicate_words, 0.7) or self.word()} {noun}"
        return noun

    def fact(self) -> Fact:
        rng = self.rng
        frame = rng.choices(list(_FRAME_WEIGHTS), list(_FRAME_WEIGHTS.values()))[0]
        if frame == "truths":
            return self._reworded_truth() if self.rewords_truths else self._truth()
        words = rng.choice(_frames()[frame])
        is_list = frame not in ("quantities", "dates", "dated_events") and words != "is a" and rng.random() < 0.15
        items = tuple(self.names() if is_list else ())
        value = self.noun() if rng.random() < 0.12 or words == "is a" else self.name()
        value = enumeration(list(items)) if is_list else value
        if frame in ("dates", "dated_events"):
            value = self.year() if "year" in words or rng.random() < 0.5 else self.date()
        elif frame == "quantities" or (frame in ("nouns", "plural_nouns") and not is_list and rng.random() < 0.15):
            value = self.number() + rng.choice(_UNITS)
        if frame in ("nouns", "quantities") and rng.random() < 0.7:
            words = self.noun()
            if not self.rewords_truths and rng.random() < 0.2:
                words = self._abbreviated(words.split()[-1])
        if frame == "quantities" and " of " not in words and rng.random() < 0.6:
            return Fact(words, value, f"has {indefinite_article(words)} {words} of {value}")
        if frame in ("nouns", "person_nouns", "quantities", "plural_nouns", "dates"):
            noun = words + "s" if is_list and plural(words) != words and " of " not in words else words
            verb = "are" if is_list or frame == "plural_nouns" else "is"
            return Fact(words, value, f"{verb} {value}", noun, is_list, frame == "person_nouns", items)
        if frame == "verbs":
            present, past = words.split()
            words = rng.choice((present, present, past))
            words = past if words in _frames()["dated_events"] or words == "founds" else words
        elif frame == "roles":
            words += " of"
        before = {"states": "is ", "events": "was ", "dated_events": "was ", "roles": "is the "}.get(frame, "")
        before = "is a " if words in ("member of", "subclass of", "friend of", "tributary of") else before
        after = (" on" if "," in value else " in") if frame == "dated_events" else ""
        return Fact(words, value, f"{before}{words}{after} {value}", is_list=is_list, items=items)

    def type_fact(self) -> Fact:
        noun = self.noun()
        return Fact("is a", noun, f"is a {noun}")

    def _abbreviated(self, noun: str) -> str:
        letters = "".join(self.rng.choices("abcdefghiklmnoprstuvwx", k=self.rng.randint(2, 4)))
        short = self.rng.choice((letters, letters.upper(), letters.upper(), letters[0] + letters[1:].upper()))
        return self.rng.choice((short, short, f"{short} {noun}", f"{noun} {short}"))

    def _truth(self) -> Fact:
        rng, holds = self.rng, self.rng.random() < 0.45
        frame = rng.choice(("qualities", "qualities", "qualities", "possessions", "possessions", "abilities", "verbs"))
        words, answer, negation = rng.choice(_frames()[frame]), YES if holds else NO, "" if holds else " not"
        if frame == "verbs":
            verb, noun = words.split()[0], self.noun()
            bare = re.sub(r"(?<=[sxh])es$|s$", "", re.sub("ies$", "y", verb))
            return Fact(f"{verb} {noun}", answer, f"{verb if holds else f'does not {bare}'} {noun}")
        if frame == "abilities":
            return Fact(f"can {words}", answer, f"can{negation.strip()} {words}")
        if frame == "possessions":
            marked = rng.random() < 0.5
            words = self.noun() if marked else words
            article = "" if words.endswith(("ing", "fi", "s")) else f"{indefinite_article(words)} "
            return Fact("has " * marked + words, answer, f"has {article if holds else 'no '}{words}")
        verb = rng.choice(("", "", "is", "is", "was"))
        words = self.word() + rng.choice(_ADJECTIVE_ENDINGS) if rng.random() < 0.25 else words
        return Fact(f"{verb} {words}".strip(), answer, f"{verb or 'is'}{negation} {words}")

    def _reworded_truth(self) -> Fact:
        frame = self.rng.choice(("qualities", "qualities", "possessions", "abilities", "verbs"))
        value = self.rng.choice(_frames()[frame])
        if frame == "verbs":
            verb, value = f"does not {value.split()[0].removesuffix('s')}", self.noun()
        else:
            verbs = {"qualities": ("is", "is not", "is not", "was not"), "possessions": ("has", "has no")}
            verb = self.rng.choice(verbs.get(frame, ("can", "cannot")))
            value = self.noun() if self.rng.random() < 0.3 else value
        value = f"{indefinite_article(value)} {value}" if verb == "has" else value
        return Fact(verb, value, f"{verb} {value}")

    def say(self, subject: str, facts: list[Fact]) -> str:
        """Sentences about one subject, with up to three facts each."""
        pronoun = not any(fact.of_person for fact in facts)
        sentences = []
        remaining = sorted(facts, key=lambda fact: fact.noun is not None)
        while remaining:
            count = self.rng.choice((2, 3)) if len(remaining) == 3 else 2
            if not pronoun and remaining[:count][-1].noun:
                count = 1
            clauses = [self._clause(subject, fact, i > 0) for i, fact in enumerate(remaining[:count])]
            sentences.append((f"{', '.join(clauses[:-1])} and " if len(clauses) > 1 else "") + clauses[-1] + ".")
            remaining = remaining[count:]
        return " ".join(sentences)

    def relative_clause(self, fact: Fact) -> str:
        return f"which {fact.phrase}" if fact.noun is None else f"whose {fact.noun} {fact.phrase}"

    def _clause(self, subject: str, fact: Fact, goes_on: bool) -> str:
        if fact.noun is None:
            return fact.phrase if goes_on else f"{subject} {fact.phrase}"
        if goes_on:
            return f"its {fact.noun} {fact.phrase}"
        if self.rng.random() < (0.7 if fact.of_person else 0.2):
            return f"{subject}'s {fact.noun} {fact.phrase}"
        return f"The {fact.noun} of {subject} {fact.phrase}"
