"""Exports against the PyTorch models that they are made of."""

import json
import shutil

import numpy as np
import pytest
import torch

from hf_graph2text import Graph2TextError, Graph2TextProcessor, PathEncoder, load
from hf_graph2text import Graph2TextForConditionalGeneration as Model
from hf_graph2text.exported.converting import convert_judge, convert_model
from hf_graph2text.exported.judge import ExportedJudge
from hf_graph2text.exported.model import ExportedModel
from hf_graph2text.faithfulness import JudgeModel, TrainedJudge
from hf_graph2text.generation.torch_model import TorchModel
from hf_graph2text.modules import beam_search

from .backbones import FAMILIES
from .support import EXAMPLES, TOY, python, tiny_model

HEADS = {"triple_loss_weight": 0, "graph_loss_weight": 0}


def lively(model):
    """The relations and factors of a new model are silent."""
    torch.manual_seed(0)
    for name, parameter in model.named_parameters():
        if "projection" in name or name.endswith("bias"):
            parameter.data.normal_(std=0.2)
    return model.eval()


def searched(network, rows, beams, shortlist=None):
    settings = beam_search.settings_of(network.generation_settings, {"num_beams": beams, "max_new_tokens": 11})
    return beam_search.search(network.decoder(rows, shortlist), len(rows), beam_search.plain_search(settings))


def assert_the_same_search(model, processor, graphs, folder, shortlist=None):
    convert_model(lively(model), processor, folder, quantised=False)
    rows = list(map(processor.encode, graphs))
    for beams in (1, 3):
        ours = searched(ExportedModel(folder), rows, beams, shortlist)
        theirs = searched(TorchModel(model, processor.tokenizer), rows, beams, shortlist)
        assert ours[0].tolist() == theirs[0].tolist() and ours[1] == pytest.approx(theirs[1], abs=1e-4)


@pytest.mark.parametrize("form", ["vectors", "bias", "none"])
def test_each_form_of_attention(processor, graphs, tmp_path, form):
    model = tiny_model(processor, relation_attention=form)
    assert_the_same_search(model, processor, graphs, tmp_path)


@pytest.mark.parametrize("paths", ["self-attention", "convolution"])
def test_factors_and_composed_paths(french_graphs, tmp_path, paths):
    processor = Graph2TextProcessor.fit(french_graphs, merges=50, placeholders=8, compose_paths=True)
    assert_the_same_search(tiny_model(processor, path_encoder=paths), processor, french_graphs, tmp_path)


@pytest.mark.parametrize("is_listed", [False, True])
@pytest.mark.parametrize("family", FAMILIES)
def test_each_pretrained_family(backbones, fitted, graphs, tmp_path, family, is_listed):
    processor = fitted(family)
    model = Model.from_backbone(backbones[family], processor, **HEADS)
    assert_the_same_search(model, processor, graphs, tmp_path, processor.shortlist if is_listed else None)


def test_a_judge_gives_the_same_logits(backbones, graphs, tmp_path):
    from transformers import AutoTokenizer

    model, tokenizer = (
        lively(JudgeModel.from_backbone(backbones["t5"], 2)),
        AutoTokenizer.from_pretrained(backbones["t5"]),
    )
    convert_judge(model, tokenizer, tmp_path, quantised=False)
    rows = [TrainedJudge(model, tokenizer).encode(graph, graph.references[0]) for graph in graphs]
    for ours, theirs in zip(ExportedJudge(tmp_path).read(rows), model.read(rows), strict=True):
        assert all(own == pytest.approx(padded[: len(own)], abs=1e-4) for own, padded in zip(ours, theirs, strict=True))


@pytest.mark.parametrize("beams", [1, 4])
def test_in_int8_not_even_a_score_depends_on_the_batch(toy_graphs, tmp_path, beams):
    model, processor = load("kg-en-compact")
    convert_model(model, processor, tmp_path, quantised=True)
    network, rows = ExportedModel(tmp_path), list(map(processor.encode, toy_graphs[::4]))
    together = searched(network, rows, beams)[1]
    assert together.tolist() == [searched(network, [row], beams)[1][0] for row in rows]
    assert np.abs(together - searched(TorchModel(model, processor.tokenizer), rows, beams)[1]).mean() < 0.05


@pytest.mark.parametrize("name, file", [("kg-en-compact", TOY), ("sr-fr", EXAMPLES / "sentences.conllu")])
def test_the_command_writes_the_same_texts_without_pytorch(command, tmp_path, name, file):
    assert command("export", name, "--output", tmp_path / "onnx")[0] == 0
    words = ["generate", str(file), "--no-verify", "--model"]
    script = f"""import sys; from hf_graph2text.cli import main; main({[*words, str(tmp_path / "onnx")]})
assert not {{"torch", "transformers"}} & sys.modules.keys()"""
    assert python("-c", script).stdout == command(*words, name, "--runtime", "torch")[1] == command(*words, name)[1]


def test_what_an_export_cannot_do_is_named(command, tmp_path):
    folder, generate = tmp_path / "onnx", ["generate", EXAMPLES / "triples.jsonl", "--model"]
    assert command("export", "kg-en-compact", "--output", folder, "--int8")[0] == 0
    assert "holds other files" in command("export", "kg-en-compact", "--output", folder)[2]
    assert "does not sample" in command(*generate, folder, "--sample")[2]
    assert "is not exported" in command(*generate, tmp_path, "--runtime", "onnx")[2]
    for name in ("export.json", "tokenizer.json", "decoder.onnx", "weights.bin"):
        shutil.copytree(folder, cut := tmp_path / name)
        (cut / name).write_bytes((folder / name).read_bytes()[:1000])
        status, _, error = command(*generate, cut)
        assert status == 1 and f"cannot load the export {cut}" in error
    (folder / "export.json").write_text(json.dumps({"format_version": 99}))
    assert "upgrade" in command(*generate, folder)[2]


def test_a_path_encoder_of_ones_own_is_refused(french_graphs, tmp_path):
    class Summed(PathEncoder, name="summed"):
        def forward(self, steps):
            return steps.sum(1)

    processor = Graph2TextProcessor.fit(french_graphs, merges=50, placeholders=8, compose_paths=True)
    with pytest.raises(Graph2TextError, match="Summed cannot be exported"):
        convert_model(tiny_model(processor, path_encoder="summed"), processor, tmp_path, quantised=False)


def test_torch_export_takes_the_relation_aware_attention(model, processor, graphs):
    batch = dict(processor(graphs, return_tensors="pt"), decoder_input_ids=torch.ones(len(graphs), 3, dtype=torch.long))
    inputs = {**batch, "use_cache": False, "return_dict": False}
    program = torch.export.export(lively(model), (), inputs)
    torch.testing.assert_close(program.module()(**inputs)[0], model(**inputs)[0])
