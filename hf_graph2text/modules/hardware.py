"""Defaults that suit the machine."""

from typing import Any

import torch

from ..errors import Graph2TextError


def best_device(wanted: Any = None) -> Any:
    return wanted or torch.accelerator.current_accelerator(check_available=True) or "cpu"


def on_device(model: Any, wanted: Any = None) -> Any:
    """By default a GPU, if there is one."""
    try:
        return model.to(best_device(wanted))
    except (RuntimeError, AssertionError) as error:
        raise Graph2TextError(f"cannot use the device {wanted}: {str(error).splitlines()[0]}") from None


def has_native_bf16() -> bool:
    """Emulated bf16 is several times slower than fp32."""
    if torch.cuda.is_available():
        return torch.cuda.is_bf16_supported(including_emulation=False)
    capabilities = torch.cpu.get_capabilities()
    return bool(capabilities.get("avx512_bf16") or capabilities.get("amx_bf16"))
