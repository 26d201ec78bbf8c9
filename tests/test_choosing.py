"""`only`, `drop` and `max_facts`."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from transformers import pipeline

from hf_graph2text import Graph, Graph2TextError, read_graphs
from hf_graph2text.graphs.splitting import qualifiers_of
from hf_graph2text.kinds import KINDS
from hf_graph2text.readers.objects import as_graphs

from .support import CASES, EXAMPLES, triple_graphs

FACTS = [("Alder", "supplierCost", "12"), ("Alder", "width", "40"), ("Alder", "shop_id", "7")]
FORMS = {
    "a.csv": "".join(f"{','.join(fact)}\n" for fact in FACTS),
    "a.jsonl": json.dumps({"triples": FACTS}),
    "a.nt": "".join(f'<http://wikidata.example/{s}> <http://wikidata.example/{p}> "{o}" .\n' for s, p, o in FACTS),
    "a.xml": f"<entry>{''.join(f'<mtriple>{s} | {p} | {o}</mtriple>' for s, p, o in FACTS)}</entry>",
}


@pytest.mark.parametrize("name", FORMS)
@pytest.mark.parametrize(
    ("options", "kept"),
    [
        ({"drop": "supplier_cost"}, ["40", "7"]),
        ({"drop": "*ID*"}, ["12", "40"]),
        ({"only": ["Width", "supplier *"]}, ["12", "40"]),
        ({"only": "*", "drop": ["s*"]}, ["40"]),
        ({"max_facts": 2}, ["12", "40"]),
    ],
    ids=str,
)
def test_every_format_is_chosen_from_alike(read, caplog, name, options, kept):
    [graph] = read(name, FORMS[name], **options)
    assert list(graph.nodes[1:]) == kept and len(graph.left_out) == 3 - len(kept) and not caplog.messages


def test_a_pattern_that_matches_nothing_gets_a_warning(read, caplog):
    read("a.csv", FORMS["a.csv"], drop=["width", "suplier*"])
    assert caplog.messages == ["--drop 'suplier*' matches no predicate or column"]


def test_a_dropped_column_is_nowhere_in_the_output(command):
    run = ["generate", CASES / "tab05_private_column.csv", "--subject-column", "name", "--drop", "supplier_cost"]
    row = json.loads(output := command(*run, "--id-column", "sku", "--json", "--literal")[1])
    assert (row["id"], row["left_out"]) == ("A-17", {"dropped": 1}) and "supplier" not in output and "12" not in output


def test_the_pipeline_chooses_too_and_a_thing_with_no_fact_keeps_its_place():
    results = pipeline("graph-to-text", only="width")([FACTS[:1], FACTS], literal=True)
    assert [result["generated_text"] for result in results] == ["", "The width of Alder is 40."]


def test_what_a_thing_is_comes_before_its_identifiers_and_its_lists():
    facts = [("Ida", "viaf ID", "1"), *(("Ida", "award", name) for name in "ABC"), ("Bo", "knows", "Ida")]
    facts += [("Ida", "birthPlace", "Oslo"), ("Ida", "occupation", "pilot"), ("Ida", "spouse", "Una")]
    assert next(as_graphs(facts, max_facts=4)[0]).nodes == ("Ida", "A", "Oslo", "pilot", "Una")
    with pytest.raises(Graph2TextError, match="chooses among triples"):
        list(read_graphs(EXAMPLES / "sentences.amr", max_facts=1))


@given(
    triple_graphs(st.sampled_from("ABCDE"), st.sampled_from(["p", "q", "as p, until", "as q, from"]), 12),
    st.integers(1, 6),
)
def test_no_choice_or_split_parts_a_statement_from_its_qualifiers(graph, most):
    def statements(graph: Graph):
        return {tuple(graph.triples[edge] for edge in (own, *others)) for own, others in qualifiers_of(graph).items()}

    chosen = next(as_graphs(graph, max_facts=most)[0])
    assert len(chosen.edges) <= most and statements(chosen) <= statements(graph)
    parts = KINDS["triples"].split(graph, most)
    parts = [half for part in parts for half in KINDS["triples"].halve(part) or [part]]
    assert {statement for part in parts for statement in statements(part.facts)} == statements(graph)
