"""schema.org's small structures as plain facts of their thing: quantities, offers, ratings, addresses and hours."""

import html
import re
from collections.abc import Callable

from ...language.english import enumeration
from ..input_file import Options
from .literals import literal_words, without_markup
from .naming import Names
from .terms import RDF, Fact, Literal, Statements, Term, is_blank, local_name
from .vocabulary import table
from .wikibase import unit_words

SCHEMA = re.compile(r"https?://schema\.org/")
_OWN = "http://schema.org/"
_DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_ADDRESS = ("streetAddress", "postOfficeBoxNumber", "addressLocality", "addressRegion", "postalCode", "addressCountry")
_OF_AN_OFFER = {"lowPrice": "lowestPrice", "highPrice": "highestPrice", "offerCount": "numberOfOffers"}
_OF_AN_OFFER |= {"price": "price", "priceSpecification": "price", "itemCondition": "condition"}
_COUNTS = {"reviewCount": "numberOfReviews", "ratingCount": "numberOfRatings"}
_MOST_LEVELS = 4


def fold_structures(statements: Statements, names: Names, options: Options) -> None:
    about = statements.about
    subjects = [subject for subject, facts in about.items() if any(SCHEMA.match(predicate) for predicate, _ in facts)]
    for subject in subjects:
        cleaned = [(predicate, _cleaned(predicate, value)) for predicate, value in about[subject]]
        for old, new in zip(about[subject], cleaned, strict=True):
            statements.lines.setdefault((subject, *new), statements.lines.get((subject, *old), 0))
        statements.replace(subject, cleaned)
    folder = _Folder(statements, names, options)
    folded = {subject: folder.facts_of(subject, 0) for subject in subjects}
    still_needed = {value for facts in (about | folded).values() for _, value in facts}
    for subject, facts in folded.items():
        statements.replace(subject, [] if subject in folder.absorbed and subject not in still_needed else facts)


def _cleaned(predicate: str, value: Term) -> Term:
    if not isinstance(value, Literal) or not SCHEMA.match(predicate) or value.text.startswith(("http://", "https://")):
        return value
    key, text = local_name(predicate), value.text
    if key == "openingHours":
        text = re.sub(r"\b(Mo|Tu|We|Th|Fr|Sa|Su)\b", lambda day: next(d for d in _DAYS if d.startswith(day[0])), text)
        return value._replace(text=re.sub(r",(?=\S)", ", ", re.sub(r"(?<=[y\d]) ?- ?(?=[A-Z\d])", " to ", text)))
    # Markup that was escaped for the page comes out as tags.
    return value._replace(text=without_markup(html.unescape(text))) if re.search("[&<]", text) else value


class _Node:
    """A structure's values by key. What is taken from it is said, and the `rest` is still to be."""

    def __init__(self, facts: list[Fact], names: Names) -> None:
        self.rest, self._names = [fact for fact in facts if fact[0] != f"{RDF}type"], names
        self.keys = {local_name(predicate) for predicate, _ in self.rest}
        self.types = {local_name(str(value)) for predicate, value in facts if predicate == f"{RDF}type"}

    def take_all(self, key: str) -> list[str]:
        taken = [
            value
            for p, value in self.rest
            if local_name(p) == key and (not is_blank(value) or self._names.label(value))
        ]
        self.rest = [fact for fact in self.rest if local_name(fact[0]) != key or fact[1] not in taken]
        return [literal_words(value) if isinstance(value, Literal) else self._names.thing(value) for value in taken]

    def take(self, *keys: str) -> str:
        """The first of these keys that has a value. The others say the same, and are taken too."""
        return next((enumeration(values) for values in list(map(self.take_all, keys)) if values), "")


class _Folder:
    def __init__(self, statements: Statements, names: Names, options: Options) -> None:
        self.statements, self.names, self.options = statements, names, options
        self.absorbed: set[str] = set()
        self._done: dict[str, list[Fact]] = {}

    def facts_of(self, subject: str, level: int) -> list[Fact]:
        facts = self.statements.about.get(subject, [])
        if subject not in self._done and level < _MOST_LEVELS:
            several = sum(local_name(predicate) == "offers" for predicate, _ in facts) > 1
            self._done[subject] = [new for fact in facts for new in self._folded(subject, *fact, several, level)]
        return self._done.get(subject, facts)

    def _folded(self, subject: str, predicate: str, value: Term, has_offers: bool, level: int) -> list[Fact]:
        if not SCHEMA.match(predicate) or value not in self.statements.about or self.options.chooser.drops(predicate):
            return [(predicate, value)]
        # What is dropped must not come back as part of another fact.
        own = self.facts_of(str(value), level + 1)
        dropped = [fact for fact in own if self.options.chooser.drops(fact[0])]
        node = _Node([fact for fact in own if fact not in dropped], self.names)
        fold = _fold_of(local_name(predicate), node)
        if not fold or not (facts := fold(predicate, node)):
            return [(predicate, value)]
        self.absorbed.add(str(value))
        self.statements.set_aside[subject] += [(*fact, "dropped") for fact in dropped]
        line = self.statements.lines.get((subject, predicate, value), 0)
        if fold is _offer and has_offers:
            is_new = (subject, *facts[0]) not in self.statements.qualifiers
            self.statements.qualifiers[subject, *facts[0]].append(facts[1:] + node.rest)
            facts = facts[:is_new]
        elif node.rest:
            rest = f"_:{value.removeprefix('_:')}-rest"  # type: ignore[union-attr]
            # With its name, the rest would be a thing of its own.
            self.statements.replace(
                rest, [(f"{_OWN}called" if local_name(p) == "name" else p, v) for p, v in node.rest]
            )
            facts.append((f"{_OWN}offer" if fold is _offer else predicate, rest))
        for fact in facts:
            self.statements.lines.setdefault((subject, *fact), line)
        return facts


def _fold_of(key: str, node: _Node) -> Callable[[str, _Node], list[Fact]] | None:
    if key == "offers":
        return _offer
    if "ratingValue" in node.keys:
        return _rating
    if node.keys & set(_ADDRESS) and key != "addressCountry" and (key == "address" or "PostalAddress" in node.types):
        return _address
    if node.keys & {"opens", "closes"}:
        return _hours
    if node.keys >= {"latitude", "longitude"} and key == "geo":
        return _coordinates
    return _quantity if node.keys & {"value", "minValue", "maxValue"} or key == "priceSpecification" else None


def _with_unit(amount: str, unit: str) -> str:
    known = table("units").get(unit)
    return f"{amount} {unit_words(known, amount) if known else unit}".strip()


def _quantity(predicate: str, node: _Node) -> list[Fact]:
    name = node.take("name") if local_name(predicate) == "additionalProperty" else ""
    unit = (
        node.take("unitText", "unitCode", "currency", "priceCurrency")
        if "priceCurrency" not in node.keys
        else node.take("priceCurrency")
    )
    if "currency" in node.keys and node.keys & {"unitText", "unitCode"}:
        return []
    exact, low, high = node.take("value", "price"), node.take("minValue", "minPrice"), node.take("maxValue", "maxPrice")
    bounds = f"{low} to {high}" if low and high else f"at least {low}" if low else f"at most {high}" if high else ""
    per = node.take("unitText", "unitCode") if "priceCurrency" in node.keys else ""
    amounts = [
        _with_unit(amount, unit) + f" per {table('units').get(per, per)}" * bool(per)
        for amount in (exact, bounds)
        if amount
    ]
    return [(_OWN + name.replace("/", "%2F") if name else predicate, Literal(amount)) for amount in amounts]


def _offer(predicate: str, node: _Node) -> list[Fact]:
    currency, facts = node.take("priceCurrency") if node.keys & {"price", "lowPrice", "highPrice"} else "", list[Fact]()
    for key, own in _OF_AN_OFFER.items():
        for said in node.take_all(key):
            is_money = key in ("price", "lowPrice", "highPrice")
            said = re.sub(r"^(https?://schema\.org/)?(\w+?) ?Condition$", lambda found: found[2].lower(), said)
            facts.append((_OWN + own, Literal(_with_unit(said, currency) if is_money else said)))
    for fact in [fact for fact in node.rest if local_name(fact[0]) in ("availability", "seller", "priceValidUntil")]:
        node.rest.remove(fact)
        is_term = local_name(fact[0]) == "availability" and isinstance(fact[1], Literal) and fact[1].text.isalpha()
        facts.append((fact[0], Literal(_OWN + fact[1].text)) if is_term else fact)  # type: ignore[union-attr]
    return sorted(facts, key=lambda fact: "price" not in local_name(fact[0]).lower()[-5:])


def _rating(predicate: str, node: _Node) -> list[Fact]:
    value, best, worst = node.take("ratingValue"), node.take("bestRating"), node.take("worstRating")
    scale = (
        f" on a scale from {worst} to {best}"
        if best and worst not in ("", "0", "1")
        else f" out of {best}" * bool(best)
    )
    own = {"aggregateRating": f"{_OWN}averageRating", "reviewRating": f"{_OWN}rating"}.get(local_name(predicate))
    counts = [(_OWN + name, Literal(count)) for key, name in _COUNTS.items() if (count := node.take(key))]
    return [(own or predicate, Literal(value + scale)), *counts] if value else []


def _address(predicate: str, node: _Node) -> list[Fact]:
    parts = [part for part in map(node.take, _ADDRESS) if part]
    return [(predicate, Literal(", ".join(parts)))] if parts else []


def _coordinates(predicate: str, node: _Node) -> list[Fact]:
    return [(_OWN + key, Literal(node.take(key))) for key in ("latitude", "longitude")]


def _hours(predicate: str, node: _Node) -> list[Fact]:
    days = [local_name(day) for day in node.take_all("dayOfWeek")]
    opens, closes = (re.sub(r"^(\d\d:\d\d):00", r"\1", node.take(key)) for key in ("opens", "closes"))
    is_run = len(days) > 2 and " ".join(days) in " ".join(_DAYS)
    when = f"{days[0]} to {days[-1]}" if is_run else enumeration(days) if days else ""
    limits = [
        f"{word} {day}" for word, key in (("from", "validFrom"), ("until", "validThrough")) if (day := node.take(key))
    ]
    hours = (
        "closed"
        if opens == closes == "00:00"
        else f"{opens} to {closes}"
        if opens and closes
        else f"from {opens}"
        if opens
        else f"until {closes}"
    )
    own = predicate.removesuffix("Specification")
    return [(own, Literal(" ".join(filter(None, [when, hours, *limits]))))]
