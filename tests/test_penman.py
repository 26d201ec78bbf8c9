import penman
import pytest
from penman.models.amr import model as amr_model

from hf_graph2text import Graph2TextError, read_graphs
from hf_graph2text.graphs.notation import to_penman
from hf_graph2text.kinds import KINDS
from hf_graph2text.language.lexicon import Lexicon
from hf_graph2text.readers.objects import as_graph_list

from .support import CASES


def case(number, **options):
    return list(read_graphs(next(CASES.glob(f"amr{number:02}*")), **options))


def test_a_tilde_in_a_string_is_no_alignment():
    (graph,) = case(1)
    assert graph.triples[-1] == ("url-entity", "value", "https://example.org/~ferry/times.html")
    assert "node_alignments" not in graph.metadata


@pytest.mark.parametrize(
    ("number", "message"),
    [
        (3, "line 3: the variable g is declared twice, as goat and as goose"),
        (8, "line 2: unterminated string"),
        (14, r'line 2, graph u1: a closing "\)" is missing'),
    ],
)
def test_malformed_cases_name_their_place(number, message):
    with pytest.raises(Graph2TextError, match=message):
        case(number)


def test_alignment_markers_leave_the_labels():
    (graph,) = case(4)
    assert graph.nodes == ("leave-11", "baker", "sing-01", "city", "name", "Port Elder")
    assert graph.edges[1] == (2, "ARG0", 1)
    assert dict(graph.metadata["node_alignments"]) == {0: [4], 1: [1], 2: [3], 5: [5, 6]}
    assert graph.metadata["edge_alignments"] == [[1, [2]]]


def test_only_real_inverse_roles_are_undone():
    first, second = case(5)
    assert first.triples == [
        ("fence", "consist-of", "willow"),
        ("fence", "prep-on-behalf-of", "village"),
        ("mend-01", "ARG1", "fence"),
    ]
    assert (second.nodes[0], second.triples) == ("willow", [("fence", "consist-of", "willow")])


def test_constants_are_separate_leaves_and_variables_are_shared():
    (graph,) = case(7)
    assert len(list(filter(None, graph.metadata["variables"]))) == 7
    assert [s for s, _, o in graph.triples if o == "ship"] == ["row-01", "dock-01"]
    assert graph.nodes.count("ship") == 1
    worded = KINDS["amr"].word(graph, Lexicon()).graph
    assert "wiki" not in [edge.label for edge in worded.edges]
    assert len({edge.target for edge in worded.edges if edge.label == "polarity"}) == 2


def test_a_sentence_keeps_its_double_colon():
    (graph,) = case(10)
    assert (graph.id, graph.metadata["source"], graph.references) == ("m1", "notes", ("Type ferry :: dock to start.",))
    assert graph.triples == [("type-03", "mode", "imperative"), ("type-03", "ARG0", "you")]


def test_a_skipped_graph_keeps_its_place():
    broken, whole = case(14, on_error="skip")
    assert (broken.graph_id, whole.id, whole.triples) == ("u1", "u2", [("eat-01", "ARG1", "pie")])


def test_a_long_graph_is_read_whole_and_refused_by_a_short_model():
    from hf_graph2text import Graph2TextProcessor

    (graph,) = case(15)
    assert (len(graph.nodes), len(graph.edges), graph.nodes[-1]) == (301, 300, "1150")
    with pytest.raises(Graph2TextError, match=r"\d+ tokens long; the model's limit is 256"):
        Graph2TextProcessor.fit(case(1), merges=10)(graph)


@pytest.mark.parametrize("between", ["\n", "\n\n", " ", "", "\n# note\n", "\r\n"])
def test_graphs_need_no_blank_line(read, between):
    graphs = read("a.amr", f"(a / ask-01\n\n :ARG0\n(b / boy)){between}(c / cat) # the end\n# really")
    assert [graph.nodes for graph in graphs] == [("ask-01", "boy"), ("cat",)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("(a / ask))\n(b / boy)", "too many"),
        ("(a / ask :ARG0 (b / boy))\n  :ARG1 (c / cat))", "line 2.*outside any graph"),
        ("junk\n(a / ask)", "'junk' stands outside"),
        ("(a :ARG0 (b / boy))", "a has no concept"),
        ("(a / ask :ARG0)", "has no value"),
        ("()", "empty"),
        ("# ::id x\n# ::snt Hello.\n", "graph x: no graph follows"),
        ("".join(f"(a{i} / b :c " for i in range(5000)) + "d" + ")" * 5000, "deeper than the limit of 100"),
        ("(a / b" + "".join(f" :c (v{i} / d)" for i in range(20_001)) + ")", "limit of 20,000"),
    ],
    ids=lambda value: value[:20],
)
def test_nothing_is_passed_over(read, text, message):
    with pytest.raises(Graph2TextError, match=message):
        read("a.amr", text)


@pytest.mark.parametrize("number", [1, 4, 5, 7, 10])
def test_penman_objects_and_written_graphs_read_the_same(read, number):
    graph = case(number)[0]
    text = to_penman(graph)
    assert read("again.amr", text) == [graph]
    assert as_graph_list(penman.decode(text, model=amr_model))[0].triples == graph.triples


def test_a_long_multi_sentence_splits_at_its_sentences():
    (graph,) = as_graph_list(
        """(m / multi-sentence :snt2 (l / leave-11 :ARG0 p)
              :snt1 (s / sing-01 :ARG0 (p / person :name (n / name :op1 "Ida"))) :snt3 (y / yes))"""
    )
    parts = [part.graph.nodes for part in KINDS["amr"].split(graph, 4)]
    assert parts == [("sing-01", "person", "name", "Ida"), ("leave-11", "person", "name", "Ida"), ("yes",)]
    assert len(KINDS["amr"].split(graph, 20)) == 1
