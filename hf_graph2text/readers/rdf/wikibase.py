"""Wikibase's statements as plain facts: the best rank's values, with their units, precision and qualifiers.

It follows the RDF Dump Format and the JSON format on mediawiki.org. JSON is first rewritten as that RDF.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from ...errors import excerpt
from ...language.english import plural
from ...language.wording import MONTHS
from ..input_file import InputFile
from .naming import Names
from .terms import LABEL, NO_VALUE, RDF, XSD, Fact, Literal, Statements, Term, is_blank, local_name
from .vocabulary import table

WIKIBASE, _WIKIDATA = "http://wikiba.se/ontology#", "http://www.wikidata.org/"
_TYPE = f"{RDF}type"
_CLAIM = re.compile(r"(.*/prop/)(P\d+)")
_QUALIFIER = re.compile(r"(.*/prop/)qualifier/(P\d+)")
_NO_VALUE = re.compile(r"(.*/prop/)novalue/(P\d+)")
_TIME = re.compile(r"([-+]?\d{1,16})-(\d\d)-(\d\d)T.*")
_RANKS = {"PreferredRank": 2, "NormalRank": 1, "DeprecatedRank": 0}
_MILLENNIUM, _CENTURY, _DECADE, _YEAR, _MONTH, _DAY = range(6, 12)
_JULIAN, _NO_UNIT = "Q1985786", ("Q199", "1")
_UNKNOWN = Literal("unknown")


def fold_statements(statements: Statements, names: Names) -> None:
    """Rewrite each entity's direct facts from its statement nodes, where the file has those."""
    about = statements.about
    for subject in [s for s, facts in about.items() if re.search(r"/entity/[QPL]\d+$", s)]:
        claims: dict[str, list[tuple[str, dict[str, list[Term]]]]] = defaultdict(list)
        plain: list[Fact] = []
        for predicate, value in about[subject]:
            if (claim := _CLAIM.fullmatch(predicate)) and value in about:
                claims[f"{claim[1]}direct/{claim[2]}"].append((str(value), _by_predicate(about[str(value)])))
            elif predicate == _TYPE and isinstance(value, str) and (absent := _NO_VALUE.fullmatch(value)):
                predicate, value = f"{absent[1]}direct/{absent[2]}", NO_VALUE
            elif "/prop/direct-normalized/" in predicate and isinstance(value, str):
                statements.reasons[predicate.replace("-normalized", "")] = "identifiers"
            elif "/prop/direct/" in predicate and _is_unknown(value, statements):
                value = _UNKNOWN
            plain.append((predicate, value))
        folded = {direct: list(_best(subject, direct, own, statements, names)) for direct, own in claims.items()}
        folded = {direct: values for direct, values in folded.items() if values != [None]}
        facts = [fact for fact in plain if fact[0] not in folded]
        statements.replace(subject, [(direct, v) for direct, values in folded.items() for v in values if v] + facts)


def _by_predicate(facts: list[Fact]) -> dict[str, list[Term]]:
    found: dict[str, list[Term]] = defaultdict(list)
    for predicate, value in facts:
        found[predicate].append(value)
    return found


def _best(subject: str, direct: str, claims: list, statements: Statements, names: Names) -> Iterator[Term | None]:
    """The values of the statements of the best rank. None, once, if the statement nodes give no value at all."""
    base, own = direct.split("direct/")
    ranks = [_RANKS.get(local_name(str((claim[f"{WIKIBASE}rank"] or [""])[0])), 1) for _, claim in claims]
    values = [_values(claim, base, "statement", own, statements, names) for _, claim in claims]
    if not any(values):
        yield None
    for (node, claim), rank, found in zip(claims, ranks, values, strict=True):
        for value in found[:1]:
            if not rank or rank < max(ranks):
                statements.set_aside[subject].append((direct, value, "outranked" if rank else "deprecated"))
                continue
            keys = [_QUALIFIER.fullmatch(p) for p in claim] + [_NO_VALUE.fullmatch(str(t)) for t in claim[_TYPE]]
            qualifiers = [
                (f"{base}direct/{key}", item)
                for key in dict.fromkeys(
                    match[2] for match in keys if match and (match.re is _QUALIFIER or match[2] != own)
                )
                for item in _values(claim, base, "qualifier", key, statements, names)
            ]
            line = statements.lines.get((node, f"{base}statement/{own}", (claim[f"{base}statement/{own}"] or [""])[0]))
            statements.lines.setdefault((subject, direct, value), line or 0)
            is_new = (subject, direct, value) not in statements.qualifiers
            statements.qualifiers[subject, direct, value].append(qualifiers)
            yield from [value] * is_new


def _values(
    claim: dict[str, list[Term]], base: str, role: str, own: str, statements: Statements, names: Names
) -> list[Term]:
    if f"{base}novalue/{own}" in claim[_TYPE]:
        return [NO_VALUE]
    nodes = (dict(statements.about.get(str(node), ())) for node in claim.get(f"{base}{role}/value/{own}", ()))
    full: list[Term] = [
        said for node in nodes if (said := _full_value({local_name(p): v for p, v in node.items()}, names))
    ]
    return full or [_UNKNOWN if _is_unknown(v, statements) else v for v in claim.get(f"{base}{role}/{own}", ())]


def _is_unknown(value: Term, statements: Statements) -> bool:
    return (
        isinstance(value, str) and (is_blank(value) or "/.well-known/genid/" in value) and value not in statements.about
    )


def _full_value(node: dict[str, Any], names: Names) -> Literal | None:
    text = {key: value.text if isinstance(value, Literal) else value for key, value in node.items()}
    if "quantityAmount" in text:
        amount, unit = text["quantityAmount"].lstrip("+"), text.get("quantityUnit", "1")
        if local_name(unit) in _NO_UNIT:
            return Literal(amount)
        label = names.label(unit) or table("wikidata_units").get(local_name(unit))
        return Literal(f"{amount} {unit_words(label, amount) if label else local_name(unit)}")
    if (time := _TIME.fullmatch(text.get("timeValue", ""))) and text.get("timePrecision", "").isdigit():
        year, month, day = map(int, time.groups())
        precision = int(text["timePrecision"][:2])
        # RDF has the day in the Gregorian calendar, even where it is known and shown in the Julian.
        if precision >= _DAY and local_name(text.get("timeCalendarModel", "")) == _JULIAN and "asGiven" not in text:
            year, month, day = _julian(year, month, day)
        return _time(year, month, day, precision) if month <= len(MONTHS) else None
    return None


def unit_words(unit: str, amount: str) -> str:
    """
    >>> unit_words("foot", "96"), unit_words("metre per second", "3"), unit_words("degree Celsius", "1")
    ('feet', 'metres per second', 'degree Celsius')
    """
    head, rest = re.fullmatch(r"(.*?)( per .*| Celsius| Fahrenheit| sterling| of .*|)", unit).groups()  # type: ignore[union-attr]
    if (
        amount == "1"
        or len(head) < 3
        or not head[-1].islower()
        or re.search(r"(percent|hertz|yen|yuan|horsepower|lux)$", head)
    ):
        return unit
    return (re.sub("foot$", "feet", head) if head.endswith("foot") else plural(head)) + rest


def _time(year: int, month: int, day: int, precision: int) -> Literal:
    """The year is astronomical, in which 0 is 1 BC, unless the precision is coarser than a year."""
    is_bc = year < 0 or (year == 0 and precision >= _YEAR)
    number, era = abs(year) + (is_bc and precision >= _YEAR), " BC" * is_bc
    if precision >= _DAY and month and day:
        return Literal(
            f"{MONTHS[month - 1]} {day}, {number}{era}" if is_bc or year < 1000 else f"{year}-{month:02}-{day:02}"
        )
    if precision >= _YEAR:
        return Literal(f"{MONTHS[month - 1]} {number}{era}" if precision >= _MONTH and month else f"{number}{era}")
    if precision == _DECADE:
        return Literal(f"the {number // 10 * 10}s{era}")
    if precision < _MILLENNIUM:
        return Literal(f"about {number:,}{era}")
    size, name = (100, "century") if precision == _CENTURY else (1000, "millennium")
    count = (number - 1) // size + 1
    suffix = "th" if 4 <= count % 100 <= 20 else {1: "st", 2: "nd", 3: "rd"}.get(count % 10, "th")
    return Literal(f"the {count}{suffix} {name}{era}")


def _julian(year: int, month: int, day: int) -> tuple[int, int, int]:
    """A Gregorian date in the Julian calendar, by way of its day number.

    >>> _julian(1616, 5, 3), _julian(-43, 3, 13)
    ((1616, 4, 23), (-43, 3, 15))
    """
    years, months = year + 4800 - (month < 3), (month + 9) % 12
    days = day + (153 * months + 2) // 5 + 365 * years + years // 4 - years // 100 + years // 400 + 37
    years = (4 * days + 3) // 1461
    days -= 1461 * years // 4
    months = (5 * days + 2) // 153
    return years - 4800 + months // 10, months + 3 - 12 * (months // 10), days - (153 * months + 2) // 5 + 1


def from_json(document: Any, source: InputFile) -> Statements:
    """Special:EntityData's and the API's answer, one entity, or a list of them."""
    statements = Statements()
    try:
        wrapped = isinstance(document, dict) and "entities" in document
        for entity in (
            document["entities"].values() if wrapped else document if isinstance(document, list) else [document]
        ):
            _add_entity(entity, statements)
    except (KeyError, TypeError, AttributeError, ValueError) as error:
        raise source.error(f"not Wikibase's JSON: {'it lacks ' * isinstance(error, KeyError)}{error}") from None
    # The format has no place for the labels of properties, so the commonest are built in.
    for key, label in table("wikidata_labels").items():
        statements.fallback_labels[f"{_WIKIDATA}{'prop/direct' if key[0] == 'P' else 'entity'}/{key}"] = label
    return statements


def _text(value: Any, language: Any = "") -> Literal:
    if not isinstance(value, str) or not isinstance(language, str):
        raise ValueError(f"{excerpt(value)} stands where a text and its language should")
    return Literal(value, "", language)


def _add_entity(entity: dict[str, Any], statements: Statements) -> None:
    subject, base = f"{_WIKIDATA}entity/{entity['id']}", f"{_WIKIDATA}prop/"
    for key, predicate in (("labels", LABEL), ("descriptions", "http://schema.org/description")):
        for language, text in (entity.get(key) or {}).items():
            statements.add(subject, predicate, _text(text["value"], language), line=getattr(text, "line", None))
    for language, aliases in (entity.get("aliases") or {}).items():
        for alias in aliases:
            statements.add(subject, "http://www.w3.org/2004/02/skos/core#altLabel", _text(alias["value"], language))
    for site, page in (entity.get("sitelinks") or {}).items():
        statements.set_aside[subject].append((site, _text(page["title"]), "links"))
    for own, claims in (entity.get("claims") or entity.get("statements") or {}).items():
        for number, claim in enumerate(claims):
            node = f"{_WIKIDATA}entity/statement/{entity['id']}-{own}-{number}"
            statements.add(subject, base + own, node)
            statements.add(node, f"{WIKIBASE}rank", f"{WIKIBASE}{claim.get('rank', 'normal').title()}Rank")
            snaks = [(key, snak) for key, several in (claim.get("qualifiers") or {}).items() for snak in several]
            for place, (key, snak) in enumerate([(own, claim["mainsnak"]), *snaks]):
                _add_snak(
                    node,
                    "qualifier" if place else "statement",
                    key,
                    snak,
                    f"{_WIKIDATA}value/{node[-40:]}-{place}",
                    statements,
                )


def _add_snak(node: str, role: str, own: str, snak: dict[str, Any], value_node: str, statements: Statements) -> None:
    base, value = f"{_WIKIDATA}prop/", (snak.get("datavalue") or {}).get("value")
    if snak.get("datatype") in ("external-id", "commonsMedia"):
        statements.reasons[f"{base}direct/{own}"] = "identifiers" if snak["datatype"] == "external-id" else "images"
    if snak.get("snaktype") == "novalue":
        return statements.add(node, _TYPE, f"{base}novalue/{own}")
    simple, full = _UNKNOWN if value is None else Literal(str(value)), {}
    if isinstance(value, dict) and "amount" in value:
        full = {"quantityAmount": value["amount"], "quantityUnit": value.get("unit", "1")}
    elif isinstance(value, dict) and "time" in value:
        year, rest = re.fullmatch(r"([-+]?\d+)(-.*)", value["time"]).groups()  # type: ignore[union-attr]
        # JSON has no year 0, and gives a day in its own calendar.
        year = int(year) + (int(year) < 0 and int(value["precision"]) >= _YEAR)
        full = {"timeValue": f"{year}{rest}", "timePrecision": value["precision"], "asGiven": "true"}
        simple = Literal(value["time"])
    elif isinstance(value, dict) and "latitude" in value:
        simple = Literal(f"Point({value['longitude']} {value['latitude']})", f"{XSD}wktLiteral")
    elif isinstance(value, dict) and "text" in value:
        simple = _text(value["text"], value["language"])
    elif isinstance(value, dict):
        simple = f"{_WIKIDATA}entity/{value.get('id') or 'Q' + str(value['numeric-id'])}"  # type: ignore[assignment]
    statements.add(node, f"{base}{role}/{own}", simple, line=getattr(snak, "line", None))
    for key, text in full.items():
        statements.add(value_node, WIKIBASE + key, Literal(str(text)))
    if full:
        statements.add(node, f"{base}{role}/value/{own}", value_node)
