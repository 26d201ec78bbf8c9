"""Store a trained checkpoint at the size of a shipped one: half-precision weights that load as fp32."""

import hashlib
import json
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
from safetensors.numpy import load_file, save_file
from transformers.utils import cached_file

from ..errors import Graph2TextError
from . import adapters
from .saving import FORMAT_VERSION


def export(model: Any, tokenizer: Any, checkpoint: str | PathLike, folder: Path, adapter_of: str | None = None) -> int:
    """The model, loaded from `checkpoint`, and its processor or tokenizer. Returns the folder's size in bytes.

    With `adapter_of`, the weights of that Hub model are left out, and the commit that they come from is recorded.
    """
    model.half().save_pretrained(folder)
    model.config.dtype = model.config.backbone_config.dtype = "float32"
    model.config.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    if adapter_of:
        _keep_only_the_adapter(Path(checkpoint), folder, adapter_of)
    return sum(file.stat().st_size for file in folder.iterdir())


def _keep_only_the_adapter(checkpoint: Path, folder: Path, backbone: str) -> None:
    weights, tokenizer = (Path(cached_file(backbone, name)) for name in adapters.BORROWED_FILES)
    trained, whole, pretrained = map(load_file, (checkpoint / weights.name, folder / weights.name, weights))
    factors = {name: tensor.astype("float16") for name, tensor in trained.items() if ".lora_" in name}
    borrowed = sorted(name.removeprefix("backbone.") for name in whole if name.startswith("backbone."))
    for name in borrowed:
        up, down = (trained.get(f"backbone.{name.removesuffix('weight')}lora_{side}") for side in ("up", "down"))
        change = 0 if up is None else up @ down
        if name not in pretrained or not np.allclose(trained[f"backbone.{name}"], pretrained[name] + change, atol=1e-4):
            raise Graph2TextError(f"{name} is neither that of {backbone} nor adapted by LoRA")
    own = {name: tensor for name, tensor in whole.items() if not name.startswith("backbone.")}
    save_file(own | factors, folder / adapters.WEIGHTS)
    manifest = {
        "format_version": FORMAT_VERSION,
        "backbone": backbone,
        # The cache names a snapshot's folder after its commit.
        "revision": None if Path(backbone).exists() else weights.parent.name,
        "fingerprint": adapters.fingerprint(pretrained, borrowed),
        "tokenizer_fingerprint": hashlib.sha256(tokenizer.read_bytes()).hexdigest(),
        "tensors": borrowed,
    }
    (folder / adapters.MANIFEST).write_text(json.dumps(manifest, indent=2) + "\n")
    for name in adapters.BORROWED_FILES:
        (folder / name).unlink()
