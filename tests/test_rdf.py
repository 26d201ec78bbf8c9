import json
import os
import subprocess
import sys

import pytest
import rdflib

from hf_graph2text import Graph2TextError, read_graphs
from hf_graph2text.readers.objects import as_graph_list

from .support import EXAMPLES

PREFIXES = """
@prefix : <http://example.org/> . @prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> . @prefix foaf: <http://xmlns.com/foaf/0.1/> .
@prefix wd: <http://www.wikidata.org/entity/> . @prefix wdt: <http://www.wikidata.org/prop/direct/> .
"""


@pytest.fixture
def turtle(read):
    return lambda body, **options: [graph.triples for graph in read("a.ttl", PREFIXES + body, **options)]


@pytest.mark.parametrize(
    ("syntax", "name"),
    [
        ("nt", "a.nt"),
        ("xml", "a.rdf"),
        ("xml", "a.xml"),
        ("json-ld", "a.jsonld"),
        ("json-ld", "a.json"),
        ("nt", "a.txt"),
    ],
)
def test_every_syntax_gives_the_same_facts(read, syntax, name):
    (expected,) = read_graphs(EXAMPLES / "ferry.ttl")
    loaded = rdflib.Graph().parse(EXAMPLES / "ferry.ttl")
    (graph,) = read(name, loaded.serialize(format=syntax))
    assert sorted(graph.triples) == sorted(expected.triples) == sorted(as_graph_list(loaded)[0].triples)


def test_order_does_not_follow_the_hash_seed():
    files = [EXAMPLES / name for name in ("ferry.ttl", "bakery.jsonld", "book.rdf", "towns.trig")]
    words = [sys.executable, "-m", "hf_graph2text", "inspect", "--json", *files]
    assert len({subprocess.check_output(words, env={**os.environ, "PYTHONHASHSEED": seed}) for seed in "123"}) == 1


def test_named_graphs_stay_apart():
    quads, trig = (list(read_graphs(EXAMPLES / name)) for name in ("towns.nq", "towns.trig"))
    assert quads == trig
    assert [len(graph.edges) for graph in quads] == [2, 1]
    dataset = rdflib.Dataset()
    dataset.parse(EXAMPLES / "towns.trig")
    assert [graph.id for graph in as_graph_list(dataset)] == [graph.id for graph in quads]


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ('"007"', "007"),
        ('"+012"^^xsd:integer', "12"),
        ('"1.25E3"^^xsd:double', "1250"),
        ("1.50", "1.50"),
        ('"1"^^xsd:boolean', "true"),
        ('"1996+02:00"^^xsd:gYear', "1996"),
        ('"1996-05"^^xsd:gYearMonth', "May 1996"),
        ('"1996-05-02T00:00:00Z"^^xsd:dateTime', "1996-05-02"),
        ('"1996-05-02T14:30:00Z"^^xsd:dateTime', "May 2, 1996 at 14:30 UTC"),
        ('"1996-02-31"^^xsd:date', "1996-02-31"),
        ('"98.0"^^<http://dbpedia.org/datatype/kilogram>', "98 kilograms"),
        ('"colour"@en-GB', "colour"),
        (":S%C3%A3o_Paulo", "São Paulo"),
        ("<mailto:ida@example.org>", "ida@example.org"),
        ("<https://example.com/>", "https://example.com/"),
        ("<relative_name>", "relative name"),
    ],
)
def test_values_become_ordinary_words(turtle, written, said):
    assert turtle(f":a :theValue {written} .") == [[("a", "the value", said)]]


def test_names_come_from_labels_in_the_chosen_language(turtle):
    body = ':a :p1 :b ; foaf:homepage :home . :b rdfs:label "Londres"@fr, "London"@en . :p1 rdfs:label "lives in" .'
    assert turtle(body) == [[("a", "lives in", "London"), ("a", "homepage", "http://example.org/home")]]
    assert turtle(body, language="fr")[0][0] == ("a", "lives in", "Londres")


def test_blank_nodes_keep_their_facts_together(turtle):
    body = ':a :job [ :title "cook" ; :start 1990 ], [ :title "pilot" ] ; :pet [ a :Dog ] ; :x [] ; :y () .'
    assert turtle(body) == [
        [
            ("a", "first job title", "cook"),
            ("a", "first job start", "1990"),
            ("a", "second job title", "pilot"),
            ("a", "pet", "a dog"),
        ]
    ]
    assert turtle("_:x :next _:y . _:y :next _:x ; :size 3 .") == [[("the thing", "next size", "3")]]


def test_the_most_telling_type_is_kept(turtle):
    assert turtle(":a a :Agent, :Person, :ChessPlayer, :Athlete .") == [[("a", "is a", "chess player")]]
    assert turtle(":a a :Boat, :Ketch . :Ketch rdfs:subClassOf :Boat .")[0] == [("a", "is a", "ketch")]


def test_bookkeeping_can_be_changed(turtle):
    body = ':a :size 3 ; :colour "red" ; rdfs:comment "Long." .'
    assert [p for _, p, _ in turtle(body, keep="rdfs:comment", drop="col*")[0]] == ["size", "comment"]
    assert len(turtle(body, keep="all")[0]) == len(turtle(body, keep="long-texts")[0]) == 3
    with pytest.raises(Graph2TextError, match=r"no fact is left.*--keep"):
        turtle(':a rdfs:comment "Long." .')


def test_a_predicate_can_hold_the_references(read):
    (graph,) = read("a.ttl", PREFIXES + ':a :size 3 ; rdfs:comment "It is 3."@en, "Drei."@de .', text_column="comment")
    assert graph.references == ("It is 3.",)


def test_opaque_ids_warn_once_and_labels_name_them(turtle, tmp_path, caplog):
    body = "wd:Q1 wdt:P19 wd:Q2 ; wdt:P99 5 . wd:Q3 wdt:P19 wd:Q2 ."
    assert len(turtle(body)) == 2
    (warning,) = caplog.messages
    assert "Q1, P19" in warning and "--labels" in warning
    (tmp_path / "l.tsv").write_text(
        "Q1\tIda\nwd:P19\tplace of birth\n<http://www.wikidata.org/entity/Q2>\tOslo, Norway\n"
    )
    (tmp_path / "l.ttl").write_text(
        PREFIXES + 'wd:Q1 rdfs:label "Ida" . wd:P19 rdfs:label "place of birth" . wd:Q2 rdfs:label "Oslo, Norway"@en .'
    )
    for name in ("l.tsv", "l.ttl"):
        assert turtle(body, labels=tmp_path / name) == [[("Ida", "place of birth", "Oslo, Norway")]]
    assert "left out" in caplog.messages[-1]


@pytest.mark.parametrize("subject", ["http://example.org/b", "ex:b", "b", "big town"])
def test_one_subject_comes_with_what_points_at_it(turtle, subject):
    body = ':a :home :b ; :age 3 . :b :size 9 ; rdfs:label "Big Town" .'
    assert turtle(body, subject=subject) == [[("Big Town", "size", "9"), ("a", "home", "Big Town")]]
    with pytest.raises(Graph2TextError, match="no fact is about 'c'"):
        turtle(body, subject="c")


REMOTE = "https://context.invalid/c.jsonld"


@pytest.mark.parametrize(
    "document",
    [
        {"@context": REMOTE},
        {"@context": ["https://schema.org", REMOTE]},
        {"@context": {"@import": REMOTE}},
        {"@context": {"a": {"@id": "http://example.org/a", "@context": REMOTE}}},
        [{"@id": "x", "a": [{"@context": REMOTE}]}],
    ],
)
def test_remote_contexts_are_refused_by_name(read, document):
    with pytest.raises(Graph2TextError, match=REMOTE):
        read("a.jsonld", json.dumps(document))


def test_json_ld_keys_outside_the_context_are_not_dropped(read):
    document = {"@context": {"size": "http://example.org/size"}, "@graph": [{"@id": "Elder Pier", "size": 3, "age": 9}]}
    assert read("a.jsonld", json.dumps(document))[0].triples == [
        ("Elder Pier", "size", "3"),
        ("Elder Pier", "age", "9"),
    ]


def entity_file(declarations):
    root = '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:e="http://example.org/">'
    return f'<!DOCTYPE r [{declarations}]>{root}<e:A rdf:about="a"><e:p>&e9;</e:p></e:A></rdf:RDF>'


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.nt", "<a:a> <a:b> <a:c> .\n\n<a:a> <a:b> .\n", "line 3.*an object is expected"),
        ("a.ttl", PREFIXES + ":a :b :c .\n:a :b nope:c .\n:a :b :d .", "line 6.*nope"),
        ("a.ttl", PREFIXES + ":a :b", "line 5"),
        ("a.ttl", PREFIXES + ":a :b " + "[ :b " * 5000 + "1" + "]" * 5000 + ".", "limit of 100"),
        ("a.nt", "".join(f"_:n{i} <a:p> _:n{i + 1} .\n" for i in range(500)), "limit of 100"),
        ("a.nt", "".join(f"_:n{i} <a:{p}> _:n{i + 1} .\n" for i in range(60) for p in "pq"), "limit of 200,000"),
        ("a.jsonld", '{"a":' * 5000 + "1" + "}" * 5000, "limit of 100"),
        (
            "a.rdf",
            entity_file('<!ENTITY e0 "ha">' + "".join(f'<!ENTITY e{i + 1} "{f"&e{i};" * 10}">' for i in range(9))),
            "expands past the limit",
        ),
        ("a.rdf", entity_file('<!ENTITY e9 SYSTEM "beside.txt">'), "no other file is read"),
    ],
    ids=lambda value: value[:16],
)
def test_bad_rdf_names_its_cause(read, name, content, message):
    with pytest.raises(Graph2TextError, match=message):
        read(name, content)


def test_a_surname_is_a_fact_only_if_the_name_lacks_it(turtle):
    graphs = turtle(':ida foaf:name "Ida Fenwright"; foaf:givenName "Ida"; foaf:surname "Fen" .')
    assert graphs == [[("Ida Fenwright", "surname", "Fen")]]
