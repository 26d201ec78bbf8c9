"""Simplifying, laying out and aligning AMR, composed paths, and the recipes of the licensed corpora."""

import json
import random

import penman
import pytest
import torch
from amr_corpus.cleaning import ordinary_text
from amr_corpus.invention import Grammar
from amr_corpus.treebank import converted
from hypothesis import given
from hypothesis import strategies as st
from torch.testing import assert_close

from hf_graph2text import Graph2TextError, Graph2TextProcessor, read_graphs
from hf_graph2text.graphs.notation import to_penman
from hf_graph2text.kinds import kind_named
from hf_graph2text.language.lexicon import Lexicon
from hf_graph2text.readers.objects import as_graph_list
from hf_graph2text.training.corpora import read_data
from hf_graph2text.training.recipe import DataSettings, load_recipe

from .support import CASES, ROOT, first_references, tiny_model

AMR = kind_named("amr")
BORN = """# ::snt Ada Byron was not born on December 10, 1815 with 12 cats.
(b / bear-02 :polarity - :ARG1 (p / person :wiki "Ada_Lovelace" :name (n / name :op2 "Byron" :op1 "Ada"))
   :time (d / date-entity :year 1815 :month 12 :day 10) :accompanier (c / cat :quant 12))"""


def graph_of(text):
    return as_graph_list(text)[0]


def worded(text):
    return AMR.word(graph_of(text), Lexicon()).graph


def laid_out(text):
    graph = worded(text)
    return "".join(piece.text or f" {graph.nodes[piece.node]}" for piece in AMR.linear_layout(graph)).strip()


def aligned(text, sentence=None):
    graph = worded(text)
    sentence = sentence or graph.references[0]
    return [(graph.nodes[m.node], sentence[m.start : m.end]) for m in AMR.align(graph, sentence, Lexicon())]


@pytest.fixture(scope="module")
def invented():
    grammar = Grammar(random.Random(0))
    return [grammar.graph() for _ in range(150)]


def test_simplification_keeps_polarity_and_merges_names_and_dates():
    assert worded(BORN).nodes == ("bear", "not", "person", "Ada Byron", "December 10, 1815", "cat", "12")


def test_the_layout_keeps_reentrancy_and_inverse_roles():
    text = (
        '(w / want-01 :ARG0 (p / person :name (n / name :op1 "Ada") :ARG0-of (s / sing-01)) :ARG1 (g / go-02 :ARG0 p))'
    )
    assert laid_out(text) == "want subject: ( person Ada subject of: sing) object: ( go subject: same Ada)"


@given(seed=st.integers(0, 10_000))
def test_the_order_of_arguments_does_not_reach_the_model(seed):
    rng = random.Random(seed)
    text = to_penman(Grammar(rng).graph())
    tree = penman.parse(text)
    for _, branches in tree.nodes():
        slots = [i for i, (role, _) in enumerate(branches) if role[:-1] in (":ARG", ":op")]
        for slot, branch in zip(slots, rng.sample([branches[i] for i in slots], len(slots)), strict=True):
            branches[slot] = branch
    assert laid_out(penman.format(tree)) == laid_out(text)


def test_invented_sentences_say_their_graphs(invented, processor):
    assert [
        (g.references, processor.missing(g, g.references[0])) for g in invented if processor.missing(g, g.references[0])
    ] == []


def test_names_dates_and_quantities_are_anonymised_and_restored(invented):
    processor, graph = Graph2TextProcessor.fit(invented, merges=20, anonymise=True), graph_of(BORN)
    labels = processor.encode(graph, graph.references[0])["labels"]
    assert processor.tokenizer.decode(labels) == "<name0> was not born on<name1> with<name2> cats.</s>"
    other = graph_of(BORN.replace("Ada", "Åsa").replace("1815", "1901").replace(":quant 12", ":quant 3"))
    assert processor.decode(labels, other) == "Åsa Byron was not born on December 10, 1901 with 3 cats."


def test_a_processor_of_the_first_format_reads_amr_as_it_did(invented):
    fitted = Graph2TextProcessor.fit(invented, merges=0)
    old = Graph2TextProcessor(fitted.tokenizer, "amr", anonymise=False, format_version=1)
    source = old.tokenizer.decode(old.encode(graph_of(BORN))["input_ids"])
    assert source == " bear - person name Byron Ada date-entity 1815 12 10 cat 12"


def test_the_aligner_finds_inflections_cues_and_the_nearer_of_two_words():
    text = "(p / possible-01 :polarity - :ARG1 (e / eat-01 :ARG0 (m / mouse :quant 2) :manner (q / quiet-04)))"
    pairs = [
        ("2", "Two"),
        ("mouse", "mice"),
        ("possible", "could"),
        ("not", "n't"),
        ("eat", "eaten"),
        ("quiet", "quietly"),
    ]
    assert aligned(text, "Two mice couldn't have eaten quietly.") == pairs
    graph = worded("(s / see-01 :ARG0 (d / dog :mod (o / old)) :ARG1 (d2 / dog :mod (y / young)))")
    order = [m.node for m in AMR.align(graph, "The young dog was seen by the old dog.", Lexicon())]
    assert order == [4, 3, 0, 2, 1]


@pytest.mark.parametrize(
    "text",
    [
        "# ::tok The lad @-@ ish one naps .\n(s / sleep-01~e.5 :ARG0 (b / boy~e.1))",
        "# ::tok The lad - ish one naps .\n# ::alignments 5-6|0 1-2|0.0 ::annotator x\n(s / sleep-01 :ARG0 (b / boy))",
    ],
    ids=["ISI", "JAMR"],
)
def test_a_files_alignments_are_used_for_its_own_sentence(text):
    assert aligned(text, "The lad-ish one naps.") == [("boy", "lad"), ("sleep", "naps")]
    assert aligned(text, "A boy slept.") == [("boy", "boy"), ("sleep", "slept")]


def test_missing_names_an_unsaid_name_concept_and_negation(processor):
    graph = graph_of(BORN)
    assert processor.missing(graph, graph.references[0]) == []
    assert processor.missing(graph, "Someone was born on 10 December 1815, twelve in all.") == [
        "-",
        "Ada",
        "Byron",
        "cat",
    ]


@pytest.mark.parametrize("encoder", ["self-attention", "convolution"])
def test_composed_paths_are_those_computed_one_by_one(invented, encoder):
    processor = Graph2TextProcessor.fit(invented, merges=20, compose_paths=True, max_length=2000)
    paths = tiny_model(processor, path_encoder=encoder).relations.paths
    batch = processor(invented[:4], return_tensors="pt")
    vectors, index = paths.encode(batch["relation_ids"], batch["path_steps"])
    distinct = {tuple(steps[steps >= 0].tolist()) for steps in batch["path_steps"].flatten(0, 1)} - {()}
    assert len(vectors) == len(distinct) == len(vectors.unique(dim=0))
    for graph, table in enumerate(batch["path_steps"]):
        for row in batch["relation_ids"][graph].unique():
            plain = paths(paths.steps(table[row][table[row] >= 0])[None])
            found = vectors[index[graph][batch["relation_ids"][graph] == row]]
            assert_close(found, plain.expand_as(found), atol=1e-5, rtol=1e-4)


@pytest.mark.parametrize("form", ["vectors", "bias"])
def test_a_model_of_composed_paths_learns_them_and_ignores_its_batch(invented, form):
    processor, graphs = Graph2TextProcessor.fit(invented, merges=20, compose_paths=True), invented[:3]
    model = tiny_model(processor, relation_attention=form)
    batch = processor(graphs, text=first_references(graphs), return_tensors="pt")
    output, alone = model(**batch), model(**processor(graphs[1], graphs[1].references[0], return_tensors="pt")).logits
    assert_close(output.logits[1, : alone.shape[1]], alone[0], atol=1e-4, rtol=1e-4)
    output.loss.backward()
    assert model.relations.paths.steps.weight.grad.any()
    options = {**batch, "num_beams": 2, "max_new_tokens": 5}
    assert torch.equal(model.generate(**options), model.generate(**options, use_cache=False))
    with pytest.raises(Graph2TextError, match="needs path_steps"):
        model(**{**batch, "path_steps": None})


def test_a_deep_graph_is_laid_out_whole():
    [graph] = read_graphs(CASES / "amr15_long.amr")
    simple = AMR.word(graph, Lexicon()).graph
    assert {piece.node for piece in AMR.linear_layout(simple) if piece.text is None} == set(range(len(simple.nodes)))


def test_a_release_is_read_as_it_is_unpacked(amr_release):
    settings = load_recipe(ROOT / "training/recipes/ldc2017t10-both.yaml", {"data.path": str(amr_release)})["data"]
    training, dev = read_data(DataSettings(**settings), {})
    assert [graph.id for graph in training] == ["training.1", "training.2"] and len(dev) == 2
    assert training[0].references == ("The well-fed boy naps.",) and training[0].metadata["node_alignments"]
    with pytest.raises(Graph2TextError, match="expects one folder like"):
        read_data(DataSettings(**settings | {"path": str(ROOT / "examples")}), {})


def test_the_amr_protocol_ignores_case_and_tokenisation(command, amr_release, tmp_path):
    (tmp_path / "out").write_text("the well-fed boy naps .\n" * 2)
    [folder] = amr_release.glob("**/amrs/split/test")
    output = command("evaluate", folder, "--hypotheses", tmp_path / "out", "--protocol", "amr", "--json")[1]
    assert json.loads(output)["bleu"] == pytest.approx(100)


@pytest.mark.parametrize(
    ("raw", "ordinary"),
    [
        ('" I do n\'t like grown - ups , " he said .', '"I don\'t like grown-ups," he said.'),
        ('Where is it ? "', "Where is it?"),
        ("whats the <i>price</i> i pay on friday", "What's the price I pay on Friday?"),
    ],
)
def test_cleaning(raw, ordinary):
    assert ordinary_text(raw) == ordinary


def test_a_tree_becomes_a_graph(tmp_path):
    rows = ["Ida Ida PROPN 4 nsubj", "did do AUX 4 aux", "not not PART 4 advmod", "try try VERB 0 root"]
    rows += ["to to PART 6 mark", "swim swim VERB 4 xcomp", ". . PUNCT 4 punct"]
    lines = ["{}\t{}\t{}\t{}\t_\t_\t{}\t{}\t_\t_\n".format(i, *row.split()) for i, row in enumerate(rows, 1)]
    (tmp_path / "t.conllu").write_text("# text = Ida did not try to swim.\n" + "".join(lines))
    [graph] = converted(tmp_path / "t.conllu", random.Random(0))
    assert laid_out(to_penman(graph)).endswith("Ida object: ( swim subject: same Ida)")
    assert ("try-01", "polarity", "-") in graph.triples


@pytest.mark.parametrize(
    "part, concept, said, unsaid",
    [
        ("(m / monetary-quantity :quant 20 :unit (d / dollar))", "dollar", "$20", "€20"),
        ("(d / date-entity :dayperiod (m / morning) :mod (t / today))", "today", "this morning", "one morning"),
        ("(b / between :op1 3 :op2 5)", "between", "three to five", "three and five"),
    ],
)
def test_a_concept_can_be_said_by_a_sign_or_an_idiom(processor, part, concept, said, unsaid):
    graph = graph_of(f"(n / need-01 :ARG1 {part})")
    assert processor.missing(graph, f"It needs {said}.") == []
    assert processor.missing(graph, f"It needs {unsaid}.") == [concept]


@pytest.mark.parametrize(
    "role, right, wrong",
    [("location", "Where did Ida sleep?", "When did Ida sleep?"), ("polarity", "Did Ida sleep?", "Ida slept.")],
)
def test_a_question_for_another_thing_is_missing(processor, role, right, wrong):
    graph = graph_of(f'(s / sleep-01 :ARG0 (p / person :name (n / name :op1 "Ida")) :{role} (u / amr-unknown))')
    assert [processor.missing(graph, text) for text in (right, wrong)] == [[], ["amr-unknown"]]


@pytest.mark.parametrize(
    "text, added",
    [
        ("My sister will be working if she can.", []),
        ("My sister worked as a banker.", ["banker"]),
        ("My sister's sister works.", ["sister"]),
    ],
)
def test_a_word_that_no_concept_accounts_for_is_an_addition(text, added):
    kind = kind_named("amr")
    worded = kind.word(graph_of("(w / work-01 :ARG0 (s / sister :poss (i / i)))"), Lexicon()).graph
    assert [text[start:end] for start, end in kind.added(worded, text, Lexicon())] == added


def test_a_lost_percent_or_interval_is_missing(processor):
    rise = graph_of("(r / rise-01 :ARG1 (p / price) :ARG2 (p2 / percentage-entity :value 5))")
    assert [processor.missing(rise, f"Prices rose 5{unit}.") for unit in ("%", " percent")] == [[], []]
    assert processor.missing(rise, "Prices rose 5.") == ["percentage-entity"]
    years = ":op1 (d / date-entity :year 2015) :op2 (e / date-entity :year 2019)"
    run = graph_of(f"(r / run-01 :time (i / date-interval {years}))")
    assert processor.missing(run, "It ran from 2015 to 2019.") == []
    assert processor.missing(run, "It ran in 2015 and 2019.") == ["date-interval"]


@pytest.mark.parametrize(
    "modal, outer, inner",
    [("obligate-01 {} :ARG2", "do not have to", "must not"), ("possible-01 {} :ARG1", "can't", "might not")],
)
def test_a_negation_on_the_wrong_side_of_a_modal_is_missing(modal, outer, inner):
    kind, form = kind_named("amr"), f"(m / {modal} (g / go-02 {{}} :ARG0 (y / you)))"
    for places, right, wrong in (((":polarity -", ""), outer, inner), (("", ":polarity -"), inner, outer)):
        worded = kind.word(as_graph_list(form.format(*places))[0], Lexicon())
        missing = [worded.labels(kind.unsaid(worded, f"You {words} go.", Lexicon())) for words in (right, wrong)]
        assert missing == [[], ["-"]]
