import json
import shutil

import pytest
import torch
from transformers import AutoConfig, AutoModel, AutoModelForSeq2SeqLM, AutoProcessor, pipeline

from hf_graph2text import Graph2TextConfig, Graph2TextError, Graph2TextForConditionalGeneration, read_graphs
from hf_graph2text.hub.loading import load
from hf_graph2text.hub.saving import FORMAT_VERSION
from hf_graph2text.hub.shipped import CHECKPOINTS, SHIPPED
from hf_graph2text.kinds import KINDS

from .support import ROOT, first_references, python, tiny_model


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


@pytest.fixture
def saved(model, processor, tmp_path):
    for part in (model, processor):
        part.save_pretrained(tmp_path / "saved")
    return tmp_path / "saved"


@pytest.mark.parametrize("form", ["vectors", "bias", "none"])
@pytest.mark.parametrize("auto", [AutoModel, AutoModelForSeq2SeqLM])
def test_the_auto_classes_load_the_same_model(processor, graphs, tmp_path, auto, form):
    model = tiny_model(processor, relation_attention=form)
    model.save_pretrained(tmp_path), processor.save_pretrained(tmp_path)
    loaded, texts = auto.from_pretrained(tmp_path), first_references(graphs)
    assert type(loaded) is Graph2TextForConditionalGeneration
    assert type(AutoConfig.from_pretrained(tmp_path)) is Graph2TextConfig
    batch = AutoProcessor.from_pretrained(tmp_path)(graphs, text=texts, return_tensors="pt")
    assert loaded(**batch).loss == model(**processor(graphs, text=texts, return_tensors="pt")).loss


def test_saving_loading_and_saving_changes_nothing(saved, tmp_path):
    for auto in (AutoModel, AutoProcessor):
        auto.from_pretrained(saved).save_pretrained(tmp_path / "again")
    assert contents(tmp_path / "again") == contents(saved)


@pytest.mark.parametrize("first", ["AutoModel", "AutoProcessor"])
def test_trust_remote_code_is_enough(saved, tmp_path, first):
    script = f"""
import transformers
for name in ({first!r}, "AutoConfig", "AutoModelForSeq2SeqLM", "AutoModel", "AutoProcessor"):
    loaded = getattr(transformers, name).from_pretrained({str(saved)!r}, trust_remote_code=True)
    name == "AutoConfig" or loaded.save_pretrained({str(tmp_path / "again")!r})
"""
    python("-c", script)
    assert contents(tmp_path / "again") == contents(saved)


def test_a_saved_pipeline_loads(tmp_path, graphs):
    verbalise = pipeline("graph-to-text")
    verbalise.save_pretrained(tmp_path)
    assert pipeline("graph-to-text", model=str(tmp_path))(graphs) == verbalise(graphs)


@pytest.mark.parametrize("name", ["config.json", "processor_config.json"])
def test_a_later_format_asks_for_an_upgrade(saved, name):
    settings = json.loads((saved / name).read_text())
    assert settings["format_version"] == 4
    (saved / name).write_text(json.dumps(settings | {"format_version": 5}))
    with pytest.raises(Graph2TextError, match="upgrade hf_graph2text"):
        load(str(saved))


@pytest.mark.parametrize("name", SHIPPED)
def test_a_shipped_model_is_small_whole_and_has_a_card(name, request, tmp_path):
    assert sum(map(len, contents(CHECKPOINTS / name).values())) <= 11_000_000
    whole = CHECKPOINTS / name
    if (whole / "adapter.json").exists():
        whole = request.getfixturevalue("with_backbones")[name]
    folder = shutil.copytree(whole, tmp_path / name)
    model, report = AutoModel.from_pretrained(folder, output_loading_info=True)
    assert model.dtype == torch.float32 and not any(report.values())
    assert "license:" in (ROOT / "model_cards" / f"{name}.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("kind", KINDS)
def test_a_checkpoint_of_a_released_format_opens_whole(kind):
    """Never write these folders again: a new format gets new ones beside them."""
    folders = list((ROOT / "tests" / "checkpoints").glob(f"format-*-{kind}"))
    assert f"format-{FORMAT_VERSION}-{kind}" in {folder.name for folder in folders}
    for folder in folders:
        model, report = AutoModel.from_pretrained(folder, output_loading_info=True)
        processor, graphs = AutoProcessor.from_pretrained(folder), list(read_graphs(folder / "graphs.jsonl"))
        batch = processor(graphs, text=first_references(graphs), return_tensors="pt")
        output, expected = model(**batch), json.loads((folder / "expected.json").read_bytes())
        assert not any(report.values())
        assert {name: output[name].item() for name in expected["losses"]} == pytest.approx(expected["losses"], rel=1e-4)
        assert processor.batch_decode(batch["labels"].clamp(min=0), graphs=graphs) == expected["texts"]
        written = model.generate(**processor(graphs, return_tensors="pt"), num_beams=2, max_new_tokens=12)
        results = pipeline("graph-to-text", model=str(folder))(graphs, num_beams=2, max_new_tokens=12, coverage=False)
        texts = json.loads((folder / "generated.json").read_bytes())
        assert processor.batch_decode(written, graphs) == [result["generated_text"] for result in results] == texts


def test_a_corpus_of_a_released_format_opens_whole():
    saved = list(read_graphs(ROOT / "tests" / "checkpoints" / "format-3-corpus" / "train.jsonl"))
    assert [graph.nodes for graph in saved] == [
        ("parler", "homme", "arbre", "pousser", "jardin"),
        ("manger", "chat", "souris"),
    ]
    assert saved[1].features[0]["voice"] == "passive" and len(saved[1].metadata["words"]) == 3
    assert saved[1].references == ("La souris a été mangée par le chat.",)
