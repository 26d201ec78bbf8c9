import pytest

from hf_graph2text import Graph2TextError, read_graphs

from .support import CASES


def case(number):
    return list(read_graphs(next(CASES.glob(f"rdf{number:02}*"))))


@pytest.mark.parametrize(
    ("number", "message"),
    [
        (2, "graph Id1: the triple .*Elder_Ferry.* has 2 fields, 3 expected"),
        (4, "bare_amp.xml, line 5: not well-formed XML.*&amp;"),
    ],
)
def test_malformed_cases_name_their_place(number, message):
    with pytest.raises(Graph2TextError, match=message):
        case(number)


def test_entities_are_unescaped():
    (graph,) = case(3)
    assert graph.triples == [("Elder_Ferry", "owner", "Salt_&_Stone")]
    assert graph.references == ("Salt & Stone owns Elder Ferry.",)


def test_literals_lose_their_markup():
    assert case(5)[0].nodes == ("Elder_Pier", "84.5", "The Long Walk", "1911-04-02", "meet@noon")


def test_the_enriched_release_has_one_reference_a_lex():
    (graph,) = case(6)
    assert (len(graph.edges), graph.references) == (1, ("Elder Pier is made of oak.",))


def test_an_empty_string_is_no_reference():
    assert [len(graph.references) for graph in case(8)] == [0, 0, 2]


def test_deep_xml_is_refused(read):
    with pytest.raises(Graph2TextError, match="limit of 100"):
        read("a.xml", "<benchmark>" + "<a>" * 100_000)
