"""What a trainer knows about its run, for the model's card."""

import platform
from typing import Any

import sacrebleu
import torch
import transformers

from .. import __version__
from ..graphs import Graph
from ..hub.cards import Record
from ..metrics.references import reference_streams
from .examples import graphs_or_rows

_ARGUMENTS = ["learning_rate", "lr_scheduler_type", "warmup_steps", "weight_decay", "label_smoothing_factor"]
_ARGUMENTS += ["gradient_accumulation_steps", "bf16", "seed"]
_CONFIG = ("relation_attention", "triple_loss_weight", "graph_loss_weight")


def record_of(trainer: Any) -> Record:
    args, state, config = trainer.args, trainer.state, trainer.model.config
    # The weights are those of the best checkpoint if that was loaded, and only that step's score is theirs.
    step = (args.load_best_model_at_end and state.best_global_step) or state.global_step
    settings = {
        "Training rows": len(trainer.train_dataset or ()),
        "Steps": f"{state.global_step}, of which step {step} is kept",
        "Batch": f"{trainer.max_tokens} tokens" if trainer.max_tokens else f"{args.train_batch_size} graphs a process",
        "Optimiser": "Muon with AdamW" if trainer.muon else args.optim.value,
        **{name: getattr(getattr(args, name), "value", getattr(args, name)) for name in _ARGUMENTS},
        **({"lora_rank": trainer.lora_rank} if trainer.lora_rank else {}),
        **{name: getattr(config, name) for name in _CONFIG},
        "Hardware": f"{args.world_size} × {_device(args.device)}",
        "Software": f"hf_graph2text {__version__}, transformers {transformers.__version__}, torch {torch.__version__}",
    }
    scores = [entry["eval_bleu"] for entry in state.log_history if entry["step"] == step and "eval_bleu" in entry]
    dev = trainer.eval_dataset
    if not scores or not dev or isinstance(dev, dict) or not isinstance((dev := graphs_or_rows(dev))[0], Graph):
        return Record(settings)
    metric = sacrebleu.BLEU(references=reference_streams([graph.references for graph in dev]), force=True)
    return Record(settings | {"Dev graphs": len(dev)}, scores[-1], str(metric.get_signature()))


def _device(device: torch.device) -> str:
    if device.type == "cuda":
        return torch.cuda.get_device_name(device)
    name = torch.cpu.get_capabilities().get("cpu_name") or platform.machine()
    return f"{name}, {torch.get_num_threads()} threads" if device.type == "cpu" else device.type
