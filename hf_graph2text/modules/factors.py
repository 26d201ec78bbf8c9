"""Factored input (Colin and Gardent, section 4)."""

from collections.abc import Mapping
from itertools import accumulate

import torch
from torch import Tensor, nn


class FactoredEmbedding(nn.Module):
    """Concatenates a token's embedding with one for each factor of its node, and projects them to the model's width.

    The projection is added to the token's embedding, so that with zero weights a pretrained backbone is unchanged.
    """

    def __init__(self, factors: Mapping[str, int], size: int, width: int) -> None:
        super().__init__()
        # The factors share one table, in the order of their names.
        *self.offsets, rows = accumulate((factors[name] for name in sorted(factors)), initial=0)
        self.table = nn.Embedding(rows, size)
        self.projection = nn.Linear(width + len(factors) * size, width, bias=False)

    def forward(self, tokens: Tensor, factor_ids: Tensor) -> Tensor:
        """Takes [graphs, tokens, width] and [graphs, tokens, factors]."""
        factors = self.table(factor_ids + factor_ids.new_tensor(self.offsets)).flatten(2)
        return tokens + self.projection(torch.cat([tokens, factors], dim=-1))
