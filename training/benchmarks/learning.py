"""The speed and memory of training."""

import os
import tempfile
from functools import partial
from statistics import median
from typing import Any

from .measuring import RECIPES, T5, Rows, Setting, alternately, isolated, linearised, run_python, seconds
from .steps import step_times

_NO_HEADS = {"triple_loss_weight": 0.0, "graph_loss_weight": 0.0}
_QUIET = {"report_to": "none", "save_strategy": "no", "disable_tqdm": True, "num_train_epochs": 1}
_MAX_TOKENS = 1000
_TOKENS_A_ROUND = 12_500
_NARROW_LABELS = 128


def against_stock(setting: Setting) -> Rows:
    contenders = {
        "stock Seq2SeqTrainer": partial(_stock, setting, tuned=False),
        "stock, with length grouping and bf16 if native": partial(_stock, setting, tuned=True),
        "ours": partial(_ours, setting, own_vocabulary=True),
        "ours, with 32,128 output rows and no placeholders": partial(_ours, setting, own_vocabulary=False),
    }
    measures = alternately(contenders, setting.rounds)
    stock, tuned, *_ = (measure.value for measure in measures.values())
    for name, (rate, peak) in measures.items():
        ratios = f"; {rate / stock:.2f} times stock, {rate / tuned:.2f} times tuned stock" * name.startswith("ours")
        yield f"Training at T5-small's shape: {name}", f"{rate:.1f} examples/s{ratios}", peak


def _stock(setting: Setting, tuned: bool) -> float:
    import transformers as hf

    tokenizer, model = (
        hf.AutoTokenizer.from_pretrained(T5),
        hf.T5ForConditionalGeneration(hf.T5Config.from_pretrained(T5)),
    )
    rows = [tokenizer(linearised(g), text_target=text) for g in setting.sample("train") for text in g.references]
    options = {**_arguments(), "train_sampling_strategy": "group_by_length"} if tuned else _QUIET
    with tempfile.TemporaryDirectory() as folder:
        arguments = hf.Seq2SeqTrainingArguments(folder, **options)
        trainer = hf.Seq2SeqTrainer(model, arguments, hf.DataCollatorForSeq2Seq(tokenizer, model), rows)
        return len(rows) / seconds(trainer.train)


def _ours(setting: Setting, own_vocabulary: bool) -> float:
    from transformers import T5Config

    from hf_graph2text.training import fitted_processor

    t5 = T5Config.from_pretrained(T5)
    keys = ["model_type", "d_model", "d_ff", "d_kv", "num_heads", "num_layers", "dropout_rate"]
    shape = {key: getattr(t5, key) for key in keys + ["vocab_size"] * (not own_vocabulary)}
    processor = fitted_processor(setting.read("train"), anonymise=own_vocabulary)
    graphs = setting.sample("train")
    with tempfile.TemporaryDirectory() as folder:
        trainer = _trainer(folder, processor, shape, _NO_HEADS, graphs, max_tokens=_MAX_TOKENS)
        return sum(len(graph.references) for graph in graphs) / seconds(trainer.train)


def _arguments() -> dict[str, Any]:
    import torch

    from hf_graph2text.training import has_native_bf16

    return {**_QUIET, "bf16": has_native_bf16(), "use_cpu": not torch.accelerator.is_available()}


def _trainer(folder: str, processor: Any, backbone: dict, settings: dict, graphs: list, **options: Any) -> Any:
    from transformers import TrainingArguments

    from hf_graph2text import Graph2TextTrainer
    from hf_graph2text.training import new_model

    model, arguments = new_model(processor, backbone, **settings), TrainingArguments(folder, **_arguments())
    return Graph2TextTrainer(model, arguments, None, graphs, None, processor, **options)


def cost_of_a_step(setting: Setting) -> Rows:
    for recipe in ("webnlg-both", "kg-en-compact"):
        ratios, _ = isolated(partial(_step_ratios, setting, recipe))
        for addition, ratio in ratios.items():
            yield f"A step of `{recipe}` with {addition}", f"{ratio:.2f} times one without", None


def _step_ratios(setting: Setting, name: str) -> dict[str, float]:
    from hf_graph2text.training import load_recipe, trainer_for

    def recipe(changes: dict[str, Any]) -> Any:
        return load_recipe(RECIPES / f"{name}.yaml", {"data.path": str(setting.data), "copies": 1, **changes})

    with_heads: dict[str, dict] = {"both auxiliary losses": {}}
    if recipe({})["model"]["label_size"] > _NARROW_LABELS:
        with_heads[f"both auxiliary losses and `label_size: {_NARROW_LABELS}`"] = {"label_size": _NARROW_LABELS}
    with tempfile.TemporaryDirectory() as folder:
        systems = (_NO_HEADS | {"relation_attention": "none"}, _NO_HEADS, *with_heads.values())
        trainers = [trainer_for(recipe(changes), folder) for changes in systems]
    steps = setting.rounds * max(1, _TOKENS_A_ROUND // trainers[0].max_tokens)
    plain, relations, *losses = step_times(trainers, steps)
    return {"relation-aware attention": relations / plain} | {
        addition: time / relations for addition, time in zip(with_heads, losses, strict=True)
    }


def preparation(setting: Setting) -> Rows:
    times = []
    for _ in range(setting.rounds):
        with tempfile.TemporaryDirectory() as cache:
            times.append([isolated(partial(_prepare, setting, cache)) for _ in ("fresh", "cached")])
    fresh, cached = (median(turn[i][0] for turn in times) for i in (0, 1))
    yield "Reading and preparing the training set", f"{fresh:.1f} s, then {cached:.1f} s", times[0][0][1]


def _prepare(setting: Setting, cache: str) -> float:
    os.environ["HF_DATASETS_CACHE"] = cache
    from hf_graph2text.training import fitted_processor, prepare

    def work() -> None:
        graphs = setting.read("train")
        prepare(graphs, fitted_processor(graphs))

    return seconds(work)


def memory(setting: Setting) -> Rows:
    with tempfile.TemporaryDirectory() as folder:
        short = ["--copies", 2, "--max_steps", 100, "--eval_steps", 100, "--data", setting.data, "--output", folder]
        _, peak = run_python("-m", "hf_graph2text", "train", RECIPES / "kg-en-compact.yaml", *short)
    yield "Training `kg-en-compact`", "100 steps and one evaluation", peak
