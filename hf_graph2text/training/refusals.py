"""What a script for `Seq2SeqTrainer` may ask for, and this trainer cannot do. Each is refused by name."""

import os
from typing import Any

from transformers import DataCollatorForSeq2Seq, DataCollatorWithPadding

from ..errors import Graph2TextError

_SHARDING = "shards the model, which is not supported; use plain accelerate launch, with lora_rank for a large backbone"
_FULL_EVAL = "is not supported; evaluation runs at the precision of training"
#: Arguments that may not be set, with the reason.
REFUSED = {
    "fsdp": f"(FSDP) {_SHARDING}",
    "deepspeed": f"(DeepSpeed) {_SHARDING}",
    "parallelism_config": _SHARDING,
    "use_liger_kernel": "has no kernels for these models",
    "fp16_full_eval": _FULL_EVAL,
    "bf16_full_eval": _FULL_EVAL,
    "sortish_sampler": "is not supported; max_tokens batches by length",
}


def refuse_settings(settings: Any) -> None:
    """`settings` maps the names of training arguments to their values."""
    for name, reason in REFUSED.items():
        if settings.get(name) or os.environ.get(f"ACCELERATE_USE_{name.upper()}", "").lower() == "true":
            raise Graph2TextError(f"{name} {reason}")
    if settings.get("push_to_hub") and settings.get("hub_strategy") in ("checkpoint", "all_checkpoints"):
        raise Graph2TextError("this hub_strategy would upload pickles; use every_save or end")
    if settings.get("label_names") not in (None, ["labels"]):
        raise Graph2TextError("label_names cannot be changed; the processor names the labels")


def refuse_combinations(trainer: Any) -> None:
    args, backbone = trainer.args, trainer.model.config.backbone_config.model_type
    is_half = args.fp16 or trainer.accelerator.mixed_precision == "fp16"
    conflicts = {
        "fp16 overflows in T5 and Flan-T5, whose loss becomes NaN; use bf16": is_half and "t5" in backbone,
        f"{type(trainer.data_collator).__name__} cannot pad graphs; use Graph2TextCollator as data_collator": (
            isinstance(trainer.data_collator, DataCollatorForSeq2Seq | DataCollatorWithPadding)
        ),
        "muon makes its own optimiser, so optimizers and optimizer_cls_and_kwargs cannot be given": (
            trainer.muon and (trainer.optimizer or trainer.optimizer_cls_and_kwargs)
        ),
        "max_tokens makes the batches, so auto_find_batch_size and train_sampling_strategy cannot be set": (
            trainer.max_tokens
            and (args.auto_find_batch_size or getattr(args, "train_sampling_strategy", "random") != "random")
        ),
        "compute_loss_func needs every logit, so sampled_tokens cannot be set": (
            trainer.compute_loss_func and trainer.sampled_tokens
        ),
    }
    for cause in filter(conflicts.get, conflicts):
        raise Graph2TextError(cause)
