"""Edge lists, typed tables, records and property graphs, as users have them."""

import datetime
import json
import sys
from functools import reduce
from operator import getitem

import datasets
import networkx
import openpyxl
import pandas
import pytest
from transformers.pipelines.pt_utils import KeyDataset

from hf_graph2text import Graph2TextError, read_graphs
from hf_graph2text.readers.objects import as_graphs

from .support import CASES, EXAMPLES

EDGES = [("Ida Fenn", "WORKED_AT", "Norvik"), ("Norvik", "LOCATED_IN", "Oslo")]
LAMPS = pandas.DataFrame({"sku": ["A1", "B2"], "name": ["Alder", "Birch"], "stock": [12, None], "lit": [True, False]})
LAMP_FACTS = [("Alder", "stock", "12"), ("Alder", "lit", "true"), ("Birch", "lit", "false")]


def facts(graphs):
    return [triple for graph in graphs for triple in graph.triples]


def of(inputs, **options):
    return list(as_graphs(inputs, **options)[0])


@pytest.mark.parametrize(
    "header",
    ["source,target,type", ":START_ID,:END_ID,:TYPE", "From,To,Relationship", "src,dst,edge_type", "node1,node2,label"],
)
def test_an_edge_list_has_any_usual_header(read, header):
    graphs = read("a.csv", f"{header}\n" + "".join(f"{s},{o},{p}\n" for s, p, o in EDGES))
    assert facts(graphs) == EDGES and [graph.lines for graph in graphs] == [(2,), (3,)]


@pytest.mark.parametrize("header", ["wer,wen,wie", "Actor,Firm,Deed", "person,company,kind", "a,b,c"])
def test_an_unknown_header_is_never_a_fact(read, header):
    content = f"{header}\n" + "".join(f"{s},{o},{p}\n" for s, p, o in EDGES)
    with pytest.raises(Graph2TextError, match="--columns"):
        read("a.csv", content)
    subject, value, predicate = header.split(",")
    assert facts(read("a.csv", content, columns=f"{subject},{predicate},{value}")) == EDGES
    assert facts(read("a.csv", content.partition("\n")[2], columns=[1, 3, 2])) == EDGES


def test_neo4j_files_are_joined_by_their_ids(read, tmp_path):
    (tmp_path / "p.csv").write_text("id:ID(Person),name,:LABEL\n1,Ida Fenn,Person\n2,Ida Fenn,Person\n")
    (tmp_path / "f.csv").write_text(":ID(Firm),name\n1,Norvik\n")
    labels = [tmp_path / "p.csv", tmp_path / "f.csv"]
    content = ":START_ID(Person),:END_ID(Firm),:TYPE,since:int\n1,1,WORKED_AT,2019\n"
    assert facts(read("e.csv", content, labels=labels)) == [EDGES[0], ("Norvik", "as WORKED_AT, since", "2019")]
    assert facts(read("e.csv", "source,target,type\n1,2,KNOWS\n", labels=labels[0])) == [
        ("Ida Fenn", "KNOWS", "Ida Fenn (2)")
    ]


def test_a_marker_is_left_out_and_reported_unless_it_is_quoted(read):
    alder, birch = read_graphs(CASES / "tab04_booleans.csv", subject_column="name")
    assert (
        len(alder.edges) == 4
        and not birch.edges
        and [item[2] for item in birch.left_out] == ["N/A", "NULL", "NaN", "-"]
    )
    content = 'name,code,other,element\nNA,"NA",NA,Na\n'
    assert facts(read("a.csv", content, subject_column="name")) == [("NA", "code", "NA"), ("NA", "element", "Na")]
    assert len(facts(read("a.csv", content, subject_column="name", keep="missing values"))) == 3


def test_a_stray_quote_never_merges_rows():
    with pytest.raises(Graph2TextError, match="line 1: a quote"):
        list(read_graphs(CASES / "tab02_stray_quote.tsv"))


@pytest.mark.parametrize("form", ["frame", "dataset", "a.parquet", "a.xlsx", "a.json", "a.jsonl"])
def test_a_wide_table_reads_the_same_in_every_form(tmp_path, form):
    options, file = {"subject_column": "name", "id_column": "sku"}, tmp_path / form
    if form in ("frame", "dataset"):
        graphs = of(LAMPS if form == "frame" else datasets.Dataset.from_pandas(LAMPS), **options)
    else:
        LAMPS.to_parquet(tmp_path / "a.parquet"), LAMPS.to_excel(tmp_path / "a.xlsx", index=False)
        LAMPS.convert_dtypes().to_json(tmp_path / "a.json", orient="records")
        LAMPS.convert_dtypes().to_json(tmp_path / "a.jsonl", orient="records", lines=True)
        graphs = list(read_graphs(file, **options))
    assert facts(graphs) == LAMP_FACTS and [graph.id for graph in graphs] == ["A1", "B2"]


def test_an_edge_list_reads_the_same_in_every_form(tmp_path):
    frame = pandas.DataFrame(EDGES, columns=["source", "type", "target"])
    network = networkx.from_pandas_edgelist(frame, edge_attr=True, create_using=networkx.DiGraph)
    frame.to_parquet(tmp_path / "a.parquet"), frame.to_excel(tmp_path / "a.xlsx", index=False)
    networkx.write_graphml(network, tmp_path / "a.graphml")
    (tmp_path / "a.json").write_text(json.dumps(networkx.node_link_data(network)))
    column = KeyDataset(datasets.Dataset.from_dict({"g": [EDGES]}), "g")
    for inputs in (frame, pandas.DataFrame(EDGES), network, column, *map(read_graphs, tmp_path.iterdir())):
        assert facts(of(inputs)) == EDGES


def test_an_undirected_graphml_edge_keeps_the_order_of_its_ends(read):
    keys = '<key id="t" for="edge" attr.name="label" attr.type="string"/>'
    graph = '<node id="b"/><node id="a"/><edge source="a" target="b"><data key="t">owns</data></edge>'
    graph = f'<graph edgedefault="undirected">{graph}</graph>'
    content = f'<graphml xmlns="http://graphml.graphdrawing.org/xmlns">{keys}{graph}</graphml>'
    assert facts(read("a.graphml", content)) == [("a", "owns", "b")]


def test_a_cell_keeps_what_its_format_means(tmp_path, monkeypatch):
    book = openpyxl.Workbook()
    book.active.append(["name", "vat", "price", "zip", "sold"])
    book.active.append(["Alder", 0.15, 4.5, 150, datetime.date(2020, 5, 4)])
    book.active.append(["Birch", "=B2*2"])
    for cell, shape in zip(book.active[2][1:], ("0%", '"€"0.00', "0000"), strict=False):
        cell.number_format = shape
    book.save(tmp_path / "a.xlsx")
    alder, birch = read_graphs(tmp_path / "a.xlsx", subject_column="name", on_error="skip")
    assert alder.nodes[1:] == ("15%", "€4.50", "0150", "2020-05-04") and "row 3: the cell B3 has a formula" in str(
        birch
    )
    monkeypatch.setitem(sys.modules, "openpyxl", None)
    with pytest.raises(Graph2TextError, match=r"hf_graph2text\[excel\]"):
        list(read_graphs(tmp_path / "a.xlsx"))


def test_nested_records_become_facts_with_their_lines(read):
    record = {
        "name": "Alder",
        "size": {"height": 40},
        "tags": ["oak", "red"],
        "price": {"amount": 4, "currency": "EUR"},
    }
    record |= {"supplier": {"name": "Norvik", "cost": 2}, "bulbs": [{"watts": 4}, {"watts": 9}]}
    content = json.dumps({"count": 1, "products": [record]}, indent=1)
    [graph] = read("a.json", content, subject_column="name")
    assert [" | ".join(triple[1:]) for triple in graph.triples] == [
        *("size height | 40", "tags | oak", "tags | red", "price | 4 EUR", "supplier | Norvik", "cost | 2"),
        *("first bulbs watts | 4", "second bulbs watts | 9"),
    ]
    assert set(graph.lines) == {4} and graph.triples[5][0] == "Norvik"
    assert not {"Norvik", "2"} & set(read("a.json", content, subject_column="name", drop="supplier")[0].nodes)
    with pytest.raises(Graph2TextError, match="--subject-column"):
        read("a.json", json.dumps([record]))


def test_graph_documents_and_apoc_exports(read):
    typed = [("Ida Fenn", "is a", "Person"), EDGES[0], ("Norvik", "is a", "Org")]
    nodes = [("0", "Person", "Ida Fenn"), ("1", "Org", "Norvik")]
    lines = [{"type": "node", "id": key, "labels": [kind], "properties": {"name": name}} for key, kind, name in nodes]
    lines.append({"type": "relationship", "id": "0", "label": "WORKED_AT", "start": {"id": "0"}, "end": {"id": "1"}})
    table = "_id,_labels,name,_start,_end,_type\n0,:Person,Ida Fenn,,,\n1,:Org,Norvik,,,\n,,,0,1,WORKED_AT\n"
    assert facts(read_graphs(CASES / "json02_graph_document.json")) == typed == facts(read("a.csv", table))
    assert facts(read("a.json", "\n".join(map(json.dumps, lines)))) == typed


@pytest.mark.parametrize("name", ["a.parquet", "a.xlsx", "a.graphml", "a.html"])
def test_a_file_that_is_not_what_it_says_gets_a_message(read, name):
    with pytest.raises(Graph2TextError, match=name):
        read(name, "PAR1 <a>")


def test_an_id_that_the_nodes_file_lacks_gets_a_warning(read, caplog):
    read("e.csv", "source,target,type\n1,2,KNOWS\n", labels={"1": "Ida", "2": "Bo"})
    assert not caplog.text
    read("e.csv", "source,target,type\n1.0,2,KNOWS\n", labels={"1": "Ida", "2": "Bo"})
    assert "ids such as 1.0" in caplog.text


def places(value, path=()):
    yield path
    for key in range(len(value)) if isinstance(value, list) else value if isinstance(value, dict) else ():
        yield from places(value[key], (*path, key))


SPARQL = {"head": {"vars": ["item", "size"]}, "results": {"bindings": [{"item": {"type": "uri", "value": "a:b"}}]}}
SPARQL["results"]["bindings"][0]["size"] = {"type": "literal", "value": "4", "datatype": "a:t", "xml:lang": "en"}


@pytest.mark.parametrize(
    ("document", "options"),
    [
        (EXAMPLES / "wikidata-item.json", {}),
        (CASES / "json01_records.json", {"subject_column": "name"}),
        (CASES / "json02_graph_document.json", {}),
        (CASES / "rdf15_offer.jsonld", {}),
        (CASES / "rdf16_review.jsonld", {}),
        (SPARQL, {}),
    ],
    ids=lambda value: getattr(value, "name", ""),
)
def test_a_value_of_the_wrong_type_anywhere_is_read_or_refused(read, document, options):
    text, outcomes = json.dumps(document) if document is SPARQL else document.read_text(encoding="utf-8"), set()
    for *above, last in filter(None, places(json.loads(text))):
        for wrong in (None, [], {}, True, "", [[]]):
            changed = json.loads(text)
            reduce(getitem, above, changed)[last] = wrong
            try:
                outcomes.add(bool(read("a.json", json.dumps(changed), **options)))
            except Graph2TextError:
                outcomes.add(False)
    assert outcomes == {True, False}
