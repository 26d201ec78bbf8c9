"""Reading CoNLL-U, and the deep meaning representations that are derived from it."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hf_graph2text import Graph2TextError, read_graphs
from hf_graph2text.graphs.notation import to_penman
from hf_graph2text.language.grammars import grammar_of
from hf_graph2text.language.syntax.derivation import derive
from hf_graph2text.readers.conllu_text import trees_in
from hf_graph2text.readers.objects import as_graph_list

from .support import CASES
from .trees import ACTIVE, CONJUNCTS, NEGATIVE, PASSIVE, REFLEXIVE, RELATIVE, TREES, block, conllu, rows


def graph_of(text):
    return derive(next(trees_in(text.splitlines())), grammar_of("fr"))


def features(graph, lemma):
    return graph.features[graph.nodes.index(lemma)]


def case(name):
    trees = list(trees_in((CASES / name).read_text(encoding="utf-8").splitlines()))
    return trees, [{(word.head + 1, i) for i, word in enumerate(tree.words, 1) if word.head >= 0} for tree in trees]


def test_a_multiword_token_is_no_node_and_stays_in_the_text(read):
    [tree], [edges] = case("ud01_multiword.conllu")
    assert len(tree.words) == 6 and edges == {(2, 1), (2, 5), (5, 3), (5, 4), (2, 6)}
    bare = (CASES / "ud01_multiword.conllu").read_text(encoding="utf-8").split("\n", 2)[2]
    for content in (bare, bare.replace("SpaceAfter=No", "_")):
        [graph] = read("bare.conllu", content)
        assert graph.references == ("Elle parle du bateau.",)
        assert graph.triples == [("parler", "arg0", "elle"), ("parler", "arg2", "bateau")]


def test_spaces_hashes_and_underscores_are_words():
    [tree], [edges] = case("ud03_spaces_hash_underscore.conllu")
    assert [word.form for word in tree.words] == ["12 500", "caisses", "#", "_"] and edges == {(2, 1), (2, 3), (2, 4)}
    [graph] = read_graphs(CASES / "ud03_spaces_hash_underscore.conllu")
    assert as_graph_list(to_penman(graph))[0].nodes == graph.nodes == ("caisse", "12 500", "#", "_")


def test_a_range_of_one_word_is_ignored():
    trees, edges = case("ud04_degenerate_range.conllu")
    assert [len(tree.words) for tree in trees] == [2, 2] and edges == [{(2, 1)}] * 2


def test_arguments_are_the_same_in_both_voices():
    active, passive = (graph_of(conllu(text)) for text in (ACTIVE, PASSIVE))
    assert active.triples == passive.triples == [("manger", "arg0", "chat"), ("manger", "arg1", "souris")]
    assert active.features[1:] == passive.features[1:]
    assert passive.features[0] == {**active.features[0], "aspect": "perfect", "voice": "passive"}


def test_removed_words_leave_their_meaning():
    graph = graph_of(conllu(NEGATIVE))
    assert graph.triples == [("partir", "arg0", "elle"), ("partir", "mod", "Anne Roux")]
    assert graph.features[0] == {"pos": "VERB", "mood": "ind", "tense": "pres", "aspect": "perfect", "polarity": "neg"}
    assert features(graph, "Anne Roux")["prep"] == "avec"
    assert graph_of(conllu(REFLEXIVE)).features[0]["reflexive"] == "yes"


def test_a_relative_pronoun_becomes_an_edge_to_its_antecedent():
    graph = graph_of(conllu(RELATIVE))
    assert set(graph.nodes) == {"parler", "homme", "arbre", "pousser", "jardin"}
    assert {("arbre", "rel", "pousser"), ("pousser", "arg0", "arbre"), ("parler", "arg2", "arbre")} < set(graph.triples)
    assert [features(graph, noun)["det"] for noun in ("homme", "arbre", "jardin")] == ["dem", "def", "indef"]


def test_agreement_is_left_to_the_model():
    graph = graph_of(conllu(CONJUNCTS))
    assert not {"gender", "number", "person"} & {*features(graph, "mûr"), *features(graph, "croire")}
    assert [value for _, role, value in graph.triples if role == "conj"] == ["poire", "figue"]


@pytest.mark.parametrize("lemma", ["il", "je", "le/lui"])
def test_treebanks_lemmas_of_pronouns_are_harmonised(lemma):
    table = rows(CONJUNCTS)
    table[0][2] = lemma
    assert graph_of(block(table, CONJUNCTS)) == graph_of(conllu(CONJUNCTS))


@pytest.mark.parametrize("table", ["verb,preposition\nPousser,dans,sur\n", "Préposition;Verbe\ndans;pousser\n"])
def test_the_users_verb_lexicon_tells_arguments_from_modifiers(read, tmp_path, table):
    (tmp_path / "verbs.csv").write_text(table, encoding="utf-8-sig")
    [graph] = read("a.conllu", conllu(RELATIVE), verbs=tmp_path / "verbs.csv")
    assert {("parler", "mod", "arbre"), ("pousser", "arg2", "jardin")} < set(graph.triples)


@given(st.sampled_from(list(TREES)), st.randoms())
def test_nothing_is_left_of_word_order_forms_or_subtypes(french_processor, text, rng):
    table = rows(text)
    places = rng.sample(range(1, len(table) + 1), len(table))
    ordered = {i for i, row in enumerate(table) if row[7].startswith(("conj", "flat"))}
    ordered = sorted(ordered | {int(table[i][6]) - 1 for i in ordered})
    for i, place in zip(ordered, sorted(places[i] for i in ordered), strict=True):
        places[i] = place
    new = {"0": "0"} | {str(i): str(place) for i, place in enumerate(places, 1)}
    moved = [[new[r[0]], "_", *r[2:6], new[r[6]], r[7].partition(":")[0], "_", "_"] for r in table]
    assert french_processor.encode(graph_of(block(moved))) == french_processor.encode(graph_of(conllu(text)))


def test_penman_and_json_read_back(command, read, tmp_path):
    graphs = read("a.conllu", conllu())
    assert read("a.txt", command("inspect", tmp_path / "a.conllu", "--penman")[1]) == graphs
    printed = command("inspect", tmp_path / "a.conllu", "--json")[1]
    assert read("a.jsonl", printed) == graphs
    assert json.loads(printed.splitlines()[0])["nodes"] == ["manger", "chat", "souris"]


def test_an_inverse_role_is_a_relative_clause(read):
    [graph] = read("a.amr", "(c / chat :det DEF :ARG0-of (d / dormir :tense pres))", kind="deep-syntax")
    assert graph.triples == [("chat", "rel", "dormir"), ("dormir", "arg0", "chat")]
    assert graph.features == ({"pos": "NOUN", "det": "def"}, {"pos": "VERB", "tense": "pres"})


@pytest.mark.parametrize(
    "branches, cause",
    [(":tense futur", "one of pres, past"), (":numbre plur", "'numbre' is neither"), (":det def :det dem", "twice")],
)
def test_a_wrong_feature_is_named(read, branches, cause):
    with pytest.raises(Graph2TextError, match=f"line 1.*{cause}"):
        read("a.amr", f"(c / chat {branches})", kind="deep-syntax")


@pytest.mark.parametrize(
    "row, column, value, cause",
    [
        (1, 6, "1", "line 2.*form a cycle"),
        (1, 6, "9", "line 3.*the head 9"),
        (1, 6, "_", "line 3.*no head"),
        (1, 6, "0", "2 roots"),
        (1, 6, "x", "line 3.*not valid"),
        (1, 0, "1", "line 3.*blank line"),
        (1, 9, "_\t_", "line 3.*11 columns"),
        (1, 3, "NC", "'NC' for a universal tag"),
    ],
)
def test_a_faulty_tree_is_located_and_the_next_is_read(read, row, column, value, cause):
    table = rows(ACTIVE)
    table[row][column] = value
    content = block(table, ACTIVE) + conllu(PASSIVE)
    with pytest.raises(Graph2TextError, match=cause):
        read("a.conllu", content)
    assert read("a.conllu", content, on_error="skip")[1].references == (PASSIVE,)


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("\n\n", "\n").rstrip(),
        lambda text: text.replace("\t", "  "),
        lambda text: text.replace("é", "e\u0301"),
    ],
)
def test_files_as_people_save_them(read, saved):
    assert read("a.conllu", saved(conllu())) == read("b.txt", conllu())


def test_english_trees_need_their_language(read, caplog):
    english = block(rows(ACTIVE, **{"/le/": "/the/", "manger": "eat"}))
    assert features(read("a.conllu", english, language="en")[0], "chat")["det"] == "def"
    assert not caplog.text and read("a.conllu", english) and "--language" in caplog.text


def test_a_file_s_first_trees_get_the_language_that_a_later_one_shows(read):
    bare = "1\tDogs\tdog\tNOUN\t_\t_\t2\tnsubj\t_\t_\n2\tbark\tbark\tVERB\t_\t_\t0\troot\t_\t_\n\n"
    graphs = read("a.conllu", bare + block(rows(ACTIVE, **{"/le/": "/the/"})))
    assert [graph.metadata["language"] for graph in graphs] == ["en", "en"]


def test_an_english_tree_gets_the_english_model_and_the_french_one_refuses_it(command, tmp_path):
    english = {"/le/": "/the/", "manger": "eat", "/chat/": "/cat/", "/souris/": "/mouse/"}
    (tmp_path / "a.conllu").write_text(block(rows(ACTIVE, **english)), encoding="utf-8")
    assert command("generate", tmp_path / "a.conllu")[1].startswith("The cat eats the mouse")
    status, output, error = command("generate", tmp_path / "a.conllu", "--model", "sr-fr")
    assert (status, output) == (1, "") and "the model writes fr" in error
