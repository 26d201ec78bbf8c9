import json

import datasets
import pytest

from hf_graph2text import Graph, Graph2TextError
from hf_graph2text.readers.objects import as_graph_list, as_graphs

TRIPLES = [("Wren Mill", "location", "Osierford, Kent"), ("Wren Mill", "height", "12.50")]


@pytest.mark.parametrize(
    "content",
    [
        'Wren Mill,location,"Osierford, Kent"\nWren Mill,height,12.50',
        (
            '\ufeffSubject, Predicate, Object\r\nWren Mill, location, "Osierford, Kent" \r\n'
            ",,\r\n\r\nWren Mill,height,12.50,\r\n"
        ),
        "sep=;\nWren Mill;location;Osierford, Kent\nWren Mill;height;12.50\n",
        "Mills of Kent;;\n;;\nOBJECT;SUBJECT;PREDICATE\nOsierford, Kent;Wren Mill;location\n12.50;Wren Mill;height\n",
        "head\trelation\ttail\rWren Mill\tlocation\tOsierford, Kent\rWren Mill\theight\t12.50\r",
        "graph_id|s|p|o\n7|Wren Mill|location|Osierford, Kent\n|Wren Mill|height|12.50\n",
    ],
)
def test_a_table_reads_however_it_was_saved(read, content):
    assert [graph.triples for graph in read("a.CSV", content)] == [TRIPLES]


def test_rows_go_together_wherever_they_stand(read):
    first, second = read("a.csv", "id,subject,predicate,object,text\n1,a,p,b,One.\n2,c,p,d,\n1,b,q,e,Two.\n")
    assert (first.id, len(first.edges), first.references, second.references) == ("1", 2, ("One.", "Two."), ())
    assert [graph.id for graph in read("b.csv", "a,p,b\nc,p,d\na,q,e\n")] == ["a", "c"]


def test_tab_separated_quotes_are_kept(read):
    assert read("a.tsv", 'a\tp\t"Red" Ida\na\tq\t"x ""y"""\n')[0].nodes == ("a", '"Red" Ida', 'x "y"')


def test_a_wide_table_skips_empty_cells(read):
    content = 'Mills\n,Name,location,height,About\n0,Wren Mill,"Osierford, Kent",12.50,A mill.\n1,Otter Mill,,3,\n'
    first, second = read("a.csv", content, subject_column="name", text_column="about")
    assert (first.triples, first.references) == (TRIPLES, ("A mill.",))
    assert second.triples == [("Otter Mill", "height", "3")]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "name,town,owner\nWren Mill,Osierford,Ida\n", "--subject-column"),
        ("a.csv", "mill,town,owner,age\nWren Mill,Osierford,Ida,3\n", "--subject-column"),
        ("a.csv", "a,p,b\na,q,Osierford, Kent\na,r,c\n", "line 2.*4 cells, 3 expected"),
        ("a.csv", 'a,p,b\na,q,"c\na,r,d\n', "line 2: a quoted cell is not closed"),
        ("a.csv", "a,p,b\na,q,\n", "line 2.*lacks"),
        ("a.csv", "a,p,Café\n".encode("cp1252"), "line 1: not UTF-8.*--encoding"),
        ("a.csv", "subject,predicate,object\n", "holds no graph"),
        ("a.jsonl", '{"triples": [["a","p","b"]]}\n{"triples": [["a"', "line 2: not valid JSON"),
        ("a.jsonl", '{"id": "x", "triples": []}', "line 1, graph x: the graph is empty"),
        ("a.jsonl", '{"facts": 1}', 'no "triples".*facts'),
        ("a.jsonl", '{"triples": [["a","p",null]]}', "empty object"),
        ("a.jsonl", '{"triples": [], "triples": []}', "given twice"),
        ("a.json", '[{"triples": [["a","p","b"]]}, {"triples": [["a","p"]]}]', "entry 2.*2 fields"),
        ("a.json", "[" * 100_000, "limit of 100"),
        ("a.jsonl", json.dumps({"triples": [["a", "p", "b" * 20_001]]}), "limit is 20,000"),
    ],
    ids=lambda value: str(value[:16]),
)
def test_what_is_ambiguous_or_broken_names_its_cause(read, name, content, message):
    with pytest.raises(Graph2TextError, match=message):
        read(name, content)


ROWS = [
    {"id": "m", "triples": [list(triple) for triple in TRIPLES], "text": "A mill."},
    {
        "gem_id": "m",
        "input": [" | ".join(triple) for triple in TRIPLES],
        "target": "A mill.",
        "references": ["A mill."],
    },
    {"gem_id": "m", "tripleset": [list(triple) for triple in TRIPLES], "target": "A mill.", "references": []},
    {
        "id": "m",
        "tripleset": [list(triple) for triple in TRIPLES],
        "annotations": {"source": ["x"], "text": ["A mill."]},
    },
    {
        "ID": "m",
        "Triples": [dict(zip(("subject", "property", "object"), t, strict=True)) for t in TRIPLES],
        "Text": ["A mill."],
    },
]


@pytest.mark.parametrize("row", ROWS)
def test_rows_of_every_shape(read, row):
    expected = [Graph.from_triples(TRIPLES, "m", "A mill.")]
    assert as_graph_list(datasets.Dataset.from_list([row])) == as_graph_list(row) == expected
    assert read("a.jsonl", json.dumps(row)) == read("a.json", json.dumps([row], indent=2)) == expected
    assert read("b.json", f"{json.dumps(row)}\n{json.dumps(row)}\n") == expected * 2


def test_json_numbers_stay_as_written(read):
    assert read("a.jsonl", '{"id": 7, "triples": [["a", "p", 1.50], ["a", "q", true]]}')[0].nodes == (
        "a",
        "1.50",
        "true",
    )


def test_one_graph_is_told_from_many():
    for inputs in (TRIPLES, iter(TRIPLES), TRIPLES[0], ["a | p | b", "a | q | c", "a | r | d"], "(a / ask)"):
        graphs, single = as_graphs(inputs)
        assert single and [type(graph) for graph in graphs] == [Graph]
    for inputs in ([TRIPLES] * 3, ["(a / ask)"] * 3, datasets.Dataset.from_list(ROWS[1:2] * 3)["input"]):
        graphs, single = as_graphs(inputs)
        assert not single and [type(graph) for graph in graphs] == [Graph] * 3
    with pytest.raises(Graph2TextError, match="use read_graphs"):
        as_graph_list("facts.ttl")


def test_both_ways_to_type_an_accent_are_one_name(read):
    [graph] = read("a.csv", "Caf\u00e9,p,b\nCafe\u0301,q,c\n")
    assert graph.nodes == ("Café", "b", "c")


def test_ids_that_differ_by_a_slip_get_a_warning(read, caplog):
    assert len(read("a.csv", "id,s,p,o\nmill,a,p,b\nMill.,a,q,c\n")) == 2
    assert "line 3: 'mill' and 'Mill.' are spelled differently" in caplog.text
