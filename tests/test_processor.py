import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hf_graph2text import Graph, Graph2TextError, Graph2TextProcessor, read_graphs
from hf_graph2text.language.alignment import align

from .support import CASES, triple_graphs

PIER = Graph.from_triples([("Elder_Pier", "location", "Kestrel_Point"), ("Ida Fenwright", "owns", "Elder_Pier")])


@pytest.fixture(scope="module")
def plain(toy_graphs):
    return Graph2TextProcessor.fit(toy_graphs, merges=100, anonymise=False)


def tokens(processor, ids):
    return processor.tokenizer.convert_ids_to_tokens(ids)


@given(text=st.text(st.characters(exclude_categories=["Cs"]), max_size=30) | st.sampled_from(["<name0> </s> <pad>"]))
def test_any_text_survives(plain, processor, text):
    assert plain.decode(plain.encode(PIER, text)["labels"]) == text.strip()
    ids = processor.tokenizer(text)["input_ids"]
    assert processor.tokenizer.decode(ids, skip_special_tokens=True) == text


def test_unknown_characters_survive_as_names(processor, plain):
    [graph] = read_graphs(CASES / "rdf09_unknown_characters.xml")
    text = "Łęgów Mill is in Høyvík and holds <40 {sacks}."
    for each in (processor, plain):
        assert each.decode(each.encode(graph, text)["labels"], graph) == text
    assert processor.missing(graph, text) == []


def test_names_enter_as_placeholder_and_words_and_leave_as_placeholders(processor):
    row = processor.encode(PIER, "Elder Pier is in Kestrel Point.")
    assert processor.tokenizer.decode(row["input_ids"]).startswith("<name0> Elder Pier<predicate0> location<name1>")
    assert processor.tokenizer.decode(row["labels"]) == "<name0> is in<name1>.</s>"
    other = Graph.from_triples([("Ærø", "location", "<name0>")])
    assert processor.decode(row["labels"], other) == "Ærø is in <name0>."


@given(graph=triple_graphs(most=6), data=st.data())
def test_no_placeholder_reaches_the_user(processor, graph, data):
    ids = data.draw(st.lists(st.sampled_from(processor.tokenizer.all_special_ids + processor.placeholder_token_ids)))
    text = processor.decode(ids, graph)
    assert "<name" not in text and "<pred" not in text and "</s>" not in text


def test_subwords_share_their_nodes_relations(processor):
    row, relations = processor.encode(PIER), processor([PIER], return_tensors="pt")["relation_ids"][0]
    pier = [i for i, node in enumerate(row["token_nodes"]) if node == 0]
    point = row["token_nodes"].index(1)
    assert len(pier) > 2 and all(relations[i].equal(relations[pier[0]]) for i in pier)
    assert relations[pier[0], point] != relations[point, pier[0]]


def test_rare_paths_share_the_unknown_id(toy_graphs):
    processor = Graph2TextProcessor.fit(toy_graphs, merges=0, max_paths=1)
    assert processor([PIER], return_tensors="pt")["relation_ids"].unique().tolist() == [0, 1]


def test_arcs_join_first_tokens_and_compounds(plain):
    row = plain.encode(PIER, "Elder Pier is in Kestrel Point.")
    pieces = [plain.tokenizer.decode([token]) for token in row["labels"]]
    arcs = [(head - 1, modifier - 1, plain.arc_labels[label]) for head, modifier, label in row["arcs"]]
    [(subject, value)] = [(head, modifier) for head, modifier, label in arcs if label == "location"]
    for first, name in ((subject, "Elder Pier"), (value, "Kestrel Point")):
        rest = [pieces[modifier] for head, modifier, label in arcs if head == first and label == "<compound>"]
        assert (pieces[first] + "".join(rest)).strip() == name


def test_the_linearisation_is_bracketed_and_depth_first(processor):
    view = " ".join(tokens(processor, processor.encode(PIER, "Text.")["graph_labels"]))
    assert view == "<open> <name0> <predicate0> <name1> <predicate1> <inverse> <name2> <close> </s>"


@pytest.mark.parametrize(
    ("node", "text", "said"),
    [
        ("March 15, 1932", "Born on 15th March 1932.", "15th March 1932"),
        ("1533.0", "It is 1,533 long.", "1,533"),
        ("Abilene, Texas", "It serves Abilene well.", "Abilene"),
        ("Agustín Barboza", "Agustin barboza sang.", "Agustin barboza"),
        ("Ida", "Florida is warm.", None),
        ("12", "It has 120 rooms.", None),
    ],
)
def test_alignment(node, text, said):
    assert [text[m.start : m.end] for m in align([node], text)] == ([said] if said else [])


def test_missing_names_what_is_unsaid_by_its_label(processor):
    assert processor.missing(PIER, "Ida Fenwright owns Elder Pier.") == ["Kestrel_Point"]


def test_nothing_is_truncated(processor):
    with pytest.raises(Graph2TextError, match=r"its text is \d+ tokens long; the model's limit is 128"):
        processor.encode(PIER, "word " * 200)
    with pytest.raises(Graph2TextError, match="placeholders for 8"):
        processor([[("a", "b", f"c{i}") for i in range(9)]])


def test_mismatched_arguments_are_named(processor):
    with pytest.raises(Graph2TextError, match="one text per graph"):
        processor([PIER, PIER], text=["One."])
    with pytest.raises(Graph2TextError, match="pass graphs="):
        processor.batch_decode([[5]])
    with pytest.raises(Graph2TextError, match="its kind is amr"):
        processor(["(w / want-01)"])


def test_a_processor_can_be_sent_to_a_worker(processor):
    assert pickle.loads(pickle.dumps(processor)).encode(PIER, "Text.") == processor.encode(PIER, "Text.")


@pytest.mark.parametrize(
    ("reference", "restored"),
    [
        ("Elder Pier location is Kestrel Point.", "Elder Pier's location is Kestrel Point."),
        ("Elder Pier's location is Kestrel Point.", "Elder Pier's location is Kestrel Point."),
        ("Ida Fenwright owns Elder Pier.", "Ida Fenwright owns Elder Pier."),
    ],
)
def test_a_dropped_possessive_is_mended(processor, reference, restored):
    assert processor.decode(processor.encode(PIER, reference)["labels"], PIER) == restored
