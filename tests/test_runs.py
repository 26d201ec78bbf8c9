"""A run's folder: what may be written there, what resumes, and what damage gets."""

import json
import shutil

import pytest
from safetensors.torch import load_file
from torch.testing import assert_close

from hf_graph2text.cli import main
from hf_graph2text.hub.shipped import CHECKPOINTS

from .hub import TOKEN
from .support import EXAMPLES, ROOT, python

RUN = [
    "train",
    "toy",
    "--max_steps",
    "2",
    "--save_steps",
    "2",
    "--eval_strategy",
    "no",
    "--disable_tqdm",
    "--bf16",
    "false",
]
LONGER = [*RUN, "--max_steps", "3"]


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("runs")
    assert main([*RUN, "--hub_token", TOKEN, "--output", str(folder / "own")]) == 0
    assert main([*RUN, "--d_model", "32", "--merges", "20", "--output", str(folder / "other")]) == 0
    return folder


@pytest.fixture
def run(runs, tmp_path):
    return shutil.copytree(runs / "own", tmp_path / "run")


def steps(folder):
    return json.loads((folder / "trainer_state.json").read_bytes())["global_step"]


def test_no_saved_file_holds_the_token(runs):
    files = [file for file in runs.rglob("*") if file.is_file()]
    assert "training_args.bin" in {file.name for file in files}
    assert [file for file in files if TOKEN.encode() in file.read_bytes()] == []


def test_a_run_uploads_only_known_files_and_no_token(hub, hub_environment, tmp_path):
    (tmp_path / "run").mkdir()
    (tmp_path / "run" / "notes.txt").write_text("private")
    environment = {name: value for name, value in hub_environment.items() if name != "HF_TOKEN"}
    pushing = ["--push_to_hub", "--hub_model_id", "me/run", "--hub_token", TOKEN, "--save_steps", 1]
    python("-m", "hf_graph2text", *RUN, *pushing, "--output", tmp_path / "run", env=environment)
    assert hub.repos["me/run"].keys() == {file.name for file in (CHECKPOINTS / "kg-en-compact").glob("*.*")}
    assert not any(TOKEN.encode() in content for content in hub.repos["me/run"].values())


@pytest.mark.parametrize("name", ["README.md", "config.json"])
def test_a_folder_that_is_no_run_is_left_alone(command, tmp_path, name):
    (tmp_path / name).write_text("mine")
    status, _, error = command(*RUN, "--output", tmp_path)
    assert status == 1 and name in error and [file.read_text() for file in tmp_path.iterdir()] == ["mine"]


@pytest.mark.parametrize(
    "change", [["--learning_rate", 0.5], ["--d_model", 32], ["--data", EXAMPLES / "triples.jsonl"]]
)
def test_other_settings_or_data_are_another_run(command, run, change):
    card = (run / "README.md").read_text()
    status, _, error = command(*RUN, *change, "--output", run)
    assert status == 1 and change[0][2:] in error and (run / "README.md").read_text() == card


def test_a_run_outlives_a_change_of_the_code_and_may_grow_longer(command, run, monkeypatch):
    monkeypatch.setattr("hf_graph2text.training.preparation._code_digest", lambda: b"a later release")
    assert command(*LONGER, "--output", run)[0] == 0 and steps(run) == 3


@pytest.mark.parametrize("lora", [[], ["--lora_rank", 2]], ids=["full", "lora"])
def test_fine_tuning_resumes_without_the_model_that_it_began_from(command, tmp_path, lora):
    start = shutil.copytree(ROOT / "tests" / "checkpoints" / "format-4-triples", tmp_path / "start")
    run = ["train", "fine-tune", "--model", start, *lora, "--max_steps", 4]
    run += [
        "--save_steps",
        2,
        "--eval_strategy",
        "no",
        "--data",
        shutil.copy(start / "graphs.jsonl", tmp_path),
        "--output",
    ]
    assert command(*run, tmp_path / "whole")[0] == 0
    shutil.copytree(tmp_path / "whole", tmp_path / "killed", ignore=shutil.ignore_patterns("checkpoint-4"))
    shutil.rmtree(start)
    assert command(*run, tmp_path / "killed")[0] == 0
    assert_close(*(load_file(tmp_path / name / "model.safetensors") for name in ("whole", "killed")))


def test_a_run_of_format_3_resumes(command, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "tests" / "checkpoints" / "format-3-run", tmp_path / "old")
    monkeypatch.chdir(tmp_path / "old")
    first = (tmp_path / "old/run/checkpoint-1/model.safetensors").read_bytes()
    assert command("train", "recipe.yaml", "--max_steps", 2, "--output", "run")[0] == 0
    assert (
        steps(tmp_path / "old/run") == 2 and (tmp_path / "old/run/checkpoint-1/model.safetensors").read_bytes() == first
    )
    assert json.loads((tmp_path / "old/run/processor_config.json").read_bytes())["format_version"] == 3


@pytest.mark.parametrize("rate", [1e3, 1e30])
def test_a_run_that_diverges_fails(command, tmp_path, rate):
    status, _, error = command(
        *RUN, "--max_steps", 4, "--warmup_steps", 0, "--learning_rate", rate, "--output", tmp_path
    )
    assert status == 1 and "diverged" in error and not (tmp_path / "model.safetensors").exists()


def damaged(file, other, how):
    file.unlink() if how == "missing" else file.write_bytes(
        file.read_bytes()[:50] if how == "cut" else other.read_bytes()
    )


@pytest.mark.parametrize("how", ["missing", "cut", "foreign"])
def test_each_damaged_file_of_a_model_gets_one_line_or_does_no_harm(command, runs, run, how):
    generate = ["generate", EXAMPLES / "triples.jsonl", "--model", run, "--no-coverage", "--max-new-tokens", 3]
    whole, refused = command(*generate)[1], set()
    for file in [file for file in run.iterdir() if file.is_file()]:
        damaged(file, runs / "other" / file.name, how)
        status, output, error = command(*generate)
        if status or (file.name, how) != ("processor_config.json", "foreign"):
            assert (status, len(error.splitlines())) == (1, 1) or output == whole, file
        refused |= {file.name} if status else set()
        shutil.copy(runs / "own" / file.name, file)
    assert refused >= {"config.json", "model.safetensors", "tokenizer.json"}


@pytest.mark.parametrize("how", ["missing", "cut", "foreign"])
def test_each_damaged_file_of_a_run_gets_one_line_or_does_no_harm(command, runs, tmp_path, how):
    refused = set()
    for name in ["recipe.json", *(f"checkpoint-2/{file.name}" for file in (runs / "own/checkpoint-2").iterdir())]:
        run = shutil.copytree(runs / "own", tmp_path / name.replace("/", "-"))
        damaged(run / name, runs / "other" / name, how)
        status, _, error = command(*LONGER, "--output", run)
        assert error.splitlines()[-1].startswith("error: ") if status else steps(run) == 3, name
        refused |= {name.rpartition("/")[2]} if status else set()
    assert refused >= {"recipe.json", "optimizer.pt", "model.safetensors", "config.json", "tokenizer.json"}
