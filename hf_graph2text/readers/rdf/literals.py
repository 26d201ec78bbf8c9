"""Typed literals as ordinary numbers, dates and words."""

import html
import re
from decimal import Decimal

from ...language.english import plural
from ...language.wording import MONTHS, node_words, split_words
from .terms import Literal, local_name

_ZONE = r"(Z|[-+]\d\d:\d\d)?"
_DATE = re.compile(rf"\+?(-?)(\d{{4,12}})(?:-(\d\d)(?:-(\d\d))?)?(?:T(\d\d:\d\d)(:\d\d)?(?:\.\d+)?)?{_ZONE}")
_NUMBER = re.compile(r"[-+]?(\d++\.?\d*+|\.\d++)([eE][-+]?\d{1,2})?")
_NUMERIC = re.compile(r"decimal|double|float|.*(?i:integer|int|long|short|byte)")
_AMOUNT = r"(?:(\d++(?:[.,]\d++)?){})?"
_DURATION = re.compile(f"(-?)P{''.join(map(_AMOUNT.format, 'YMWD'))}(?:T{''.join(map(_AMOUNT.format, 'HMS'))})?")
_POINT = re.compile(r"(?i)Point ?\((-?)([\d.]++) (-?)([\d.]++)\)")
_TAG = re.compile(
    r"(?i)</?(?:(a|b|i|u|em|strong|span|sup|sub|small|font|mark|code)|p|br|div|ul|ol|li|h[1-6]|table|t[rdh]|img|hr)(?:\s[^<>]*+)?/?>"
)
_UNITS = ("year", "month", "week", "day", "hour", "minute", "second")


def literal_words(literal: Literal) -> str:
    """A plain date stays in ISO form, which every reader gives and the wording of triples spells out.

    >>> typed = [("1.5E3", "double"), ("1996-01-01", "gYear"), ("-0044-03-15", "date"), ("PT1H30M", "duration")]
    >>> [literal_words(Literal(text, "http://www.w3.org/2001/XMLSchema#" + name)) for text, name in typed]
    ['1500', '1996', 'March 15, 45 BC', '1 hour 30 minutes']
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
    if datatype.lower().endswith("duration") and (duration := _DURATION.fullmatch(text)):
        given = [
            (_number(n.replace(",", ".")), unit) for n, unit in zip(duration.groups()[1:], _UNITS, strict=True) if n
        ]
        amounts = [pair for pair in given if pair[0] != "0"] or given[-1:]
        return "minus " * bool(duration[1]) + " ".join(f"{n} {unit}{'s' * (n != '1')}" for n, unit in amounts) or text
    if datatype == "wktLiteral" and (point := _POINT.fullmatch(text)):
        return f"{point[4]}° {'S' if point[3] else 'N'}, {point[2]}° {'W' if point[1] else 'E'}"
    if datatype in ("HTML", "XMLLiteral"):
        return " ".join(html.unescape(re.sub(r"<[^<>]*>", "", text)).split())
    if datatype and _NUMBER.fullmatch(text):
        if "dbpedia.org/datatype/" in literal.datatype:
            unit, per, rest = split_words(datatype).replace("us ", "US ").partition(" per ")
            return f"{_number(text)} {unit if _number(text) == '1' else plural(unit)}{per}{rest}"
        if _NUMERIC.fullmatch(datatype):
            return _number(text)
    return text


def without_markup(text: str) -> str:
    """Only HTML's own tags go, so that "<5 mm" and "List<int>" stay.

    >>> without_markup("<p>Oak <b>lamp</b>s &amp; shades</p><p>a<5</p>")
    'Oak lamps & shades a<5'
    """
    return " ".join(html.unescape(_TAG.sub(lambda tag: "" if tag[1] else " ", text)).split())


def _number(text: str) -> str:
    plain = f"{Decimal(text):f}"
    # The zero of 1.50 may be meant; that of 12.0 or 1.0E3 is how programs write.
    return re.sub(r"\.0*$", "", plain.rstrip("0") if "." in plain and "e" in text.lower() else plain)


def _date(date: re.Match[str], datatype: str) -> str | None:
    sign, year, month, day, time, seconds, zone = date.groups()
    # XSD 1.1 has a year 0, which is 1 BC.
    before_christ = bool(sign) or not int(year)
    era = f"{int(year) + 1} BC" if before_christ else str(int(year))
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
