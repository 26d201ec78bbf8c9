"""Carry out a recipe."""

import logging
import os
from contextlib import nullcontext
from dataclasses import asdict
from pathlib import Path
from typing import Any

import torch
from huggingface_hub.errors import StrictDataclassError
from transformers import AutoConfig, TrainingArguments, set_seed

from ..configuration_graph2text import PAPER_BACKBONE, Graph2TextConfig
from ..errors import Graph2TextError
from ..hub.adapters import WEIGHTS
from ..hub.cards import Terms
from ..hub.loading import load
from ..hub.shipped import CHECKPOINTS, SHIPPED
from ..locking import exclusively
from ..modeling_graph2text import Graph2TextForConditionalGeneration
from ..modules.hardware import has_native_bf16
from ..processing_graph2text import Graph2TextProcessor
from .augmentation import Augmentation
from .corpora import encodable, read_data
from .identity import check_output, claim, digest_of
from .lora import continue_adapters
from .preparation import complete_references, fitted_processor, prepare
from .recipe import TRAINER_SETTINGS, DataSettings, Recipe
from .refusals import refuse_settings
from .resuming import last_whole_checkpoint, unusable
from .trainer import Graph2TextTrainer

logger = logging.getLogger(__name__)

_FINE_TUNABLE = {"triple_loss_weight", "graph_loss_weight", "extra_losses"}


def train(recipe: Recipe, output: str, **reading: Any) -> Graph2TextTrainer:
    """Train, going on from the last whole checkpoint in `output`, and leave the best model there.

    `reading` holds options of `read_graphs`.
    """
    check_output(Path(output), recipe)
    with exclusively(Path(output), Path(output, ".lock")) if os.environ.get("RANK", "0") == "0" else nullcontext():
        trainer = trainer_for(recipe, output, **reading)
        trainer.train(resume_from_checkpoint=True)
        trainer.save_model()
        trainer.save_state()
    return trainer


def trainer_for(recipe: Recipe, output: str, **reading: Any) -> Graph2TextTrainer:
    data = DataSettings(**recipe["data"])
    training_graphs, dev_graphs = read_data(data, reading)
    check_output(Path(output), recipe, data_digest := digest_of(training_graphs))
    settings = dict(recipe["training"])
    own = {name: settings.pop(name) for name in TRAINER_SETTINGS if name in settings}
    arguments = _arguments(settings, output, evaluates=bool(dev_graphs))
    set_seed(arguments.seed)
    with arguments.main_process_first():
        earlier_model, resumed = _saved_at(last_whole_checkpoint(output))
        if data.model:
            model, processor = (earlier_model, resumed) if resumed else _pretrained(data.model, recipe)
            processor.learn_wordings(training_graphs)
            processor.wordings = recipe["processor"].get("wordings", processor.wordings)
        else:
            del earlier_model
            processor = resumed or fitted_processor(
                training_graphs,
                backbone=recipe["backbone"].get("pretrained"),
                compose_paths=recipe["model"].get("path_encoder", "whole") != "whole",
                **recipe["processor"],
            )
            model = new_model(processor, recipe["backbone"], **recipe["model"])
        model.config.terms = asdict(Terms(**model.config.terms or {}).inherited_by(Terms(**recipe.get("card", {}))))
        model.generation_config.update(**{"max_length": processor.max_length, **recipe["generation"]})
        if reading.get("on_error") == "skip":
            training_graphs, dev_graphs = encodable(training_graphs, processor), encodable(dev_graphs, processor)
        for graph in dev_graphs:
            processor.encode(graph, graph.references)
        if data.complete_references_only:
            training_graphs = [complete_references(graph, processor) for graph in training_graphs]
            training_graphs = [graph for graph in training_graphs if graph.references]
        if not training_graphs:
            raise Graph2TextError(f"{data.path}: no graph is left to train on")
        rows = prepare(training_graphs, processor, Augmentation(**recipe["augmentation"]), arguments.seed)
        if arguments.should_save:
            claim(Path(output), recipe, data_digest)
    texts = sum(len(graph.references) for graph in training_graphs)
    logger.info("Training on %d graphs with %d texts; %d dev graphs", len(training_graphs), texts, len(dev_graphs))
    trainer = Graph2TextTrainer(model, arguments, None, rows, dev_graphs or None, processor, **own)
    if data.model and own.get("lora_rank") and not resumed:
        start = Path(CHECKPOINTS / data.model if data.model in SHIPPED else data.model)
        for file in filter(Path.is_file, (start / WEIGHTS, start / "model.safetensors")):
            continue_adapters(trainer.model, file)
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


def _saved_at(checkpoint: str | None) -> tuple[Any, Graph2TextProcessor | None]:
    """A run goes on with what it began with, since a later release might fit or ship another."""
    try:
        return load(checkpoint) if checkpoint else (None, None)
    except Graph2TextError as error:
        raise unusable(str(checkpoint), error.__cause__ or error) from error


def _pretrained(name: str, recipe: Recipe) -> tuple[Graph2TextForConditionalGeneration, Graph2TextProcessor]:
    fixed = [
        *(recipe["processor"].keys() - {"wordings"}),
        *recipe["backbone"],
        *(recipe["model"].keys() - _FINE_TUNABLE),
    ]
    if fixed:
        raise Graph2TextError(f"{name} already has its shape, so {fixed[0]} cannot be set; use the fine-tune recipe")
    model, processor = load(name)
    model.config.update(recipe["model"])
    model.config.check_losses()
    if name not in SHIPPED and not Path(name).exists():
        model.config.terms = {**(model.config.terms or {}), "base_model": name}
    return model, processor


def _arguments(settings: dict[str, Any], output: str, evaluates: bool) -> TrainingArguments:
    refuse_settings(settings)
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
