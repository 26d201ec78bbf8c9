"""Models that ship as adapters: export, first use, and the cache."""

import json
import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from types import SimpleNamespace

import huggingface_hub
import pytest
from export import main as export
from safetensors.torch import load_file, save_file
from torch.testing import assert_close

from hf_graph2text import Graph2TextError
from hf_graph2text.cli import main
from hf_graph2text.hub import adapters
from hf_graph2text.hub.loading import load
from hf_graph2text.hub.shipped import CHECKPOINTS

from .support import EXAMPLES, ROOT, TOY, first_references


@pytest.fixture(scope="module")
def exported(backbones, tmp_path_factory):
    folder, backbone = tmp_path_factory.mktemp("exported"), str(backbones["flan-t5"])
    run = f"train {ROOT}/training/recipes/kg-en.yaml --data {TOY} --max_steps 2 --warmup_steps 0 --lora_rank 2"
    assert main([*run.split(), "--pretrained", backbone, "--output", str(folder / "trained")]) == 0
    export(folder / "trained", folder / "tiny", backbone)
    return folder


@pytest.fixture
def fetches(monkeypatch, tmp_path):
    """The backbone's files come from its folder, and the cache is empty."""
    fetched = []
    monkeypatch.setattr(adapters, "_fetched", lambda own, file, _: fetched.append(file) or f"{own['backbone']}/{file}")
    monkeypatch.setattr(huggingface_hub.constants, "HF_ASSETS_CACHE", str(tmp_path / "assets"))
    return fetched


def test_an_assembled_adapter_is_the_trained_model(exported, fetches, graphs, tmp_path):
    assert not any(name.endswith("shared.weight") for name in load_file(exported / "tiny" / adapters.WEIGHTS))
    model, processor = load(str(shutil.copytree(adapters.assembled(exported / "tiny"), tmp_path / "moved")))
    batch = processor(graphs, text=first_references(graphs), return_tensors="pt")
    ours, trained = model(**batch), load(str(exported / "trained"))[0](**batch)
    assert_close((ours.logits, ours.triple_loss), (trained.logits, trained.triple_loss), atol=0.02, rtol=0.01)
    assert ours.graph_loss is None


def test_concurrent_first_uses_assemble_once(exported, fetches):
    with ThreadPoolExecutor(4) as pool:
        [folder] = set(pool.map(adapters.assembled, [exported / "tiny"] * 4))
    assert len(fetches) == 2 and load(str(folder))


def test_an_interrupted_first_use_leaves_nothing_that_counts(exported, fetches, monkeypatch, tmp_path):
    def interrupted(*arguments):
        arguments[-1].write_bytes(b"half")
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(adapters, "_merge", interrupted)
        adapters.assembled(exported / "tiny")
    folder = adapters.assembled(exported / "tiny")
    assert load(str(folder)) and not list(tmp_path.rglob(".draft*"))
    (folder / "model.safetensors").unlink()
    assert load(str(adapters.assembled(exported / "tiny")))


@pytest.mark.parametrize("changed", adapters.BORROWED_FILES)
def test_another_backbone_of_the_same_name_is_refused(exported, fetches, backbones, monkeypatch, tmp_path, changed):
    other = shutil.copytree(backbones["flan-t5"], tmp_path / "other")
    weights = {name: tensor + 1 for name, tensor in load_file(other / "model.safetensors").items()}
    save_file(weights, other / changed)
    monkeypatch.setattr(adapters, "_fetched", lambda name, file, _: str(other / file))
    with pytest.raises(Graph2TextError, match="that the model was trained on"):
        adapters.assembled(exported / "tiny")


@pytest.mark.parametrize(
    "manifest", sorted(CHECKPOINTS.glob(f"*/{adapters.MANIFEST}")), ids=lambda file: file.parent.name
)
def test_a_shipped_adapter_fetches_one_commit_of_its_backbone(manifest, monkeypatch):
    asked, own = [], json.loads(manifest.read_bytes())
    monkeypatch.setattr(huggingface_hub, "get_hf_file_metadata", lambda *_, **__: SimpleNamespace(size=1))
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", lambda *_, revision: asked.append(revision))
    adapters._fetched(own, "tokenizer.json", "a model")
    assert re.fullmatch("[0-9a-f]{40}", asked[0]) and len(own["tokenizer_fingerprint"]) == 64


def test_offline_the_message_says_what_is_needed_and_triples_fall_back(command):
    status, output, error = command("generate", EXAMPLES / "triples.jsonl", "--model", "kg-en")
    assert (status, output) == (1, "") and "needs google/flan-t5-small" in error
    status, output, error = command("generate", EXAMPLES / "triples.jsonl")
    assert status == 0 and "Ada Lovelace" in output and error.startswith("Falling back to kg-en-compact: kg-en needs")
    status, _, error = command("generate", EXAMPLES / "sentences.amr")
    assert status == 1 and "amr-en needs" in error


@pytest.mark.parametrize("rank", [2, 3])
def test_further_training_stays_one_adapter_only_at_the_same_rank(exported, backbones, tmp_path, rank):
    run = (
        f"train fine-tune --model {exported / 'trained'} --data {TOY} --max_steps 2 --warmup_steps 0 --eval_strategy no"
    )
    assert main([*run.split(), "--lora_rank", str(rank), "--output", str(tmp_path / "further")]) == 0
    with nullcontext() if rank == 2 else pytest.raises(Graph2TextError, match="nor adapted by LoRA"):
        export(tmp_path / "further", tmp_path / "adapter", str(backbones["flan-t5"]))
