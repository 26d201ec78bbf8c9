"""Relation-aware self-attention (Song et al., equations 1 to 3), as an attention function for stock backbones.

With r_ij the vector of the label path from token i to token j:

    e_ij = q_i · (k_j + r_ij W_key) / sqrt(head_size)
    c_i  = sum_j softmax_j(e_ij) (v_j + r_ij W_value)

A batch has few distinct paths, so each is projected once, and no [tokens, tokens, head_size] tensor is made.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from transformers import AttentionInterface, AttentionMaskInterface
from transformers.integrations.sdpa_attention import sdpa_attention_forward
from transformers.masking_utils import sdpa_mask

IMPLEMENTATION = "graph2text"


class Relations(NamedTuple):
    """One layer's view of the paths."""

    rows: Tensor  # [batch, tokens, tokens], of the two tables
    keys: Tensor  # [paths, head_size]
    values: Tensor  # [paths, head_size]


class RelationVectors(nn.Module):
    """Path vectors, shared by the heads and projected anew in each layer."""

    has_vectors = True

    def __init__(self, paths: Any, head_size: int, layers: int) -> None:
        super().__init__()
        self.paths = paths
        self.projections = nn.ModuleList(nn.Linear(head_size, 2 * head_size, bias=False) for _ in range(layers))

    def forward(self, relation_ids: Tensor, path_steps: Tensor | None = None) -> list[Relations]:
        vectors, index = self.paths.encode(relation_ids, path_steps)
        return [
            Relations(index, *projection(vectors).type_as(vectors).chunk(2, dim=-1)) for projection in self.projections
        ]


class RelationBias(nn.Module):
    """One number for each path and head, added to the attention scores of every layer."""

    has_vectors = False

    def __init__(self, paths: Any, head_size: int, heads: int) -> None:
        super().__init__()
        self.paths = paths
        self.projections = nn.ModuleList([nn.Linear(head_size, heads, bias=False)])

    def forward(self, relation_ids: Tensor, path_steps: Tensor | None = None) -> Tensor:
        """[batch, heads, tokens, tokens]"""
        vectors, index = self.paths.encode(relation_ids, path_steps)
        return nn.functional.embedding(index, self.projections[0](vectors)).permute(0, 3, 1, 2)


def attend(
    module: nn.Module,
    query: Tensor,
    key: Tensor,
    value: Tensor,
    attention_mask: Tensor | None,
    relations: Mapping[nn.Module, Relations] | None = None,
    source_index: Tensor | None = None,
    **kwargs: Any,
) -> tuple[Tensor, Tensor | None]:
    """Takes [batch, heads, tokens, head_size], and gives [batch, tokens, heads, head_size] with the weights.

    Cross-attention may have fewer rows of keys than of queries: `source_index` says which source each target reads,
    and without it consecutive queries are beams of one source.
    """
    if source_index is not None and not module.is_causal:
        key, value = key.index_select(0, source_index), value.index_select(0, source_index)
    if query.is_cpu and torch.is_autocast_enabled("cpu"):
        # These products are small and change shape with every batch, which makes bf16 slower than fp32 on a CPU.
        with torch.autocast("cpu", enabled=False):
            return attend(module, query.float(), key.float(), value.float(), attention_mask, relations, **kwargs)
    if relations or kwargs.get("output_attentions"):
        if attention_mask is None and module.is_causal and query.shape[2] > 1:
            attention_mask = query.new_ones(query.shape[2], key.shape[2], dtype=torch.bool).tril()
        return relation_attention(query, key, value, attention_mask, (relations or {}).get(module), **kwargs)
    if len(key) == len(query):
        return sdpa_attention_forward(module, query, key, value, attention_mask, **kwargs)
    beams = query.reshape(len(key), -1, query.shape[1], query.shape[3]).transpose(1, 2)
    output, _ = sdpa_attention_forward(module, beams, key, value, attention_mask, **kwargs)
    return output.reshape(len(query), 1, query.shape[1], -1), None


def relation_attention(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    mask: Tensor | None,
    relations: Relations | None,
    scaling: float = 1.0,
    dropout: float = 0.0,
    position_bias: Tensor | None = None,
    **unused: Any,
) -> tuple[Tensor, Tensor]:
    query = (query * scaling).contiguous()
    scores = query @ key.transpose(2, 3)  # [batch, heads, tokens, tokens]
    # With more paths than that, as in a batch of AMRs, one vector for each pair of tokens is the smaller tensor.
    by_path = relations is not None and not torch.compiler.is_exporting() and len(relations.keys) <= 4 * key.shape[2]
    if relations is not None:
        index = relations.rows[:, None].expand_as(scores)
        if by_path:
            scores = scores + (query @ relations.keys.T).gather(3, index)
        else:
            pair_keys = nn.functional.embedding(relations.rows, relations.keys)
            scores = scores + torch.einsum("bhid,bijd->bhij", query, pair_keys)
    if position_bias is not None:
        scores = scores + position_bias
    if mask is not None:
        scores = scores + (mask if mask.is_floating_point() else additive_mask(mask, scores.dtype))
    weights = nn.functional.dropout(scores.softmax(-1).to(value.dtype), dropout, training=dropout > 0)
    output = weights @ value
    if relations is not None:
        if by_path:
            path_weights = weights.new_zeros(*weights.shape[:3], len(relations.values)).scatter_add_(3, index, weights)
            output = output + path_weights @ relations.values
        else:
            pair_values = nn.functional.embedding(relations.rows, relations.values)
            output = output + torch.einsum("bhij,bijd->bhid", weights, pair_values)
    return output.transpose(1, 2).contiguous(), weights


def attention_layers(encoder: nn.Module) -> list[nn.Module]:
    return [module for module in encoder.modules() if hasattr(module, "is_causal")]


def additive_mask(allowed: Tensor, dtype: torch.dtype) -> Tensor:
    """Zero where attention is allowed. Half the lowest number leaves room to add a bias."""
    mask = torch.zeros(allowed.shape, dtype=dtype, device=allowed.device)
    return mask.masked_fill_(~allowed.bool(), torch.finfo(dtype).min / 2)


AttentionInterface.register(IMPLEMENTATION, attend)
AttentionMaskInterface.register(IMPLEMENTATION, sdpa_mask)
