"""Starting from the T5 and BART families."""

import json
import shutil

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from peft import LoraConfig, get_peft_model
from safetensors.torch import load_file
from torch.testing import assert_close
from transformers import AutoModel, AutoModelForSeq2SeqLM, AutoTokenizer, GenerationMixin, TrainingArguments, pipeline

from hf_graph2text import Graph, Graph2TextError, Graph2TextProcessor, Graph2TextTrainer
from hf_graph2text import Graph2TextForConditionalGeneration as Model
from hf_graph2text.modules import beam_search
from hf_graph2text.modules.losses import TokenSample
from hf_graph2text.modules.stepping import TorchDecoder

from .backbones import FAMILIES
from .support import ROOT, TOY, first_references, labels

HEADS = {"biaffine_hidden_size": 8, "arc_size": 8, "label_size": 4, "graph_decoder_layers": 1, "graph_decoder_size": 8}


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.parametrize(("form", "anonymise"), [("vectors", False), ("bias", True)])
def test_a_new_model_has_the_logits_of_its_backbone(backbones, fitted, graphs, tmp_path, family, form, anonymise):
    processor = fitted(family, anonymise=anonymise)
    model = Model.from_backbone(backbones[family], processor, relation_attention=form, **HEADS)
    batch = fitted(family)(graphs, text=first_references(graphs), return_tensors="pt")
    stock = AutoModelForSeq2SeqLM.from_pretrained(backbones[family])
    expected = stock(**{name: batch[name] for name in ("input_ids", "attention_mask", "labels")}).logits
    model.save_pretrained(tmp_path)
    loaded, report = AutoModel.from_pretrained(tmp_path, output_loading_info=True)
    loaded.tie_weights()
    assert not any(report.values())
    words = len(fitted(family).tokenizer)
    for each in (model, loaded):
        assert_close(each(**batch).logits[..., :words], expected[..., :words], atol=1e-4, rtol=1e-4)


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.parametrize("settings", [{"lora_rank": 2, "sampled_tokens": 30}, {}], ids=["lora", "full"])
def test_a_trained_checkpoint_loads_by_itself(backbones, fitted, graphs, tmp_path, family, settings):
    start = shutil.copytree(backbones[family], tmp_path / "start")
    processor = fitted(family, anonymise=not settings)
    model = Model.from_backbone(start, processor, **HEADS)
    before = {name: tensor.clone() for name, tensor in model.state_dict().items()}
    arguments = TrainingArguments(tmp_path / "out", max_steps=3, learning_rate=0.01, use_cpu=True, report_to="none")
    Graph2TextTrainer(model, arguments, None, graphs, None, processor, **settings).train()
    shutil.rmtree(start)
    loaded, report = AutoModel.from_pretrained(tmp_path / "out/checkpoint-3", output_loading_info=True)
    batch = processor(graphs, text=first_references(graphs), return_tensors="pt")
    assert_close(loaded(**batch).logits, model.eval()(**batch).logits, atol=1e-3, rtol=1e-3)
    changed = {name for name, tensor in loaded.state_dict().items() if not tensor.equal(before[name])}
    assert {name.split(".")[0] for name in changed} == {"backbone", "relations", "triple_head", "graph_head"}
    assert any("shared" in name for name in changed) == (not settings) and not any(report.values())

    options = {**processor(graphs, return_tensors="pt"), "num_beams": 3, "max_new_tokens": 6}
    assert beam_search.plain_search(beam_search.settings_of(loaded.generation_config.to_dict(), options))
    texts = [processor.batch_decode(g(loaded, **options), graphs) for g in (Model.generate, GenerationMixin.generate)]
    assert texts[0] == texts[1]


def test_a_model_that_peft_wraps_trains_and_merges(backbones, fitted, graphs, tmp_path):
    processor, own = fitted("t5"), ["relations", "triple_head", "graph_head"]
    model = Model.from_backbone(backbones["t5"], processor, **HEADS)
    wrapped = get_peft_model(model, LoraConfig(r=2, target_modules=["q", "v"], modules_to_save=own))
    batch = processor(graphs, text=first_references(graphs), return_tensors="pt")
    before = wrapped.eval()(**batch).loss
    arguments = TrainingArguments(tmp_path, max_steps=3, learning_rate=0.01, use_cpu=True, report_to="none")
    Graph2TextTrainer(wrapped, arguments, None, graphs, None, processor).train()
    after = wrapped.eval()(**batch).loss
    wrapped.merge_and_unload().save_pretrained(tmp_path / "merged")
    assert after < before
    assert_close(AutoModel.from_pretrained(tmp_path / "merged")(**batch).loss, after)


def test_a_killed_lora_run_ends_where_an_unbroken_one_does(command, backbones, tmp_path):
    (tmp_path / "own.yaml").write_text(f"backbone:\n  pretrained: {backbones['flan-t5']}\nmodel: {HEADS}")
    run = ["train", tmp_path / "own.yaml", "--data", TOY, "--lora_rank", 2, "--max_steps", 4, "--save_steps", 2]
    run += ["--eval_strategy", "no", "--learning_rate", 0.01, "--max_tokens", 300, "--sampled_tokens", 20, "--output"]
    assert command(*run, tmp_path / "whole")[0] == 0
    shutil.copytree(tmp_path / "whole", tmp_path / "killed", ignore=shutil.ignore_patterns("checkpoint-4"))
    assert command(*run, tmp_path / "killed")[0] == 0
    assert_close(*(load_file(tmp_path / name / "model.safetensors") for name in ("whole", "killed")), atol=0, rtol=0)


@pytest.mark.parametrize("family", ["t5", "byt5", "bart", "mbart"])
@given(names=st.lists(labels | st.sampled_from(["Tromsø", "Tromso", "a<b", "</s>", "東京 ½"]), min_size=1, max_size=3))
def test_no_character_of_a_name_is_lost(fitted, family, names):
    processor = fitted(family, max_length=2000)
    graph = Graph.from_triples([("Elder", "has", name) for name in names])
    text = " and ".join(processor.source(graph).worded.graph.nodes)
    row = processor.encode(graph, text)
    assert processor.tokenizer.unk_token_id not in row["input_ids"] + row["labels"]
    assert processor.decode(row["labels"], graph) == text


def test_a_name_gets_its_capitals_and_accents_back(fitted):
    processor, graph = fitted("t5"), Graph.from_triples([("Kičk Pun", "location", "Elder")])
    assert (
        processor.decode(processor.tokenizer("A kick pun is in Elder.").input_ids, graph) == "A Kičk Pun is in Elder."
    )


def test_placeholders_keep_the_spaces_of_a_sentencepiece_text(fitted):
    graph, text = Graph.from_triples([("Tromsø Quay", "location", "Łódź")]), "Tromsø Quay, a pier, is in Łódź."
    processor = fitted("t5", anonymise=True)
    row = processor.encode(graph, text)
    assert len(set(row["labels"]) & set(processor.placeholder_token_ids)) == 2
    assert processor.decode(row["labels"], graph) == text


def test_a_sampled_softmax_estimates_the_whole_one():
    torch.manual_seed(0)
    logits, chances = torch.randn(200), torch.rand(200) * 0.5 + 0.1
    samples = [TokenSample.draw(chances, torch.tensor([7, -100]), None) for _ in range(2000)]
    assert all(sample.tokens[sample.columns[7]] == 7 for sample in samples)
    estimate = torch.stack([(logits[sample.tokens] + sample.log_weights).exp().sum() for sample in samples]).mean()
    assert estimate.item() == pytest.approx(logits.exp().sum().item(), rel=0.02)


def test_a_shortlist_is_the_search_with_all_other_tokens_forbidden(backbones, fitted, graphs):
    processor = fitted("flan-t5")
    model = Model.from_backbone(backbones["flan-t5"], processor, **HEADS)
    batch, listed = processor(graphs, return_tensors="pt"), [1, 4, 5]
    how = beam_search.plain_search(beam_search.settings_of(model.generation_config.to_dict(), {"max_new_tokens": 8}))
    for row, written in enumerate(
        beam_search.search(TorchDecoder(model, shortlist=listed, **batch), len(graphs), how)[0]
    ):
        others = set(range(len(processor.tokenizer))) - {*listed, *batch["input_ids"][row].tolist()}
        alone = processor(graphs[row : row + 1], return_tensors="pt")
        expected = model.generate(**alone, max_new_tokens=8, suppress_tokens=sorted(others - {0}))
        assert processor.decode(written, graphs[row]) == processor.decode(expected[0], graphs[row])
    with pytest.raises(Graph2TextError, match="no shortlist"):
        pipeline("graph-to-text")(graphs, shortlist=True)


def test_a_wrong_backbone_or_setting_is_named(backbones, tmp_path):
    (tmp_path / "config.json").write_text('{"model_type": "bert"}')
    with pytest.raises(Graph2TextError, match="not T5, Flan-T5, mT5"):
        Model.from_backbone(tmp_path)
    with pytest.raises(Graph2TextError, match="the setting dropuot"):
        Model.from_backbone(backbones["t5"], dropuot=0.1)


def test_byt5_reads_the_ids_of_its_own_tokenizer(backbones, fitted):
    text = "Tromsø 東京 <b> ½\t!"
    assert (
        fitted("byt5").tokenizer(text)["input_ids"]
        == AutoTokenizer.from_pretrained(backbones["byt5"])(text)["input_ids"]
    )


def test_mbart_is_told_its_language(backbones, fitted, graphs):
    processor = fitted("mbart")
    row, code = processor.encode(graphs[0], "Oui."), processor.tokenizer.convert_tokens_to_ids("fr_XX")
    assert row["input_ids"][0] == row["labels"][0] == code and processor.decode(row["labels"], graphs[0]) == "Oui."
    for family, language in (("mbart", None), ("mbart", "french"), ("t5", "fr_XX")):
        with pytest.raises(Graph2TextError, match="backbone_language has to be"):
            Graph2TextProcessor.fit(graphs, backbone=backbones[family], backbone_language=language)


@pytest.mark.parametrize("family", ["mt5", "byt5", "mbart"])
def test_the_recipe_for_another_language_trains_a_model_that_writes_it(command, backbones, tmp_path, family):
    rows = [{"triples": [[town, "pays", "Île"]], "text": f"{town} est en Île."} for town in ("Évry", "Œuf", "Ys")]
    (tmp_path / "fr.jsonl").write_text("".join(f"{json.dumps(row)}\n" for row in rows))
    run = ["train", ROOT / "training/recipes/multilingual.yaml", "--data", tmp_path / "fr.jsonl"]
    run += ["--pretrained", backbones[family], "--lora_rank", 0, "--max_steps", 120, "--learning_rate", 0.02]
    run += ["--backbone_language", "fr_XX"] * (family == "mbart")
    assert command(*run, "--card.language", "fr", "--output", tmp_path / "run")[0] == 0
    written = command("generate", tmp_path / "fr.jsonl", "--model", tmp_path / "run")[1]
    assert written.splitlines() == [row["text"] for row in rows]
