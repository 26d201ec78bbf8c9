"""Recipes, and the data that they prepare."""

import json
import random
import re
from dataclasses import replace

import pytest

from hf_graph2text import Graph, Graph2TextProcessor, load
from hf_graph2text.language.lexicon import Lexicon
from hf_graph2text.training.augmentation import Augmentation, Augmenter
from hf_graph2text.training.preparation import fitted_processor, prepare
from hf_graph2text.training.recipe import load_recipe

from .support import EXAMPLES, ROOT, TOY

RECIPES = sorted((ROOT / "training" / "recipes").glob("*.yaml"))


@pytest.mark.parametrize("recipe", RECIPES, ids=lambda path: path.stem)
def test_every_recipe_takes_a_step(command, backbones, amr_release, tmp_path, recipe):
    settings = load_recipe(recipe)
    small = "--d_model 16 --encoder_layers 1 --decoder_layers 1"
    small = f"--pretrained {backbones['t5']}" if "pretrained" in settings["backbone"] else small
    if recipe.stem.endswith("further"):
        small = f"--model {ROOT}/tests/checkpoints/format-4-amr"
    small += " --max_tokens 500 --copies 2 --max_new_tokens 3" + " --label_size 4" * bool(settings["model"])
    kind = (
        "amr"
        if re.match("amr|ldc", recipe.stem)
        else "deep-syntax"
        if re.match("french|sr", recipe.stem)
        else "triples"
    )
    examples = {"amr": EXAMPLES / "sentences.amr", "deep-syntax": EXAMPLES / "sentences.conllu", "triples": TOY}
    data = amr_release if "splits" in settings["data"] else examples[kind]
    status, _, error = command("train", recipe, "--data", data, "--output", tmp_path, "--max_steps", 1, *small.split())
    assert status == 0, error
    model, processor = load(str(tmp_path))
    assert processor.kind == kind and bool(model.factors) == (kind == "deep-syntax")
    assert json.loads((tmp_path / "trainer_state.json").read_bytes())["log_history"][-1]["train_loss"] > 0


@pytest.mark.parametrize("corpus", ["webnlg", "ldc2015e86", "ldc2017t10"])
def test_the_papers_four_systems_differ_in_their_losses_alone(corpus):
    systems = ("baseline", "loss1", "loss2", "both")
    recipes = [load_recipe(RECIPES[0].with_stem(f"{corpus}-{system}")) for system in systems]
    weights = {(r["model"].pop("triple_loss_weight"), r["model"].pop("graph_loss_weight")) for r in recipes}
    assert weights == {(0, 0), (0.05, 0), (0, 0.15), (0.05, 0.15)}
    assert all(recipe == recipes[0] for recipe in recipes)


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        ("training:\n  learning_rat: 1", [], "did you mean learning_rate"),
        ("trainig:\n  seed: 1", [], "unknown section 'trainig'"),
        ("training:\n  learning_rate: fast", [], "must be a number"),
        ("training: [", [], "not valid YAML"),
        ("extends: own.yaml", [], "extends itself"),
        ("extends: toy", ["--max_step", 3], "did you mean max_steps"),
        ("extends: toy", ["--d_model", 30], "cannot build the model"),
        ("extends: toy", ["--data", "absent"], "absent"),
        ("training:\n  seed: 1", [], "--data"),
    ],
)
def test_a_wrong_recipe_gets_its_cause(command, tmp_path, content, options, cause):
    (tmp_path / "own.yaml").write_text(content)
    status, _, error = command("train", tmp_path / "own.yaml", "--output", tmp_path / "out", *options)
    assert status == 1 and cause in error


def test_preparation_is_cached_and_never_stale(graphs, processor, monkeypatch):
    def rows(graphs=graphs, processor=processor, **settings):
        return prepare(graphs, processor, **settings).to_list()

    first, varied = rows(), Augmentation(copies=2, rename=1.0)
    changed = [
        rows([replace(graphs[0], references=("Changed.",)), *graphs[1:]]),
        rows([replace(graphs[0], nodes=("Changed", *graphs[0].nodes[1:])), *graphs[1:]]),
        rows(processor=fitted_processor(graphs, merges=5)),
        rows(processor=fitted_processor(graphs, merges=6)),
        rows(augmentation=varied),
        rows(augmentation=varied, seed=1),
    ]
    assert len(set(map(str, [first, *changed]))) == 7
    monkeypatch.setattr(Graph2TextProcessor, "encode", None)
    assert rows() == first


def test_augmented_texts_still_say_every_node(toy_graphs, processor):
    augmenter, rng = Augmenter(Augmentation(2, *[0.5] * 7), toy_graphs, Lexicon()), random.Random(0)
    varied = [graph for original in toy_graphs * 3 for graph in augmenter.vary(original, rng)]
    assert len(set(varied) - set(toy_graphs)) > 200
    assert [(g.triples, text) for g in varied for text in g.references if processor.missing(g, text)] == []


def test_an_invented_name_is_not_said_to_be_a_sort_of_thing():
    texts = ["Bionico is a dessert from Mexico.", "Bionico comes from Mexico."]
    graph = Graph.from_triples([("Bionico", "country", "Mexico")], references=texts)
    augmenter, rng = Augmenter(Augmentation(rename=1.0), [graph], Lexicon()), random.Random(0)
    said = {text for _ in range(30) for text in augmenter.vary(graph, rng)[0].references} - set(texts)
    assert said and not any("dessert" in text for text in said)


@pytest.mark.parametrize("recipe", [r for r in RECIPES if re.match("ldc|amr3", r.stem)], ids=lambda path: path.stem)
def test_a_recipe_for_a_licensed_corpus_names_that_corpus_alone(recipe):
    card = load_recipe(recipe)["card"]
    [notice] = card["notices"]
    assert card["license"] == "other" and recipe.stem.partition("-")[0].replace("amr3", "ldc2020t02").upper() in notice


def test_the_rows_are_the_same_however_many_cores_prepare_them(toy_graphs, processor, monkeypatch, tmp_path):
    monkeypatch.setattr("hf_graph2text.training.preparation._SHARD", 20)
    prepared = []
    for cores in ({0}, {0, 1}):
        monkeypatch.setattr("os.sched_getaffinity", lambda _, cores=cores: cores, raising=False)
        monkeypatch.setattr("datasets.config.HF_DATASETS_CACHE", tmp_path / str(len(cores)))
        prepared.append(prepare(toy_graphs, processor, Augmentation(copies=2, rename=0.5)).to_list())
    assert prepared[0] == prepared[1] and len(prepared[0]) == 2 * len(toy_graphs)
