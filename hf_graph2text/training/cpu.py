"""Cheaper forms of two operations that dominate a training step on a CPU."""

import ctypes
import platform
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.overrides import TorchFunctionMode

_ROW_MULTIPLE = 64
_LEVELS = 2**16
_M_TRIM_THRESHOLD, _M_MMAP_MAX = -1, -4


def keep_freed_memory() -> None:
    """Have glibc reuse freed tensors' pages. By default it returns each to the kernel, and faults it in again."""
    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        libc.mallopt(_M_MMAP_MAX, 0)
        libc.mallopt(_M_TRIM_THRESHOLD, 2**31 - 1)


class CpuShortcuts(TorchFunctionMode):
    """Within this context, any backbone's linear layers and dropout take the faster forms."""

    def __torch_function__(
        self, func: Callable, types: Any, args: Sequence[Any] = (), kwargs: dict[str, Any] | None = None
    ) -> Any:
        return _SHORTCUTS.get(func, func)(*args, **(kwargs or {}))


def _linear(input: Tensor, weight: Tensor, bias: Tensor | None = None) -> Tensor:
    """oneDNN compiles a bf16 kernel for each new shape, and every batch has new ones unless its rows are rounded."""
    rows = input.shape[:-1].numel()
    if not torch.is_autocast_enabled("cpu") or rows % _ROW_MULTIPLE == 0:
        return nn.functional.linear(input, weight, bias)
    return _RoundedLinear.apply(input.reshape(rows, -1), weight, bias).view(*input.shape[:-1], -1)


def _rounded(matrix: Tensor) -> Tensor:
    padded = matrix.new_empty(len(matrix) + -len(matrix) % _ROW_MULTIPLE, matrix.shape[1], dtype=torch.bfloat16)
    padded[: len(matrix)] = matrix
    padded[len(matrix) :] = 0
    return padded


class _RoundedLinear(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, input: Tensor, weight: Tensor, bias: Tensor | None) -> Tensor:
        padded, weight = _rounded(input), weight.bfloat16()
        ctx.save_for_backward(padded, weight)
        return nn.functional.linear(padded, weight, bias).resize_(len(input), len(weight))

    @staticmethod
    def backward(ctx: Any, outer: Tensor) -> tuple[Tensor | None, ...]:  # type: ignore[override]
        (input, weight), padded = ctx.saved_tensors, _rounded(outer)
        for_input, for_weight, for_bias = ctx.needs_input_grad
        return (
            (padded @ weight)[: len(outer)] if for_input else None,
            padded.T @ input if for_weight else None,
            outer.sum(0) if for_bias else None,
        )


def _dropout(input: Tensor, p: float = 0.5, training: bool = True, inplace: bool = False) -> Tensor:
    """PyTorch draws one number at a time. NumPy's raw bits give four at once, from a seed that PyTorch draws."""
    dropped = round(p * _LEVELS)
    if not training or inplace or not 0 < dropped < _LEVELS:
        return nn.functional.dropout(input, p, training, inplace)
    bits = np.random.SFC64(int(torch.randint(2**62, ()))).random_raw(input.numel() // 4 + 1)
    kept = torch.from_numpy((bits.view(np.uint16)[: input.numel()] >= dropped).view(np.uint8))
    return (input * kept.view(input.shape).to(input.dtype)).mul_(_LEVELS / (_LEVELS - dropped))


_SHORTCUTS: dict[Callable, Callable] = {nn.functional.linear: _linear, nn.functional.dropout: _dropout}
