"""Typed literals as ordinary numbers, dates and words."""

import html
import re
from decimal import Decimal

from ...language.english import plural
from ...language.wording import MONTHS, node_words, split_words
from .terms import Literal, local_name

_ZONE = r"(Z|[-+]\d\d:\d\d)?"
_DATE = re.compile(rf"(-?)(\d{{4,12}})(?:-(\d\d)(?:-(\d\d))?)?(?:T(\d\d:\d\d)(:\d\d)?(?:\.\d+)?)?{_ZONE}")
_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d{1,2})?")
_NUMERIC = re.compile(r"decimal|double|float|.*(?i:integer|int|long|short|byte)")
_DURATION = re.compile(r"P(?:(\d+)Y)?(?:(\d+)M)?(?:(\d+)W)?(?:(\d+)D)?(?:T(?:(\d+)H)?(?:(\d+)M)?(?:([\d.]+)S)?)?")
_UNITS = ("year", "month", "week", "day", "hour", "minute", "second")


def literal_words(literal: Literal) -> str:
    """A plain date stays in ISO form, which every reader gives and the wording of triples spells out.

    >>> typed = [("1.5E3", "double"), ("1996-01-01", "gYear"), ("-0044-03-15", "date"), ("PT1H30M", "duration")]
    >>> [literal_words(Literal(text, "http://www.w3.org/2001/XMLSchema#" + name)) for text, name in typed]
    ['1500', '1996', 'March 15, 44 BC', '1 hour 30 minutes']
    """
    text = " ".join(literal.text.split())
    datatype = local_name(literal.datatype) if literal.datatype else ""
    date = _DATE.fullmatch(text)
    if date and (datatype in ("date", "dateTime", "dateTimeStamp", "gYear", "gYearMonth", "Date") or date[5]):
        return _date(date, datatype) or text
    if datatype == "gMonthDay" and (day := re.fullmatch(rf"--(0[1-9]|1[0-2])-(\d\d){_ZONE}", text)):
        return f"{MONTHS[int(day[1]) - 1]} {int(day[2])}"
    if datatype == "boolean":
        return {"1": "true", "0": "false"}.get(text, text.lower())
    if (datatype.lower().endswith("duration") or text.startswith("PT")) and (duration := _DURATION.fullmatch(text)):
        amounts = [(n.lstrip("0"), unit) for n, unit in zip(duration.groups(""), _UNITS, strict=True) if n.strip("0.")]
        return " ".join(f"{amount} {unit}{'s' * (amount != '1')}" for amount, unit in amounts) or text
    if datatype in ("HTML", "XMLLiteral"):
        return " ".join(html.unescape(re.sub(r"<[^<>]*>", "", text)).split())
    if datatype and _NUMBER.fullmatch(text):
        if "dbpedia.org/datatype/" in literal.datatype:
            unit, per, rest = split_words(datatype).replace("us ", "US ").partition(" per ")
            return f"{_number(text)} {unit if _number(text) == '1' else plural(unit)}{per}{rest}"
        if _NUMERIC.fullmatch(datatype):
            return _number(text)
    return text


def _number(text: str) -> str:
    plain = f"{Decimal(text):f}"
    # The zero of 1.50 may be meant; that of 12.0 or 1.0E3 is how programs write.
    return re.sub(r"\.0*$", "", plain.rstrip("0") if "." in plain and "e" in text.lower() else plain)


def _date(date: re.Match[str], datatype: str) -> str | None:
    before_christ, year, month, day, time, seconds, zone = date.groups()
    era = f"{int(year)} BC" if before_christ else str(int(year))
    if datatype == "gYear" or month in (None, "00"):
        return era
    if int(month) > 12:
        return None
    if datatype == "gYearMonth" or day in (None, "00"):
        return f"{MONTHS[int(month) - 1]} {era}"
    whole = f"{MONTHS[int(month) - 1]} {int(day)}, {era}" if before_christ else f"{year}-{month}-{day}"
    clock = (time or "00:00") + (seconds if seconds not in (None, ":00") else "")
    if clock == "00:00":
        return whole
    return f"{node_words(whole)} at {clock}" + (" UTC" if zone in ("Z", "+00:00") else f" UTC{zone}" if zone else "")
