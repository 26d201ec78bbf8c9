"""Cards, and pushing to a mock Hub. Each push and each load is a process of its own, as a user's would be."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from huggingface_hub import ModelCard

from hf_graph2text import model_path
from hf_graph2text.hub.shipped import CHECKPOINTS, SHIPPED

from .hub import TOKEN
from .support import EXAMPLES, ROOT, python

TRIPLES = EXAMPLES / "triples.jsonl"


def usage(card):
    return re.search(r"```python\n(.*?)```", card, re.S)[1]


def test_a_fine_tuned_models_card_has_its_record_and_inherits_the_terms(command, tmp_path, capsys):
    for split in ("train", "dev"):
        (tmp_path / f"{split}.jsonl").write_bytes(TRIPLES.read_bytes())
    folder, notice = tmp_path / "out" / "a_b", "<script>*Ours* [x](y)"
    options = ["--max_steps", 2, "--license", "mit", "--notices", json.dumps([notice])]
    assert command("train", "fine-tune", "--data", tmp_path, "--output", folder, *options)[0] == 0
    card = ModelCard.load(folder / "README.md")
    scored = json.loads(command("evaluate", TRIPLES, "--model", folder, "--no-coverage", "--json")[1])
    [result] = card.data.eval_results
    assert (
        result.metric_value == pytest.approx(scored["bleu"], abs=0.5) and scored["bleu_signature"] in result.metric_name
    )
    assert (card.data.license, card.data.language) == ("apache-2.0", "en")
    for part in ("Rel2Text", "under mit", "0.001", "threads", "&lt;script&gt;\\*Ours"):
        assert part in card.text
    exec(usage(card.text), {})
    assert "Kestrel Point" in capsys.readouterr().out


@pytest.mark.parametrize("name", SHIPPED)
def test_a_shipped_model_has_one_card_and_its_config_the_same_terms(name):
    card = (ROOT / "model_cards" / f"{name}.md").read_text(encoding="utf-8")
    assert (CHECKPOINTS / name / "README.md").read_text(encoding="utf-8") == card and "](../" not in card
    terms = json.loads((CHECKPOINTS / name / "config.json").read_bytes())["terms"]
    assert terms["license"] == ModelCard(card).data.license
    assert ("non-commercial" in terms["notices"][0]) == ("-nc-" in terms["license"]) == ("non-commercial use" in card)


def test_every_way_of_pushing_gives_a_model_that_loads_by_its_id(hub, hub_environment, command, tmp_path):
    script = f"""
from transformers import AutoModel, AutoProcessor, TrainingArguments
from hf_graph2text import Graph2TextTrainer, model_path
from hf_graph2text.cli import main

assert main(["push", "kg-en-compact", "me/command"]) == 0
model, processor = (auto.from_pretrained(model_path("kg-en-compact")) for auto in (AutoModel, AutoProcessor))
model.push_to_hub("model")
processor.push_to_hub("me/model")
AutoModel.from_pretrained("me/command").push_to_hub("me/copy")
arguments = TrainingArguments({str(tmp_path / "run")!r}, hub_model_id="me/trainer")
Graph2TextTrainer(model, arguments, processing_class=processor).push_to_hub()
"""
    python("-c", script, env=hub_environment)
    repos = ["me/command", "me/model", "me/copy", "me/trainer"]
    for repo in repos:
        assert hub.repos[repo].keys() == {file.name for file in Path(model_path("kg-en-compact")).glob("*.*")}
        card = hub.repos[repo]["README.md"].decode()
        assert f'model="{repo}")' in usage(card) and "Rel2Text" in card
    script = f"""
from transformers import AutoModel, AutoProcessor

for repo in {repos}:
    model, processor = (auto.from_pretrained(repo, trust_remote_code=True) for auto in (AutoModel, AutoProcessor))
    graphs = [__import__("json").loads(line) for line in open({str(TRIPLES)!r}, encoding="utf-8")]
    print(*processor.batch_decode(model.generate(**processor(graphs, return_tensors="pt")), graphs=graphs), sep="\\n")
"""
    loaded = python("-c", script, env=hub_environment | {"HF_HUB_CACHE": str(tmp_path / "fresh")}, cwd=tmp_path)
    assert loaded.stdout == command("generate", TRIPLES, "--model", "kg-en-compact", "--no-coverage")[1] * len(repos)


@pytest.mark.parametrize(
    "token, repo, cause",
    [
        ("", "me/none", "hf auth login"),
        ("hf_other", "me/refused", "may not write.*check that your token"),
        (TOKEN, "broken/upload", "cannot push to broken/upload.*nothing local"),
        (TOKEN, "me/a b", "cannot push to me/a b"),
    ],
)
def test_a_failed_push_says_why_and_changes_nothing(hub, hub_environment, token, repo, cause):
    folder = Path(model_path("kg-en-compact"))
    before = {file: file.stat().st_mtime_ns for file in folder.iterdir()}
    words = [sys.executable, "-m", "hf_graph2text", "push", folder, repo]
    done = subprocess.run(words, env=hub_environment | {"HF_TOKEN": token}, capture_output=True, text=True, timeout=200)
    assert done.returncode == 1 and re.search(cause, done.stderr) and "Traceback" not in done.stderr
    assert not hub.repos.get(repo) and before == {file: file.stat().st_mtime_ns for file in folder.iterdir()}


def test_an_incomplete_folder_is_not_pushed(command, model, tmp_path):
    model.save_pretrained(tmp_path)
    status, _, error = command("push", tmp_path, "me/half")
    assert status == 1 and "lacks processor_config.json" in error
