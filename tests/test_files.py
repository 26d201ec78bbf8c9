"""What holds for every format."""

import csv
import gzip
import io
import json
from urllib.parse import quote
from xml.sax.saxutils import escape

import pytest
import rdflib
from hypothesis import given
from hypothesis import strategies as st

from hf_graph2text import Graph, Graph2TextError, read_graphs
from hf_graph2text.graphs.notation import to_penman
from hf_graph2text.readers.facts import MARKERS

from .support import EXAMPLES, NO_PLAIN_GRAPHS, labels, triple_graphs

SAMPLES = sorted(path for path in EXAMPLES.glob("*.*") if path.name not in NO_PLAIN_GRAPHS and path.suffix != ".py")
each_sample = pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.name)


@each_sample
def test_a_file_reads_the_same_however_it_is_saved(read, path):
    clean, content = list(read_graphs(path)), path.read_bytes()
    assert read(path.name.upper(), b"\xef\xbb\xbf" + content.replace(b"\n", b"\r\n")) == clean
    assert read(path.name, b"\n" + content + b"\n\n") == clean
    assert read(path.name + ".gz", gzip.compress(content, mtime=0)) == clean
    assert read("unnamed.txt", content.rstrip()) == clean


@each_sample
@given(data=st.data())
def test_a_damaged_file_gives_graphs_or_our_error(read, path, data):
    content = bytearray(path.read_bytes())
    for _ in range(data.draw(st.integers(1, 3))):
        start = data.draw(st.integers(0, len(content)))
        junk = st.binary(max_size=3) | st.text('<>()[]{}"\\:/@#,\n 1e-_&;|', max_size=3).map(str.encode)
        content[start : start + data.draw(st.sampled_from([0, 1, 2, 9, 40, 9999]))] = data.draw(junk)
    entries = read(path.name, bytes(content), on_error="skip")
    assert entries and all(isinstance(entry, Graph | Graph2TextError) for entry in entries)


@given(triple_graphs())
def test_a_written_graph_reads_back(read, graph):
    assert read("a.jsonl", graph.to_json()) == [graph]
    assert read("a.json", json.dumps({"id": graph.id, "triples": graph.triples})) == [graph]
    (again,) = read("a.penman", to_penman(graph))
    assert (again.kind, again.id, sorted(again.triples)) == (graph.kind, graph.id, sorted(graph.triples))
    for separator in ",;\t":
        table = io.StringIO()
        rows = [("id", "subject", "predicate", "object"), *((graph.id, *triple) for triple in graph.triples)]
        quoting = csv.QUOTE_ALL if MARKERS.intersection(graph.nodes) else csv.QUOTE_MINIMAL
        csv.writer(table, delimiter=separator, quoting=quoting).writerows(rows)
        assert read("a.csv", table.getvalue()) == [graph]


@given(
    triple_graphs(
        labels.filter(lambda text: "|" not in text and text.isprintable()), st.sampled_from(["size", "owner"])
    )
)
def test_a_written_graph_reads_back_from_xml_and_rdf(read, graph):
    triples = "".join(f"<mtriple>{escape(' | '.join(triple))}</mtriple>" for triple in graph.triples)
    assert read("a.xml", f'<benchmark><entry eid="g1">{triples}</entry></benchmark>') == [graph]
    rdf = rdflib.Graph()
    for triple in graph.triples:
        terms = [
            rdflib.URIRef(f"http://example.org/{kind}{quote(label, safe='')}")
            for kind, label in zip(("n/", "", "n/"), triple, strict=True)
        ]
        rdf.add(tuple(terms))
        for end in (0, 2):
            rdf.add((terms[end], rdflib.RDFS.label, rdflib.Literal(triple[end])))
    for syntax in ("nt", "ttl"):
        again = read(f"a.{syntax}", rdf.serialize(format=syntax))
        assert {triple for part in again for triple in part.triples} == set(graph.triples)


def test_a_folder_is_read_in_natural_order(tmp_path, caplog):
    for name in ("10.csv", "2.csv", ".hidden.csv", "notes.md"):
        (tmp_path / name).write_text(f"{name},p,b\n")
    assert [graph.id for graph in read_graphs(tmp_path)] == ["2.csv", "10.csv"]
    assert "notes.md" in caplog.text


def test_skipping_goes_on_with_the_next_file(tmp_path):
    (tmp_path / "a.ttl").write_text("not turtle")
    broken, whole = read_graphs([tmp_path / "a.ttl", EXAMPLES / "webnlg.xml"], on_error="skip")
    assert "a.ttl, line 1" in str(broken) and whole.id == "Id1"


def test_lines_are_read_lazily(tmp_path):
    (tmp_path / "a.jsonl").write_text('{"triples": [["a", "p", "b"]]}\nbroken')
    graphs = read_graphs(tmp_path / "a.jsonl")
    assert next(graphs).nodes == ("a", "b")
    with pytest.raises(Graph2TextError, match="line 2"):
        next(graphs)


def test_labels_and_subject_apply_to_plain_triples(read):
    (graph,) = read("a.csv", "Q1,P1,b\nb,size,3\nc,size,4\n", labels={"Q1": "Ida", "P1": "owns"}, subject="B")
    assert graph.triples == [("b", "size", "3"), ("Ida", "owns", "b")]
    assert graph.written[1] == ("Q1", "P1", "b")


def test_a_named_encoding_is_used(read):
    assert read("a.csv", "a,p,Café\n".encode("utf-16"), encoding="utf-16")[0].nodes == ("a", "Café")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.docx", b"PK", r"--format: webnlg \(\.xml\)"),
        ("a.jsonl", b"", "holds no graph"),
        ("a.csv.gz", gzip.compress(b"a,p,b\n", mtime=0)[:-6], "gzip"),
    ],
)
def test_unreadable_files_say_why(read, name, content, message):
    with pytest.raises(Graph2TextError, match=message):
        read(name, content)
