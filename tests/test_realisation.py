"""Inflection, relexicalisation, and the model of deep syntax."""

import json
import random
from dataclasses import replace

import pytest
import torch
from recombining import Recombiner, clauses
from transformers import AutoModel, AutoProcessor

from hf_graph2text import Graph2TextError, Graph2TextForConditionalGeneration, Graph2TextProcessor, generate
from hf_graph2text.generation.verbaliser import Verbaliser
from hf_graph2text.kinds import Part, kind_named
from hf_graph2text.language import derive, grammar_of
from hf_graph2text.language.anonymisation import Placeholder
from hf_graph2text.language.syntax.morphology import Morphology
from hf_graph2text.language.syntax.realisation import realise
from hf_graph2text.metrics import ContentRecall, FunctionWordF1
from hf_graph2text.readers import trees_in
from hf_graph2text.readers.objects import as_graph_list

from .support import first_references, tiny_model
from .trees import ACTIVE, NEGATIVE, TREES, conllu


def deep(penman):
    return as_graph_list(f"# ::kind deep-syntax\n{penman}")[0]


@pytest.mark.parametrize(
    "lemma, tag, form",
    [
        ("manger", "VERB Ind Imp 1 Plur", "mangions"),
        ("placer", "VERB Ind Past 3 Plur", "placèrent"),
        ("placer", "VERB Ind Imp 3 Sing", "plaçait"),
        ("céder", "VERB Ind Fut 3 Sing", "cédera"),
        ("acheter", "VERB Ind Pres 3 Plur", "achètent"),
        ("rappeler", "VERB Cnd Pres 1 Sing", "rappellerais"),
        ("nettoyer", "VERB Sub Pres 3 Sing", "nettoie"),
        ("devenir", "VERB Ind Past 1 Plur", "devînmes"),
        ("être", "VERB Sub Pres 2 Plur", "soyez"),
        ("aller", "VERB Imp Pres 2 Sing", "va"),
        ("devoir", "VERB Part Past Fem Plur", "dues"),
        ("satisfaire", "VERB Ind Pres 2 Plur", "satisfaites"),
        ("zorglubir", "VERB Part Pres", "zorglubissant"),
        ("complet", "ADJ Fem Plur", "complètes"),
        ("beau", "ADJ Masc Plur", "beaux"),
        ("travail", "NOUN Masc Plur", "travaux"),
        ("prix", "NOUN Masc Plur", "prix"),
    ],
)
def test_french_forms_need_no_training(lemma, tag, form):
    assert Morphology().inflect(lemma, tag) == form


def test_an_unseen_lemma_is_inflected_like_those_that_end_as_it_does():
    seen = {
        "carry": "carried",
        "hurry": "hurried",
        "walk": "walked",
        "jump": "jumped",
        "start": "started",
        "go": "went",
    }
    english = Morphology("en", forms={"VERB Past": seen})
    forms = [english.inflect(verb, "VERB Past") for verb in ("ferry", "blink", "go", "tango")]
    assert forms == ["ferried", "blinked", "went", "tangoed"]


@pytest.mark.parametrize(
    "before, node, after, text",
    [
        ("le", "arbre :gender masc", ".", "L'arbre."),
        ("l'", "haie :gender fem", " ?", "La haie ?"),
        ("près du", "île :gender fem", "!", "Près de l'île !"),
        ("à le", "héros :gender masc", "", "Au héros"),
        ("de les", "cheval :number plur", "", "Des chevaux"),
        ("au", "hôtel :gender masc", "", "À l'hôtel"),
        ("ce", "homme :gender masc", "", "Cet homme"),
        ("ce", "eau :gender fem", "", "Cette eau"),
        ("ma", "amie :gender fem", "", "Mon amie"),
        ("mon", "harpe :gender fem", "", "Ma harpe"),
        ("de", "Hughes", "", "De Hughes"),
        ("parce que", "Anne", "", "Parce qu'Anne"),
        ("de le", "faire :form inf", "", "De le faire"),
        ("ce", "être :tense pres", "", "C'est"),
        ("où", "aller :tense pres", "-il?", "Où va-t-il ?"),
        ("donne-le", "ici :pos NOUN", "", "Donne-le ici"),
        ("«", "iPhone :pos PROPN", "»", "« iPhone »"),
        ("", "www.aldco.fr :pos PROPN", "", "www.aldco.fr"),
        ("si il", "venir :tense pres", "", "S'il vient"),
        ("ils ne ont pas", "chanter :form part :tense past", " que oui", "Ils n'ont pas chanté que oui"),
        ("- le", "chat", ".", "Le chat."),
        ("", "-5 :pos NUM", "", "-5"),
        ("oui ( le", "chat", ").", "Oui (le chat)."),
        ("oui (le", "chat", " ».", "Oui le chat."),
        ("oui « (le", "chat", ")).", "Oui (le chat)."),
    ],
)
def test_words_meet_as_french_has_them(before, node, after, text):
    word, stray = Placeholder("name", 0), Placeholder("name", 7)
    assert realise([f" {before}", word, stray, after], deep(f"(n / {node})"), {word: 0}, Morphology()) == text


def test_an_adjective_takes_its_form_before_a_vowel():
    tree, fine = Placeholder("name", 0), Placeholder("name", 1)
    graph = deep("(n / arbre :attr (b / beau :pos ADJ))")
    assert realise([" un", fine, tree], graph, {tree: 0, fine: 1}, Morphology()) == "Un bel arbre"


@pytest.mark.parametrize("before, text", [(" le", "Tout l'arbre"), (" près du", "Près de tout l'arbre")])
def test_tout_stands_before_the_determiner(before, text):
    tree, whole = Placeholder("name", 0), Placeholder("name", 1)
    graph = deep("(n / arbre :gender masc :attr (t / tout :pos ADJ))")
    assert realise([before, whole, tree], graph, {tree: 0, whole: 1}, Morphology()) == text


@pytest.mark.parametrize("anonymise", [True, False])
def test_targets_decode_to_their_sentences(french_processor, french_graphs, anonymise):
    processor = french_processor.in_form(anonymise)
    without_trees = [replace(graph, metadata={}) for graph in french_graphs]
    for graphs in (french_graphs, without_trees):
        labels = processor(graphs, text=first_references(graphs), return_tensors="pt")["labels"]
        assert processor.batch_decode(labels, graphs=graphs) == list(TREES)


def test_anonymisation_hides_every_content_word_but_adverbs(french_processor, french_graphs):
    row = french_processor.encode(french_graphs[-1], french_graphs[-1].references[0])
    for ids in (row["input_ids"], row["labels"]):
        written = french_processor.tokenizer.decode(ids)
        assert "doucement" in written and not any(word in written for word in ("barque", "petit", "rouge", "balanc"))
    renamed = replace(french_graphs[0], nodes=("suivre", "aigle", "hirondelle"))
    assert french_processor.encode(renamed) == french_processor.encode(french_graphs[0])
    labels = french_processor.encode(french_graphs[0], ACTIVE)["labels"]
    assert french_processor.decode(labels, renamed) == "L'aigle suit l'hirondelle."


def test_adverbs_can_have_placeholders_too(french_graphs):
    processor = Graph2TextProcessor.fit(french_graphs, merges=10, kind_options={"anonymise_adverbs": True})
    graph = french_graphs[-1]
    labels = processor.encode(graph, graph.references[0])["labels"]
    other = replace(graph, nodes=tuple(node.replace("doucement", "maladroitement") for node in graph.nodes))
    assert processor.decode(labels, other) == graph.references[0].replace("doucement", "maladroitement")
    with pytest.raises(Graph2TextError, match="kind_options of deep syntax are anonymise_adverbs"):
        Graph2TextProcessor.fit(french_graphs, kind_options={"adverbs": True})


def test_the_papers_input_keeps_only_the_prepositions_of_arguments(french_graphs, tmp_path):
    Graph2TextProcessor.fit(french_graphs, merges=10, kind_options={"function_words": False}).save_pretrained(tmp_path)
    processor, graph = AutoProcessor.from_pretrained(tmp_path), french_graphs[3]
    read = processor.source(graph).graph
    assert "de" in read.nodes and "dans" not in (*read.nodes, *(own.get("prep") for own in read.features))
    assert processor.decode(processor.encode(graph, graph.references[0])["labels"], graph) == graph.references[0]


@pytest.mark.parametrize(
    "node, before, tag, text",
    [
        ('avoir :mood ind :tense pres :expletive "il y"', " il y", "VERB Inf", "Il y a."),
        ("partir :mood ind :tense fut", " ils", "VERB Ind Past 3 Plur", "Ils partiront."),
        (
            "punir :mood ind :tense fut :voice passive",
            " il ne fut pas",
            "VERB Part Past Masc Sing",
            "Il ne sera pas puni.",
        ),
        ("beau :pos ADJ :mood ind :tense pres :copula yes", " ce est", "ADJ Masc Sing", "C'est beau."),
        ("beau :pos ADJ :mood ind :tense fut :copula yes", " c'était", "ADJ Masc Sing", "Ce sera beau."),
    ],
)
def test_the_graph_decides_the_tense_and_the_decoder_the_agreement(node, before, tag, text):
    name = Placeholder("name", 0)
    assert (
        realise([before, name, Placeholder("tag", 0), "."], deep(f"(a / {node})"), {name: 0}, Morphology(tags=[tag]))
        == text
    )


def test_recombined_trees_and_clauses_say_their_texts():
    trees, rng = list(trees_in(conllu().split("\n"))), random.Random(0)
    recombiner = Recombiner(trees, rng)
    made = [
        *(recombiner.recombined(tree) for tree in trees * 30),
        *(clause for tree in trees for clause in clauses(tree)),
    ]
    texts = {tree.text for tree in made}
    assert {"Les pommes, les poires et les figues sont mûres.", "Le chat mange la souris rouge."} <= texts
    for tree in made:
        assert [tree.text[slice(*word.span)].lower() for word in tree.words] == [w.form.lower() for w in tree.words]
        assert len(derive(tree, grammar_of("fr")).nodes) >= 2


def test_only_a_dual_model_has_two_forms(french_graphs):
    with pytest.raises(Graph2TextError, match="only with placeholders"):
        Graph2TextProcessor.fit(french_graphs, merges=10).in_form(False)


def test_a_lost_word_or_negation_is_missing(french_processor, french_graphs):
    graph = french_graphs[list(TREES).index(NEGATIVE)]
    assert french_processor.missing(graph, NEGATIVE) == []
    assert french_processor.missing(graph, "Elle est partie avec Anne.") == ["Anne Roux", "pas"]


def test_factors_reach_the_model_and_are_saved(french_processor, french_graphs, tmp_path):
    model = tiny_model(french_processor)
    torch.nn.init.normal_(model.factors.projection.weight, std=0.1)
    batch = french_processor(french_graphs, text=list(TREES), return_tensors="pt")
    assert model(**batch).loss != model(**{**batch, "factor_ids": torch.zeros_like(batch["factor_ids"])}).loss
    model.save_pretrained(tmp_path)
    french_processor.save_pretrained(tmp_path)
    again = AutoProcessor.from_pretrained(tmp_path)(french_graphs, text=list(TREES), return_tensors="pt")
    assert AutoModel.from_pretrained(tmp_path)(**again).loss == model(**batch).loss
    assert {"gender", "tense", "role"} < json.loads((tmp_path / "config.json").read_bytes())["factors"].keys()
    options = {**french_processor(french_graphs, return_tensors="pt"), "num_beams": 2, "max_new_tokens": 8}
    assert model.generate(**options).tolist() == model.generate(**options, use_cache=False).tolist()


def test_fresh_factors_leave_a_backbone_as_it_is(backbones, french_graphs):
    processor = Graph2TextProcessor.fit(french_graphs, backbone=backbones["bart"], anonymise=True)
    model = Graph2TextForConditionalGeneration.from_backbone(backbones["bart"], processor)
    batch = processor(french_graphs, text=list(TREES), return_tensors="pt")
    plain = model.backbone.get_encoder()(batch["input_ids"], batch["attention_mask"]).last_hidden_state
    assert torch.allclose(model(**batch).encoder_last_hidden_state, plain, atol=1e-5)


def test_even_an_untrained_model_writes_no_placeholder(french_processor, french_graphs):
    for [result] in Verbaliser(tiny_model(french_processor), french_processor, max_new_tokens=20)(french_graphs):
        assert "<name" not in result["generated_text"] and "<tag" not in result["generated_text"]


def test_a_joined_clause_can_become_a_sentence():
    graph = deep("(a / rire :mood ind :arg0 (b / Anne) :conj (c / lire :mood ind :arg0 (d / Luc)))")
    halves = kind_named(graph.kind).halve(Part(graph, graph))
    assert [half.graph.triples for half in halves] == [[("rire", "arg0", "Anne")], [("lire", "arg0", "Luc")]]


def test_dual_training_learns_both_forms(command, tmp_path):
    (tmp_path / "a.conllu").write_text(conllu(), encoding="utf-8")
    options = ["--dual", "--max_steps", 150, "--placeholders", 8, "--max_length", 160]
    assert command("train", "toy", "--data", tmp_path / "a.conllu", "--output", tmp_path / "m", *options)[0] == 0
    for form in ("--anonymise", "--no-anonymise"):
        assert command("generate", tmp_path / "a.conllu", "--model", tmp_path / "m", form, "--num-beams", 1)[
            1
        ].splitlines() == list(TREES)


def test_content_recall_and_function_word_f1(french_graphs):
    def scores(text):
        pair = {"predictions": [text], "references": french_graphs[:1]}
        return ContentRecall().compute(**pair)["content_recall"], FunctionWordF1().compute(**pair)["function_word_f1"]

    assert scores(ACTIVE) == scores("Les chats mangeaient la souris") == (1, 1)
    assert scores("Le chat mange.") == pytest.approx((2 / 3, 2 / 3))
    assert scores("Un chat mange du souris.") == pytest.approx((1, 2 / 5))
    assert scores("") == (0, 0)


@pytest.mark.parametrize("verb, form", [("répondre", "répond"), ("chanter", "chante"), ("dire", "dit")])
@pytest.mark.parametrize("adverb", ["maladroitement", "zorglubement"])
def test_sr_fr_says_any_adverb_after_its_subject_and_verb(verb, form, adverb):
    graph = deep(f"(r / {verb} :mood ind :tense pres :arg0 (i / Paul) :mod (a / {adverb} :pos ADV))")
    assert generate(graph, "sr-fr")["generated_text"] == f"Paul {form} {adverb}."
