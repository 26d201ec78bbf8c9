"""Carry out a recipe."""

import json
import logging
import random
import re
from pathlib import Path
from typing import Any

import torch
from huggingface_hub.errors import StrictDataclassError
from transformers import AutoConfig, TrainingArguments, set_seed

from ..configuration_graph2text import PAPER_BACKBONE, Graph2TextConfig
from ..errors import Graph2TextError, GraphError
from ..graphs import Graph
from ..hardware import has_native_bf16
from ..loading import load
from ..modeling_graph2text import Graph2TextForConditionalGeneration
from ..processing_graph2text import Graph2TextProcessor
from ..readers import read_graphs
from ..saving import FORMAT_VERSION
from .augmentation import Augmentation
from .preparation import complete_references, fitted_processor, prepare
from .recipe import TRAINER_SETTINGS, DataSettings, Recipe
from .trainer import Graph2TextTrainer, last_whole_checkpoint

logger = logging.getLogger(__name__)

_HELD_OUT_SHARE, _MOST_HELD_OUT, _FEWEST_TO_HOLD_OUT = 0.1, 500, 50
_RECIPE_FILE = "recipe.json"
_FINE_TUNABLE = {"triple_loss_weight", "graph_loss_weight"}


def train(recipe: Recipe, output: str, **reading: Any) -> Graph2TextTrainer:
    """Train, going on from the last whole checkpoint in `output`, and leave the best model there.

    `reading` holds options of `read_graphs`.
    """
    data = DataSettings(**recipe["data"])
    training_graphs, dev_graphs = _read_data(data, reading)
    settings = dict(recipe["training"])
    own = {name: settings.pop(name) for name in TRAINER_SETTINGS if name in settings}
    arguments = _arguments(settings, output, evaluates=bool(dev_graphs))
    set_seed(arguments.seed)
    with arguments.main_process_first():
        if data.model:
            model, processor = _pretrained(data.model, recipe)
        else:
            processor = fitted_processor(
                training_graphs,
                backbone=recipe["backbone"].get("pretrained"),
                compose_paths=recipe["model"].get("path_encoder", "whole") != "whole",
                **recipe["processor"],
            )
            model = new_model(processor, recipe["backbone"], **recipe["model"])
        model.generation_config.update(**{"max_length": processor.max_length, **recipe["generation"]})
        if reading.get("on_error") == "skip":
            training_graphs, dev_graphs = _encodable(training_graphs, processor), _encodable(dev_graphs, processor)
        for graph in dev_graphs:
            processor.encode(graph, graph.references)
        if data.complete_references_only:
            training_graphs = [complete_references(graph, processor) for graph in training_graphs]
            training_graphs = [graph for graph in training_graphs if graph.references]
        if not training_graphs:
            raise Graph2TextError(f"{data.path}: no graph is left to train on")
        rows = prepare(training_graphs, processor, Augmentation(**recipe["augmentation"]), arguments.seed)
        if arguments.should_save:
            _claim(Path(output), recipe, Path(rows.cache_files[0]["filename"]).parent.name)
    texts = sum(len(graph.references) for graph in training_graphs)
    logger.info("Training on %d graphs with %d texts; %d dev graphs", len(training_graphs), texts, len(dev_graphs))
    trainer = Graph2TextTrainer(model, arguments, None, rows, dev_graphs or None, processor, **own)
    trainer.train(resume_from_checkpoint=True)
    trainer.save_model()
    trainer.save_state()
    return trainer


def new_model(
    processor: Graph2TextProcessor, backbone: dict[str, Any] | None = None, **settings: Any
) -> Graph2TextForConditionalGeneration:
    """A model that fits the processor. `backbone` changes the paper's Pegasus, or names another or a pretrained one."""
    backbone = dict(backbone or {})
    if name := backbone.pop("pretrained", None):
        return Graph2TextForConditionalGeneration.from_backbone(name, processor, **backbone, **settings)
    if backbone.setdefault("model_type", "pegasus") == "pegasus":
        backbone = {**PAPER_BACKBONE, **backbone, "max_position_embeddings": processor.max_length}
    pad, end = processor.tokenizer.pad_token_id, processor.tokenizer.eos_token_id
    backbone |= {"pad_token_id": pad, "decoder_start_token_id": pad, "eos_token_id": end}
    try:
        config = Graph2TextConfig(
            backbone_config=AutoConfig.for_model(**{"vocab_size": len(processor.tokenizer), **backbone}),
            **processor.model_settings | settings,
        )
        model = Graph2TextForConditionalGeneration(config)
    except (ValueError, TypeError, RuntimeError, StrictDataclassError) as error:
        raise Graph2TextError(f"cannot build the model: {' '.join(str(error).split())}") from error
    model.generation_config.max_length = processor.max_length
    return model


def _pretrained(name: str, recipe: Recipe) -> tuple[Graph2TextForConditionalGeneration, Graph2TextProcessor]:
    fixed = [*recipe["processor"], *recipe["backbone"], *(recipe["model"].keys() - _FINE_TUNABLE)]
    if fixed:
        raise Graph2TextError(f"{name} already has its shape, so {fixed[0]} cannot be set; use the fine-tune recipe")
    model, processor = load(name)
    model.config.update(recipe["model"])
    return model, processor


def _arguments(settings: dict[str, Any], output: str, evaluates: bool) -> TrainingArguments:
    interval = settings.get("eval_steps", settings.get("save_steps", 0.1))
    defaults = {
        "bf16": has_native_bf16(),
        "use_cpu": not torch.accelerator.is_available(),
        "report_to": "none",
        "save_steps": interval,
        "save_total_limit": 2,
        "ddp_find_unused_parameters": False,
    }
    if evaluates and settings.get("eval_strategy") != "no":
        defaults |= {"eval_strategy": "steps", "eval_steps": interval, "metric_for_best_model": "bleu"}
        defaults["load_best_model_at_end"] = settings.get("save_strategy") != "no"
    try:
        return TrainingArguments(**{**defaults, **settings, "output_dir": output})
    except (ValueError, TypeError) as error:
        raise Graph2TextError(f"wrong training settings: {error}") from error


def _read_data(data: DataSettings, reading: dict[str, Any]) -> tuple[list[Graph], list[Graph]]:
    if data.path is None:
        raise Graph2TextError("this recipe brings no data; name a file or folder with --data")

    def read(paths: Any) -> list[Graph]:
        graphs = [_with_text(graph) for graph in read_graphs(paths, **reading)] if paths else []
        return [
            g for g in _without_errors(graphs, reading) if g.metadata.get("category") not in data.leave_out_categories
        ]

    def split(*names: str) -> list[Path]:
        entries = sorted(Path(str(data.path)).glob("*"))
        return [path for path in entries if set(names) & set(re.split(r"[-_. ]", path.name.lower()))]

    training, dev = split("train", "training"), split("dev", "valid", "validation")
    if not training and (dev or split("test")):
        raise Graph2TextError(f"{data.path}: the folder has dev or test data, and nothing named train")
    training_graphs, dev_graphs = read(training or data.path), read(dev)
    if not dev and len(training_graphs) >= _FEWEST_TO_HOLD_OUT:
        random.Random(0).shuffle(training_graphs)
        count = min(_MOST_HELD_OUT, round(_HELD_OUT_SHARE * len(training_graphs)))
        training_graphs, dev_graphs = training_graphs[count:], training_graphs[:count]
        logger.info("No dev set is given, so %d graphs are held out to choose the best checkpoint", count)
    if data.max_dev_graphs and len(dev_graphs) > data.max_dev_graphs:
        dev_graphs = [dev_graphs[i * len(dev_graphs) // data.max_dev_graphs] for i in range(data.max_dev_graphs)]
    return training_graphs, dev_graphs


def _with_text(graph: Graph | GraphError) -> Graph | GraphError:
    return graph.error("it has no text to train on") if isinstance(graph, Graph) and not graph.references else graph


def _without_errors(entries: list[Graph | GraphError], reading: dict[str, Any]) -> list[Graph]:
    errors = [entry for entry in entries if isinstance(entry, GraphError)]
    if errors and reading.get("on_error") != "skip":
        raise errors[0]
    for error in errors:
        logger.warning("skipped %s", error)
    if errors:
        logger.warning("skipped %d of %d graphs", len(errors), len(entries))
    return [entry for entry in entries if isinstance(entry, Graph)]


def _encodable(graphs: list[Graph], processor: Graph2TextProcessor) -> list[Graph]:
    def checked(graph: Graph) -> Graph | GraphError:
        try:
            processor.encode(graph, graph.references)
        except GraphError as error:
            return error
        return graph

    return _without_errors(list(map(checked, graphs)), {"on_error": "skip"})


def _claim(output: Path, recipe: Recipe, data_digest: str) -> None:
    """Record what is trained here, so that no other run resumes from these checkpoints."""
    shape = {section: recipe[section] for section in ("backbone", "model")}
    identity = {"data": data_digest, "start": recipe["data"].get("model"), **shape}
    if rank := recipe["training"].get("lora_rank"):
        identity["lora_rank"] = rank
    record = output / _RECIPE_FILE
    if last_whole_checkpoint(str(output)) and (
        not record.exists() or json.loads(record.read_bytes())["run"] != identity
    ):
        raise Graph2TextError(f"{output} holds checkpoints of other data or another model; choose another --output")
    output.mkdir(parents=True, exist_ok=True)
    draft = record.with_suffix(".tmp")
    draft.write_text(
        json.dumps({"format_version": FORMAT_VERSION, "run": identity, "recipe": recipe}, indent=2, default=str)
    )
    draft.replace(record)
