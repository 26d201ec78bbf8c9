"""Invented sentences with their graphs. Roles are filled at random, so only the graph can say who did what."""

import random
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

import yaml

from hf_graph2text import Graph
from hf_graph2text.language import MONTHS, plural, suffixed, word_table
from hf_graph2text.training import Inventor, RealWords

from .concepts import Concept, named

_PRONOUNS = {
    "I": ("me", "my", "myself"),
    "you": ("you", "your", "yourself"),
    "he": ("him", "his", "himself"),
    "she": ("her", "her", "herself"),
    "we": ("us", "our", "ourselves"),
    "they": ("them", "their", "themselves"),
    "it": ("it", "its", "itself"),
}
_FEMALE = {"girl", "woman", "mother", "sister", "queen", "lady", "witch", "Anna", "Mary", "Kate", "Elena", "Nina"}
_MALE = {"boy", "man", "father", "brother", "king", "uncle", "monk", "John", "Tom", "Ben", "David", "Paul", "doctor"}
_MALE |= {"farmer", "soldier", "thief", "student", "captain", "teacher"}
_NEUTER = {"cat", "dog", "bird", "company", "robot", "lion", "fox", "government"}
# Each with the words for no negation, for one under it, and for one over it.
_MODALS = [
    ("possible-01", "ARG1", "can", "might not", "cannot"),
    ("obligate-01", "ARG2", "must", "must not", "{} not have to"),
    ("recommend-01", "ARG1", "should", "should not", "should not"),
]
_UNITS = {"distance": ("meter", "kilometer", "mile"), "mass": ("kilogram", "ton"), "monetary": ("dollar", "euro")}


class Noun(NamedTuple):
    concept: Concept
    words: str
    pronoun: str | None = None

    @property
    def as_object(self) -> str:
        return _PRONOUNS[self.words][0] if self.words in _PRONOUNS else self.words


class Clause(NamedTuple):
    """A verb in its plain form and the words after it. The subject is already in the concept."""

    concept: Concept
    verb: str
    rest: str = ""

    @property
    def plain(self) -> str:
        return f"{self.verb} {self.rest}".strip()


def past(verb: str, participle: bool = False) -> str:
    return word_table("verbs").get(verb, [suffixed(verb, "ed")])[-1 if participle else 0]


class Grammar:
    def __init__(self, rng: random.Random, held_out: Collection[str] = ()) -> None:
        lists = yaml.safe_load(Path(__file__).with_name("words.yaml").read_bytes())
        self.words = {sort: [w for w in words.split(", ") if w not in held_out] for sort, words in lists.items()}
        self.rng, self.inventor = rng, Inventor(rng, RealWords([], [], [], []))
        self.pronouns: set[str] = set()

    def graph(self) -> Graph:
        self.pronouns = set()
        forms = (self.statement, self.joined, self.question, self.fact)
        concept, words = self.rng.choices(forms, (60, 13, 9, 18))[0]()
        return concept.graph(words[0].upper() + words[1:] + "." * (not words.endswith("?")))

    def pick(self, sort: str) -> str:
        return self.rng.choice(self.words[sort])

    def chance(self, share: float) -> bool:
        return self.rng.random() < share

    def name(self, sort: str, known: str) -> Noun:
        words = self.pick(known) if self.chance(0.4) else self.inventor.name()
        return Noun(named(sort, words), words, _gender(words))

    def noun(self, things: float = 0.15, plain: bool = False) -> Noun:
        pronoun = self.rng.choice(list(_PRONOUNS)[:6])
        if self.chance(0.1) and not plain and pronoun not in self.pronouns:
            self.pronouns.add(pronoun)
            return Noun(Concept(pronoun.lower()), pronoun, pronoun)
        if self.chance(0.17) and things < 0.5:
            return self.name("person", "names")
        word = self.pick("things" if self.chance(things) else "beings")
        if self.chance(0.2) and things < 0.5:
            word = self.rng.choice(sorted(w for w in _FEMALE | _MALE | _NEUTER if w.islower()))
        concept, words = Concept(word), word
        if self.chance(0.15):
            adjective = self.pick("adjectives")
            quality = {"mod": Concept(adjective)} if self.chance(0.7) else {"ARG1_of": Concept(f"{adjective}-01")}
            concept, words = concept.add(**quality), f"{adjective} {word}"
        if self.chance(0.06) and not plain:
            verb, other = self.pick("transitive"), self.noun(plain=True)
            if self.chance(0.5):
                concept.add(ARG0_of=Concept(f"{verb}-01").add(ARG1=other.concept))
                words += f" that {past(verb)} {other.words}"
            else:
                concept.add(ARG1_of=Concept(f"{verb}-01").add(ARG0=other.concept))
                words += f" that {other.words} {past(verb)}"
        elif self.chance(0.04) and not plain:
            owner = self.noun(0, plain=True)
            return Noun(concept.add(poss=owner.concept), f"{owner.words}'s {words}")
        return Noun(concept, f"the {words}", _gender(word))

    def action(self, subject: Noun, other: Noun | None = None) -> Clause:
        """`other` is someone already mentioned, who may be the object."""
        if self.chance(0.1):
            verb = self.pick("intransitive")
            return Clause(Concept(f"{verb}-01").add(ARG0=subject.concept), verb)
        if self.chance(0.1):
            verb, thing, receiver = self.pick("giving"), self.noun(0.7, plain=True), self.noun(0.05)
            concept = Concept(f"{verb}-01").add(ARG0=subject.concept, ARG1=thing.concept, ARG2=receiver.concept)
            return Clause(concept, verb, f"{thing.words} to {receiver.as_object}")
        verb, target = self.pick("transitive"), self.noun(0.25)
        concept, words = target.concept, target.as_object
        if other and other.pronoun and self.chance(0.6):
            concept, words = other.concept, _PRONOUNS[other.pronoun][0]
        elif subject.pronoun and self.chance(0.17):
            concept, words = subject.concept, _PRONOUNS[subject.pronoun][2]
        elif subject.pronoun and self.chance(0.15):
            thing = self.pick("things")
            concept, words = Concept(thing).add(poss=subject.concept), f"{_PRONOUNS[subject.pronoun][1]} {thing}"
        action = Concept(f"{verb}-01").add(ARG0=subject.concept, ARG1=concept)
        if other and other.pronoun and concept is not other.concept and self.chance(0.5):
            role, preposition = self.rng.choice((("accompanier", "with"), ("beneficiary", "for")))
            action.children.append((role, other.concept))
            words += f" {preposition} {_PRONOUNS[other.pronoun][0]}"
        return Clause(action, verb, words)

    def infinitive(self, subject: Noun, other: Noun | None = None) -> tuple[Concept, str]:
        action = self.action(subject, other)
        return action.concept, f"{'not ' * self.negate(action.concept, 0.2)}to {action.plain}"

    def clause(self, subject: Noun) -> Clause:
        sort = self.rng.choices(("action", "intending", "wanting", "directing", "thinking"), (55, 14, 9, 10, 12))[0]
        if sort == "action":
            return self.action(subject)
        verb = self.rng.choice(("want", "want", "expect", "need")) if sort == "wanting" else self.pick(sort)
        concept, other = Concept(f"{verb}-01").add(ARG0=subject.concept), self.noun(0.03)
        if sort == "intending":
            inner, words = self.infinitive(subject)
        elif sort == "thinking" and subject.pronoun and self.chance(0.3):
            inner, words = self.finite(subject._replace(words=subject.pronoun), self.action(subject))
        elif sort == "thinking":
            inner, words = self.finite(other, self.action(other, subject))
        else:
            inner, words = self.infinitive(other, subject)
            words = f"{other.as_object} {words}"
        if sort != "directing":
            return Clause(concept.add(ARG1=inner), verb, f"that {words}" if sort == "thinking" else words)
        roles = {"ask": ("ARG2", "ARG1"), "tell": ("ARG2", "ARG1"), "allow": (None, "ARG1")}.get(verb, ("ARG1", "ARG2"))
        concept.children += [(role, child) for role, child in zip(roles, (other.concept, inner), strict=True) if role]
        return Clause(concept, verb, words)

    def negate(self, concept: Concept, share: float) -> bool:
        if negated := self.chance(share):
            concept.children.insert(self.rng.choice((0, len(concept.children))), ("polarity", "-"))
        return negated

    def finite(self, subject: Noun, clause: Clause, simple: bool = False) -> tuple[Concept, str]:
        concept = clause.concept
        singular, in_past = subject.words not in ("I", "you", "we", "they"), self.chance(0.65)
        if self.chance(0.16) and not simple:
            label, role, *modals = self.rng.choice(_MODALS)
            outer = Concept(label, [(role, concept)])
            modal = modals[1 if self.negate(concept, 0.33) else 2 if self.negate(outer, 0.5) else 0]
            return outer, f"{subject.words} {modal.format('does' if singular else 'do')} {clause.plain}"
        if self.negate(concept, 0 if simple else 0.25):
            verb = f"{'did' if in_past else 'does' if singular else 'do'} not {clause.verb}"
        else:
            third = clause.verb + "es" if clause.verb.endswith(("s", "o")) else plural(clause.verb)
            verb = past(clause.verb) if in_past else third if singular else clause.verb
        return concept, f"{subject.words} {verb} {clause.rest}".strip()

    def statement(self) -> tuple[Concept, str]:
        subject = self.noun()
        if self.chance(0.04):
            verb = self.pick("transitive")
            concept = Concept(f"{verb}-01").add(ARG1=subject.concept)
            be = "were" if subject.words in ("you", "we", "they") else "was"
            return concept, f"{subject.words} {be} {'not ' * self.negate(concept, 0.3)}{past(verb, participle=True)}"
        clause = self.clause(subject)
        concept, words = self.finite(subject, clause)
        if self.chance(0.12):
            place = self.pick("places")
            clause.concept.children.insert(self.rng.randint(0, 3), ("location", Concept(place)))
            words += f" in the {place}"
        return concept, words

    def joined(self) -> tuple[Concept, str]:
        subject, other = self.noun(), self.noun()
        first, before = self.finite(subject, self.action(subject))
        link = self.rng.choice(("and", "and", "but", "because", "if", "when", "after", "before"))
        if self.chance(0.35) and subject.pronoun:
            other = subject._replace(words=subject.pronoun)
        second, after = self.finite(
            other, self.action(other, subject if other.concept is not subject.concept else None)
        )
        if link == "and":
            first = Concept("and").add(op1=first, op2=second)
        elif link == "but":
            first = Concept("contrast-01").add(ARG1=first, ARG2=second)
        elif link == "because" and self.chance(0.5):
            first.add(ARG1_of=Concept("cause-01").add(ARG0=second))
        elif link == "because" and other.words != subject.pronoun and not _shares(second, subject.concept):
            first = Concept("cause-01").add(ARG0=second, ARG1=first)
        elif link == "because":
            first.add(cause=second)
        elif link in ("if", "when"):
            first.children.append(("condition" if link == "if" else "time", second))
        else:
            first.add(time=Concept(link).add(op1=second))
        return first, f"{before}{',' * (link == 'but')} {link} {after}"

    def question(self) -> tuple[Concept, str]:
        subject, unknown = self.noun(plain=True), Concept("amr-unknown")
        asked = self.rng.choice(("who", "whom", "whether", "where", "when"))
        if asked == "who":
            concept, words = self.finite(asker := Noun(unknown, "who"), self.action(asker), simple=True)
            return concept, f"{words}?"
        if asked == "whom":
            verb = self.pick("transitive")
            concept = Concept(f"{verb}-01").add(ARG0=subject.concept, ARG1=unknown)
            return concept, f"{self.rng.choice(('who', 'what'))} did {subject.words} {verb}?"
        action = self.action(subject)
        action.concept.children.append(({"whether": "polarity", "where": "location", "when": "time"}[asked], unknown))
        return action.concept, f"{asked.removesuffix('whether')} did {subject.words} {action.plain}?".lstrip()

    def date(self) -> tuple[Concept, str]:
        day, month, year = str(self.rng.randint(1, 28)), self.rng.randint(1, 12), self.inventor.year()
        if self.chance(0.45):
            return Concept("date-entity").add(year=year), f"in {year}"
        if self.chance(0.25):
            return Concept("date-entity").add(month=str(month), year=year), f"in {MONTHS[month - 1]} {year}"
        return Concept("date-entity").add(day=day, month=str(month), year=year), f"on {MONTHS[month - 1]} {day}, {year}"

    def fact(self) -> tuple[Concept, str]:
        """What an encyclopaedia would say."""
        person, country = self.name("person", "names"), self.name("country", "countries")
        city, number = self.name("city", "cities"), str(self.rng.randint(13, 10 ** self.rng.randint(2, 5)))
        thing = self.name(self.rng.choice(("company", "organization", "university", "book", "museum")), "cities")
        sort = self.rng.choice(("life", "life", "made", "made", "office", "relative", "place", "amount", "count"))
        if sort == "office":
            office, body = self.pick("offices"), self.rng.choice((thing, city, country))
            concept = Concept("have-org-role-91").add(ARG0=person.concept, ARG1=body.concept, ARG2=Concept(office))
            return concept, f"{person.words} is {'a' if office == 'member' else 'the'} {office} of {body.words}"
        if sort == "relative":
            role, other = self.pick("relatives"), self.name("person", "names")
            concept = Concept("have-rel-role-91").add(ARG0=person.concept, ARG1=other.concept, ARG2=Concept(role))
            return concept, f"{person.words} is the {role} of {other.words}"
        if sort == "place":
            place = self.pick("places")
            concept = Concept(place).add(domain=thing.concept, location=country.concept)
            return concept, f"{thing.words} is {'an' if place[0] in 'aeiou' else 'a'} {place} in {country.words}"
        if sort == "amount":
            measure = self.rng.choice(list(_UNITS))
            unit, word = self.rng.choice(_UNITS[measure]), self.pick("things")
            amount = Concept(f"{measure}-quantity").add(quant=number, unit=Concept(unit))
            label = {"distance": "long-03", "mass": "weigh-01", "monetary": "cost-01"}[measure]
            said = f"is {number} {unit}s long" if measure == "distance" else f"{label[:-3]}s {number} {unit}s"
            return Concept(label).add(ARG1=Concept(word), ARG2=amount), f"the {word} {said}"
        if sort == "count":
            word, verb = self.pick(self.rng.choice(("places", "things"))), self.rng.choice(("have", "build", "sell"))
            concept = Concept(f"{verb}-01").add(ARG0=city.concept, ARG1=Concept(word).add(quant=number))
            return concept, f"{city.words} {'has' if verb == 'have' else past(verb)} {number} {plural(word)}"
        if sort == "life":
            label, said = self.rng.choice((("bear-02", "was born"), ("bear-02", "was born"), ("die-01", "died")))
            concept, words = Concept(label).add(ARG1=person.concept), f"{person.words} {said}"
        else:
            verb = self.pick("made")
            concept = Concept(f"{verb}-01").add(ARG1=thing.concept)
            words = f"{thing.words} was {past(verb, participle=True)}"
            if self.chance(0.6):
                concept.add(ARG0=person.concept)
                words = f"{person.words} {past(verb)} {thing.words}"
        if self.chance(0.6):
            concept, words = concept.add(location=city.concept), f"{words} in {city.words}"
            if self.chance(0.25):
                city.concept.add(location=country.concept)
                words += f", {country.words}"
        time, said = self.date()
        return concept.add(time=time), f"{words} {said}"


def _gender(word: str) -> str | None:
    return "she" if word in _FEMALE else "he" if word in _MALE else "it" if word in _NEUTER else None


def _shares(concept: Concept, other: Concept) -> bool:
    return any(child is other for _, child in concept.children)
