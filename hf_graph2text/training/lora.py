"""Low-rank adaptation through PEFT, with checkpoints that load by themselves.

An adapted layer saves its merged weight under the usual name, which is all that `from_pretrained` reads, and its two
factors beside it, which are all that resuming reads: weight = pretrained weight + lora_up @ lora_down.
"""

import math
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file
from torch import Tensor, nn

from ..errors import Graph2TextError

_RELATIVE_SCALE = 16


def add_lora(model: Any, rank: int) -> None:
    """Freeze the backbone and adapt each of its hidden linear layers. The relations and heads train in full."""
    from peft import LoraConfig, inject_adapter_in_model

    if rank < 1:
        raise Graph2TextError(f"lora_rank must be at least 1, not {rank}")
    backbone = model.backbone
    if hasattr(backbone, "peft_config"):
        return
    layers = {
        name: layer
        for name, layer in backbone.named_modules()
        if isinstance(layer, nn.Linear) and layer is not backbone.get_output_embeddings()
    }
    inject_adapter_in_model(LoraConfig(r=rank, lora_alpha=rank, target_modules=list(layers)), backbone)
    for name, layer in layers.items():
        adapted = backbone.get_submodule(name)
        # T5's matrices differ thirtyfold in size, and one learning rate has to suit them all.
        # A power of two can be folded into a saved factor and out again without rounding.
        size = max(layer.weight.detach().float().std().item(), 1e-3)
        adapted.set_scale("default", 2 ** round(math.log2(_RELATIVE_SCALE * size)))
        adapted.register_state_dict_post_hook(_merge)
        adapted.register_load_state_dict_pre_hook(_unmerge)
    if getattr(model.config, "placeholder_token_ids", None):
        # Placeholders are new tokens, with everything to learn.
        model.get_input_embeddings().requires_grad_(True)
        model.get_output_embeddings().requires_grad_(True)


def continue_adapters(model: Any, file: Path) -> None:
    """Go on training the factors that the model was made with, if they have its rank, so that it stays one adapter."""
    saved = {name: tensor.float() for name, tensor in load_file(file).items() if ".lora_" in name}
    state = model.state_dict()
    if saved and all(name in state and state[name].shape == tensor.shape for name, tensor in saved.items()):
        model.load_state_dict(state | {name: tensor.to(state[name]) for name, tensor in saved.items()})


@torch.no_grad()
def _merge(layer: Any, state: dict[str, Tensor], prefix: str, metadata: Any) -> None:
    for name in dict(layer.base_layer.named_parameters()):
        state[prefix + name] = state.pop(f"{prefix}base_layer.{name}")
    down = state[f"{prefix}lora_down"] = state.pop(f"{prefix}lora_A.default.weight")
    up = state[f"{prefix}lora_up"] = state.pop(f"{prefix}lora_B.default.weight") * layer.scaling["default"]
    state[f"{prefix}weight"] = state[f"{prefix}weight"] + (up @ down).type_as(layer.base_layer.weight)


def _unmerge(layer: Any, state: dict[str, Tensor], prefix: str, *unused: Any) -> None:
    if f"{prefix}lora_up" not in state:
        raise Graph2TextError("the checkpoint was trained without LoRA; leave out lora_rank, or choose another output")
    for name, frozen in layer.base_layer.named_parameters():
        saved = state.pop(prefix + name).to(frozen)
        # A model that was loaded with these very factors has them merged in.
        if name == "weight" and torch.equal(saved, frozen):
            frozen = saved - (state[f"{prefix}lora_up"] @ state[f"{prefix}lora_down"]).to(saved)
        state[f"{prefix}base_layer.{name}"] = frozen
    state[f"{prefix}lora_A.default.weight"] = state.pop(f"{prefix}lora_down")
    state[f"{prefix}lora_B.default.weight"] = state.pop(f"{prefix}lora_up") / layer.scaling["default"]
