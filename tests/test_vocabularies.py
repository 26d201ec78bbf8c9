"""Wikidata, schema.org, SKOS, OWL and SPARQL results."""

import datetime
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hf_graph2text import read_graphs
from hf_graph2text.readers.rdf.wikibase import _julian

from .support import CASES
from .test_rdf import PREFIXES


def said(graphs):
    return [" | ".join(triple[1:]) for graph in graphs for triple in graph.triples]


@pytest.mark.parametrize(
    ("case", "facts"),
    [
        ("rdf12", ["date of death | August 19, 63 BC", "date of death | June 12, 1 BC"]),
        ("rdf13", ["is a | recipe", "author | Renée Fenwright", "is a | person"]),
        ("rdf14", ["is a | book", "weight | 450 grams", "audience suggested age | at least 9 years"]),
        ("rdf15", ["is a | product", "price | 55.00 euros", "availability | out of stock", "weight | 2 kilograms"]),
        ("rdf17", ["owned by | Norvik", "as owned by, end time | 1999-06-30", "height | 96 feet", "inception | 1890"]),
        ("rdf22", ["father | John Smith (2)", "born | 1950", "born | 1920"]),
        ("tab03", ['nickname | the "third" wheel', "location | Port Elder"]),
    ],
)
def test_cases(case, facts):
    assert said(read_graphs(CASES.glob(f"{case}*"))) == facts


def test_a_review_and_a_thesaurus_term():
    assert "rating | 1 out of 5" in said(read_graphs(CASES / "rdf16_review.jsonld"))
    assert said(read_graphs(CASES / "rdf18_skos.ttl"))[:3] == [
        "also known as | canines",
        "broader | mammals",
        "narrower | spaniels",
    ]


def snak(value, **rest):
    return {"snaktype": value if value in ("novalue", "somevalue") else "value", **rest} | (
        {} if value in ("novalue", "somevalue") else {"datavalue": {"value": value}}
    )


def time(text, precision):
    return snak({"time": f"{text}T00:00:00Z", "precision": precision})


@pytest.mark.parametrize(
    ("claims", "facts"),
    [
        ({"P570": [{"mainsnak": time("-0063-08-19", 11)}]}, ["date of death | August 19, 63 BC"]),
        ({"P571": [{"mainsnak": time("+1890-00-00", 9)}]}, ["inception | 1890"]),
        ({"P571": [{"mainsnak": time("+1890-05-01", 10)}]}, ["inception | May 1890"]),
        ({"P571": [{"mainsnak": time("+1895-00-00", 8)}]}, ["inception | the 1890s"]),
        ({"P571": [{"mainsnak": time("+1900-00-00", 7)}]}, ["inception | the 19th century"]),
        ({"P571": [{"mainsnak": time("-0500-00-00", 7)}]}, ["inception | the 5th century BC"]),
        (
            {"P40": [{"mainsnak": snak("novalue")}], "P22": [{"mainsnak": snak("somevalue")}]},
            ["has child | no", "father | unknown"],
        ),
        (
            {"P2048": [{"mainsnak": snak({"amount": "+1.96", "unit": "http://www.wikidata.org/entity/Q11573"})}]},
            ["height | 1.96 metres"],
        ),
        (
            {"P214": [{"mainsnak": snak("113", datatype="external-id")}], "P31": [{"mainsnak": snak({"id": "Q5"})}]},
            ["is a | human"],
        ),
        (
            {
                "P1082": [
                    {"mainsnak": snak({"amount": f"+{n}"}), "rank": rank}
                    for n, rank in enumerate(("normal", "preferred", "deprecated"))
                ]
            },
            ["population | 1"],
        ),
        (
            {
                "P108": [
                    {"mainsnak": snak("Norvik"), "qualifiers": {"P580": [time(f"+{y}-00-00", 9)]}} for y in (1990, 2001)
                ]
            },
            [
                "employer | Norvik",
                "as employer, start time | 1990",
                "employer | Norvik",
                "as employer, start time | 2001",
            ],
        ),
    ],
)
def test_wikidatas_json(read, claims, facts):
    item = {"id": "Q9", "type": "item", "labels": {"en": {"value": "Ida"}, "fr": {"value": "Ide"}}, "claims": claims}
    mentioned = {"id": "Q8", "type": "item", "descriptions": {"en": {"value": "a firm"}}}
    graphs = read("a.json", json.dumps({"entities": {"Q9": item, "Q8": mentioned}}))
    assert said(graphs) == facts and graphs[0].nodes[0] == "Ida"


@given(st.dates(datetime.date(1900, 3, 15), datetime.date(2099, 12, 31)))
def test_the_julian_calendar_is_thirteen_days_behind_in_these_centuries(day):
    assert datetime.date(*_julian(day.year, day.month, day.day)) == day - datetime.timedelta(13)


HOURS = {"dayOfWeek": ["Monday", "https://schema.org/Tuesday", "Wednesday"], "opens": "08:00:00", "closes": "18:00"}
OFFERS = [{"price": n, "priceCurrency": "USD", "seller": {"name": name}} for n, name in ((4, "Ash"), (5, "Elm"))]


@pytest.mark.parametrize(
    ("content", "facts"),
    [
        (
            {"address": {"@type": "PostalAddress", "addressLocality": "Oslo", "streetAddress": "1 Quay"}},
            ["address | 1 Quay, Oslo"],
        ),
        ({"openingHoursSpecification": HOURS}, ["opening hours | Monday to Wednesday 08:00 to 18:00"]),
        ({"openingHours": "Mo-Fr 08:00-18:00"}, ["opening hours | Monday to Friday 08:00 to 18:00"]),
        ({"aggregateRating": {"ratingValue": 4, "reviewCount": 9}}, ["average rating | 4", "number of reviews | 9"]),
        (
            {"offers": OFFERS},
            ["price | 4 US dollars", "as price, seller | Ash", "price | 5 US dollars", "as price, seller | Elm"],
        ),
        ({"additionalProperty": {"name": "Bulb", "value": 4, "unitCode": "WTT"}}, ["bulb | 4 watts"]),
        (
            {"cookTime": "PT1.5H", "timeRequired": "P2W", "sku": "PT10S"},
            ["cook time | 1.5 hours", "time required | 2 weeks", "SKU | PT10S"],
        ),
        (
            {"description": "<p>Oak &amp; <b>ash</b>, <5 kg</p>", "version": "2.1"},
            ["description | Oak & ash, <5 kg", "version | 2.1"],
        ),
    ],
)
def test_schema_org_in_a_page(read, content, facts):
    document = {"@context": ["https://schema.org", {"@version": 1.1}], "name": "Alder", **content}
    assert said(read("a.html", f'<html><script type="application/ld+json">{json.dumps(document)}</script>')) == facts


@pytest.mark.parametrize("drop", ["offers", "price"])
def test_what_is_dropped_does_not_come_back_in_a_folded_fact(drop):
    assert not any("55" in fact for fact in said(read_graphs(CASES / "rdf15_offer.jsonld", drop=drop)))


def test_an_owl_restriction_is_reported(read):
    owl = "http://www.w3.org/2002/07/owl#"
    [graph] = read(
        "a.ttl", f"{PREFIXES} :Pie rdfs:subClassOf :Food, [ <{owl}onProperty> :base ; <{owl}someValuesFrom> :Crust ] ."
    )
    assert said([graph]) == ["sub class of | Food"] and any(item[2].endswith("Crust") for item in graph.left_out)


def test_sparql_results_read_the_same_in_three_forms(read):
    names, row = (
        ["item", "itemLabel", "town", "townLabel", "height"],
        ["http://e.org/Q1", "Mill", "http://e.org/Q2", "Oslo", "9"],
    )
    terms = {n: {"type": "uri" if "/" in v else "literal", "value": v} for n, v in zip(names, row, strict=True)}
    forms = {
        "a.json": json.dumps({"head": {"vars": names}, "results": {"bindings": [terms]}}),
        "a.csv": f"{','.join(names)}\n{','.join(row)}\n",
        "a.tsv": "\t".join(f"?{n}" for n in names)
        + "\n"
        + "\t".join(f"<{v}>" if "/" in v else f'"{v}"@en' for v in row),
    }
    for name, content in forms.items():
        assert [graph.triples for graph in read(name, content)] == [[("Mill", "town", "Oslo"), ("Mill", "height", "9")]]


def test_each_fact_of_turtle_has_its_line(read):
    [graph] = read("a.ttl", '@prefix : <a:> .\n:a :p "x\\ny" ;\n  :q [\n :r 1 ] ,\n\n 2 .')
    assert dict(zip(graph.nodes[1:], graph.lines, strict=True)) == {"x y": 2, "1": 4, "2": 6}
