import copy
import json
import shutil

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from safetensors.torch import load_file
from torch.testing import assert_close
from transformers import TrainerCallback, TrainingArguments

from hf_graph2text import Graph2TextTrainer
from hf_graph2text.training.batching import TokenBudgetSampler
from hf_graph2text.training.cpu import CpuShortcuts

from .support import first_references, two_processes

SHORT_RUN = ["train", "toy", "--max_steps", 12, "--logging_steps", 1, "--eval_steps", 4, "--bf16", "false"]
SHORT_RUN += ["--max_new_tokens", 10, "--label_smoothing_factor", 0.1, "--disable_tqdm"]


def trainer_of(model, processor, graphs, folder, max_tokens=None, **settings):
    arguments = TrainingArguments(folder, use_cpu=True, report_to="none", save_strategy="no", max_steps=1, **settings)
    return Graph2TextTrainer(model, arguments, None, graphs, graphs, processor, max_tokens=max_tokens)


def history(folder, key):
    log = json.loads((folder / "trainer_state.json").read_text())["log_history"]
    return [entry[key] for entry in log if key in entry]


class KeepGradients(TrainerCallback):
    def on_pre_optimizer_step(self, *arguments, model, **others):
        self.gradients = {name: p.grad.clone() for name, p in model.named_parameters() if p.grad is not None}


@pytest.mark.parametrize("size", [4, 2, 1])
def test_accumulation_and_smoothing_give_the_gradients_of_one_batch(model, processor, graphs, tmp_path, size):
    plain = copy.deepcopy(model).train()
    output = plain(**processor(graphs, text=first_references(graphs), return_tensors="pt"), label_smoothing=0.1)
    output.loss.backward()
    settings = {"per_device_train_batch_size": size, "gradient_accumulation_steps": 4 // size, "max_grad_norm": 0}
    trainer = trainer_of(model, processor, graphs, tmp_path, label_smoothing_factor=0.1, logging_steps=1, **settings)
    trainer.add_callback(kept := KeepGradients())
    trainer.train()
    expected = {name: p.grad for name, p in plain.named_parameters() if p.grad is not None}
    assert_close(kept.gradients, expected, atol=1e-5, rtol=1e-3)
    for name in ("loss", "lm_loss", "triple_loss", "graph_loss"):
        assert trainer.state.log_history[0][name] == pytest.approx(output[name].item(), rel=1e-3)


def test_evaluation_gives_each_loss_and_bleu(model, processor, graphs, tmp_path):
    scores = trainer_of(model, processor, graphs, tmp_path, max_tokens=20).evaluate(max_new_tokens=4)
    output = model(**processor(graphs, text=first_references(graphs), return_tensors="pt"))
    for name in ("loss", "lm_loss", "triple_loss", "graph_loss"):
        assert scores[f"eval_{name}"] == pytest.approx(output[name].item(), rel=1e-4)
    assert 0 <= scores["eval_bleu"] < 20


def test_the_toy_recipe_learns_and_keeps_its_best_checkpoint(command, tmp_path):
    assert command("train", "toy", "--output", tmp_path / "toy")[:2] == (0, "")
    for name in ("lm_loss", "triple_loss", "graph_loss"):
        assert history(tmp_path / "toy", name)[-1] < history(tmp_path / "toy", name)[0] / 3
    best = json.loads((tmp_path / "toy" / "trainer_state.json").read_text())
    assert best["best_metric"] == max(history(tmp_path / "toy", "eval_bleu")) > 50
    assert_close(*(load_file(f"{f}/model.safetensors") for f in (tmp_path / "toy", best["best_model_checkpoint"])))
    (tmp_path / "new.jsonl").write_text('{"triples": [["Zoë Quay", "location", "Ærø"]]}')
    assert command("generate", tmp_path / "new.jsonl", "--model", tmp_path / "toy")[1] == "Zoë Quay is in Ærø.\n"


@pytest.mark.parametrize("torn", ["trainer_state.json", "everything but the weights"])
def test_a_killed_run_ends_where_an_unbroken_one_does(command, tmp_path, torn):
    run = [*SHORT_RUN, "--dropout", 0.1, "--save_total_limit", 3, "--max_steps", 15, "--eval_steps", 5, "--output"]
    whole, killed = tmp_path / "whole", tmp_path / "killed"
    assert command(*run, whole)[0] == 0
    shutil.copytree(whole, killed, ignore=shutil.ignore_patterns("checkpoint-15"))
    if torn == "trainer_state.json":
        (killed / "checkpoint-10" / torn).write_text('{"global_st')
    else:
        for file in (killed / "checkpoint-10").iterdir():
            file.suffix == ".safetensors" or file.unlink()
    started = (killed / "checkpoint-5" / "model.safetensors").stat().st_mtime_ns
    assert command(*run, killed)[0] == 0
    assert (killed / "checkpoint-5" / "model.safetensors").stat().st_mtime_ns == started
    ends = [load_file(folder / "checkpoint-15" / "model.safetensors") for folder in (whole, killed)]
    assert_close(*ends, atol=0, rtol=0)
    assert history(killed, "lm_loss") == history(whole, "lm_loss")


@pytest.mark.parametrize(
    "options",
    [["--gradient_accumulation_steps", 2], ["--triple_loss_weight", 0, "--max_tokens", 20]],
    ids=["both heads", "one head, and batches too small to share"],
)
def test_two_processes_follow_the_loss_curve_of_one(command, tmp_path, options):
    run = [*SHORT_RUN, "--muon", "false", "--learning_rate", 0.002, *options, "--output"]
    assert command(*run, tmp_path / "one")[0] == 0
    two_processes(*run, tmp_path / "two")
    assert (tmp_path / "two" / "checkpoint-12" / "rng_state_1.pth").exists()
    for key in ("loss", "graph_loss", "eval_loss", "grad_norm"):
        assert history(tmp_path / "two", key) == pytest.approx(history(tmp_path / "one", key), rel=2e-3)


def test_fine_tuning_attaches_the_heads_that_a_checkpoint_lacks(command, model, processor, tmp_path):
    model.drop_heads()
    model.save_pretrained(tmp_path / "start"), processor.save_pretrained(tmp_path / "start")
    (tmp_path / "own.csv").write_text("subject,predicate,object,text\nA,location,B,A is in B.\n")
    places = ["--model", tmp_path / "start", "--data", tmp_path / "own.csv", "--output", tmp_path / "tuned"]
    assert command("train", "fine-tune", *places, "--num_train_epochs", 2)[0] == 0
    assert history(tmp_path / "tuned", "triple_loss") and history(tmp_path / "tuned", "graph_loss")


@given(
    sizes=st.lists(st.tuples(st.integers(1, 200), st.integers(1, 200), st.integers(1, 5)), min_size=1, max_size=60),
    budget=st.integers(1, 3000),
    epoch=st.integers(0, 3),
)
def test_token_budget_batches_hold_every_graph_once(sizes, budget, epoch):
    sampler = TokenBudgetSampler(sizes, budget, seed=0)
    sampler.set_epoch(epoch)
    batches = list(sampler)
    assert len(batches) == len(sampler) and all(batches) and batches == list(sampler)
    assert sorted(index for batch in batches for index in batch) == list(range(len(sizes)))


def test_the_rounded_linear_layer_is_the_plain_one():
    layer, states = torch.nn.Linear(8, 6), torch.randn(3, 7, 8, requires_grad=True)

    def results():
        with torch.autocast("cpu", torch.bfloat16):
            output = layer(states)
        return output, *torch.autograd.grad(output.float().square().sum(), [states, *layer.parameters()])

    plain = results()
    with CpuShortcuts():
        fast = results()
    assert "RoundedLinear" in str(fast[0].grad_fn.next_functions)
    assert_close(fast, plain, atol=0.05, rtol=0.02)


def test_the_fast_dropout_drops_its_share_and_follows_the_seed():
    def dropped(seed):
        torch.manual_seed(seed)
        with CpuShortcuts():
            return torch.nn.Dropout(0.3)(torch.ones(100_001))

    assert dropped(0).eq(0).float().mean() == pytest.approx(0.3, abs=0.01)
    assert dropped(0).unique().tolist() == pytest.approx([0, 1 / 0.7], rel=1e-4)
    assert dropped(0).equal(dropped(0)) and not dropped(0).equal(dropped(1))
