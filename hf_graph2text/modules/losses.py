"""Cross-entropy over a vocabulary."""

from typing import Any, NamedTuple

import torch
from torch import Tensor


def summed_cross_entropy(logits: Tensor, labels: Tensor, smoothing: float) -> Tensor:
    """`cross_entropy(logits, labels, reduction="sum", label_smoothing=smoothing)` in fp32, for [tokens, vocabulary]."""
    return _SummedCrossEntropy.apply(logits, labels, smoothing)


class TokenSample(NamedTuple):
    """Part of a large vocabulary, for a sampled softmax (Jean et al. 2015)."""

    tokens: Tensor
    #: A token that is drawn with probability p stands for 1/p like it.
    log_weights: Tensor
    #: [vocabulary], where each drawn token is in `tokens`.
    columns: Tensor

    @classmethod
    def draw(cls, chances: Tensor, *certain: Tensor | None) -> "TokenSample":
        chances = chances.clone()
        for ids in certain:
            if ids is not None:
                chances[ids[ids >= 0]] = 1
        drawn = torch.rand_like(chances) < chances
        return cls(drawn.nonzero()[:, 0], -chances[drawn].log(), drawn.cumsum(0) - 1)


class _SummedCrossEntropy(torch.autograd.Function):
    """The gradient is the softmax less the target. Autograd would make four tensors of the logits' size to get it."""

    @staticmethod
    def forward(ctx: Any, logits: Tensor, labels: Tensor, smoothing: float) -> Tensor:
        log_probs = logits.log_softmax(-1, dtype=torch.promote_types(logits.dtype, torch.float32))
        ctx.save_for_backward(log_probs, labels)
        ctx.smoothing = smoothing
        loss = -(1 - smoothing) * log_probs.gather(1, labels[:, None]).sum()
        return loss - smoothing * log_probs.sum() / logits.shape[1] if smoothing else loss

    @staticmethod
    def backward(ctx: Any, outer: Tensor) -> tuple[Tensor, None, None]:  # type: ignore[override]
        log_probs, labels = ctx.saved_tensors
        gradient = log_probs.softmax(-1).sub_(ctx.smoothing / log_probs.shape[1])
        gradient[torch.arange(len(labels), device=labels.device), labels] -= 1 - ctx.smoothing
        return gradient.mul_(outer), None, None
