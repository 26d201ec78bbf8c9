"""The encoders and decoders of the T5 and BART families, described in the same terms."""

from typing import Any, NamedTuple

import numpy as np

from ..errors import Graph2TextError
from .building import array

#: As ONNX's operator and its attributes.
_ACTIVATIONS: dict[str, tuple[str, dict[str, str]]] = {
    "relu": ("Relu", {}),
    "gelu": ("Gelu", {}),
    "gelu_new": ("Gelu", {"approximate": "tanh"}),
}


class Attention(NamedTuple):
    norm: Any
    query: Any
    key: Any
    value: Any
    output: Any
    scaling: float


class FeedForward(NamedTuple):
    norm: Any
    inner: Any
    gate: Any
    outer: Any


class Layer(NamedTuple):
    attention: Attention
    cross_attention: Attention | None
    feed_forward: FeedForward


class Stack(NamedTuple):
    """A stack has `positions`, or else `distances`: [heads, 2 * limit + 1], the bias for each key's offset."""

    layers: list[Layer]
    heads: int
    activation: tuple[str, dict[str, str]]
    embeddings: np.ndarray
    embedding_scale: float = 1.0
    positions: np.ndarray | None = None
    distances: np.ndarray | None = None
    first_norm: Any = None
    last_norm: Any = None
    normalises_before: bool = True

    @property
    def head_size(self) -> int:
        return int(self.layers[0].attention.query.out_features // self.heads)


def stack_of(module: Any) -> Stack:
    family = module.config.model_type
    activation = getattr(module.config, "dense_act_fn", None) or getattr(module.config, "activation_function", None)
    if family not in ("t5", "mt5", "pegasus", "bart", "mbart") or activation not in _ACTIVATIONS:
        raise Graph2TextError(f"a {family} backbone with the activation {activation} cannot be exported")
    return (_t5 if family.endswith("t5") else _bart)(module, _ACTIVATIONS[activation])


def _t5(module: Any, activation: tuple[str, dict[str, str]]) -> Stack:
    def attention(part: Any, own: Any) -> Attention:
        return Attention(part.layer_norm, own.q, own.k, own.v, own.o, 1.0)

    layers = []
    for first, *crossing, last in (block.layer for block in module.block):
        dense = last.DenseReluDense
        inner, gate = (dense.wi_0, dense.wi_1) if hasattr(dense, "wi_0") else (dense.wi, None)
        cross = attention(crossing[0], crossing[0].EncDecAttention) if crossing else None
        layers.append(
            Layer(attention(first, first.SelfAttention), cross, FeedForward(last.layer_norm, inner, gate, dense.wo))
        )
    limit = module.config.relative_attention_max_distance
    bias = module.block[0].layer[0].SelfAttention.compute_bias(2 * limit + 1, 2 * limit + 1)[0, :, limit]
    return Stack(
        layers,
        module.config.num_heads,
        activation,
        array(module.embed_tokens.weight),
        distances=array(bias),
        last_norm=module.final_layer_norm,
    )


def _bart(module: Any, activation: tuple[str, dict[str, str]]) -> Stack:
    def attention(layer: Any, name: str) -> Attention:
        own, norm = getattr(layer, name), getattr(layer, f"{name}_layer_norm")
        return Attention(norm, own.q_proj, own.k_proj, own.v_proj, own.out_proj, own.scaling)

    layers = [
        Layer(
            attention(layer, "self_attn"),
            attention(layer, "encoder_attn") if hasattr(layer, "encoder_attn") else None,
            FeedForward(layer.final_layer_norm, layer.fc1, None, layer.fc2),
        )
        for layer in module.layers
    ]
    return Stack(
        layers,
        module.layers[0].self_attn.num_heads,
        activation,
        array(module.embed_tokens.weight),
        module.config.d_model**0.5 if module.config.scale_embedding else 1.0,
        positions=array(module.embed_positions.weight)[getattr(module.embed_positions, "offset", 0) :],
        first_norm=getattr(module, "layernorm_embedding", None),
        last_norm=getattr(module, "layer_norm", None),
        normalises_before=module.config.model_type != "bart",
    )
