"""Pretrained encoder-decoders, made ready to be wrapped."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from typing import Any

from torch import nn
from transformers import AutoConfig, AutoModelForSeq2SeqLM, PreTrainedModel
from transformers.activations import NewGELUActivation

from ..errors import Graph2TextError

FAMILIES = ("t5", "mt5", "bart", "mbart")


def load_backbone(name: str | PathLike, **settings: Any) -> PreTrainedModel:
    """`settings` change the checkpoint's config."""
    try:
        config, unknown = AutoConfig.from_pretrained(name, return_unused_kwargs=True, **settings)
        if config.model_type not in FAMILIES:
            raise Graph2TextError(f"it is a {config.model_type} model, and not T5, Flan-T5, mT5, ByT5, BART or mBART")
        if unknown := unknown.keys() & settings.keys():
            raise Graph2TextError(f"neither it nor Graph2TextConfig has the setting {min(unknown)}")
        with _expecting_untied_weights():
            backbone = AutoModelForSeq2SeqLM.from_pretrained(name, config=config, dtype="float32")
    except (OSError, ValueError) as error:
        raise Graph2TextError(f"cannot load the backbone {name}: {str(error).splitlines()[0]}") from error
    if backbone.get_output_embeddings().weight is not backbone.get_input_embeddings().weight:
        untie_output_layer(backbone)
    # These describe the backbone's own tasks, and where it was loaded from.
    backbone.config.task_specific_params, backbone.config.name_or_path = None, ""
    backbone.config.forced_eos_token_id = None
    return backbone


@contextmanager
def _expecting_untied_weights() -> Iterator[None]:
    """Loading Flan-T5 always warns of the mismatch that `untie_output_layer` mends, and advises what T5 ignores."""

    def is_news(record: logging.LogRecord) -> bool:
        return "to lm_head.weight, but both are present" not in record.getMessage()

    logger = logging.getLogger("transformers.modeling_utils")
    logger.addFilter(is_news)
    try:
        yield
    finally:
        logger.removeFilter(is_news)


def untie_output_layer(backbone: PreTrainedModel) -> None:
    """T5's config claims that every output layer is tied, so loading or resizing would overwrite Flan-T5's."""
    output = backbone.get_output_embeddings()
    output.weight = nn.Parameter(output.weight.detach().clone())
    backbone._tied_weights_keys = {k: v for k, v in backbone._tied_weights_keys.items() if k != "lm_head.weight"}
    backbone.all_tied_weights_keys.pop("lm_head.weight", None)


def fuse_activations(backbone: PreTrainedModel) -> None:
    """Flan-T5's GELU is written as eight operations, and PyTorch has the same function as one."""
    for name, module in list(backbone.named_modules()):
        if isinstance(module, NewGELUActivation):
            backbone.set_submodule(name, nn.GELU(approximate="tanh"))


def fit_to_tokenizer(backbone: PreTrainedModel, tokenizer: Any) -> None:
    """Make room for placeholders. The first mBART starts a text with its language, which its config does not name."""
    if len(tokenizer) > backbone.config.vocab_size:
        backbone.resize_token_embeddings(len(tokenizer), mean_resizing=False)
    if backbone.config.model_type == "mbart":
        backbone.config.decoder_start_token_id = tokenizer("")["input_ids"][-1]
