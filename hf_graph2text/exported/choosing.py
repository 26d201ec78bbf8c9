"""Run a shipped model through ONNX Runtime where that is the faster way, from an export that is kept in the cache."""

import hashlib
import logging
import shutil
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from ..atomic import atomically
from ..errors import Graph2TextError
from ..hub import adapters
from ..hub.shipped import CHECKPOINTS, SHIPPED
from .folders import MANIFEST
from .model import ExportedModel

logger = logging.getLogger(__name__)


def open_model(name: str, device: Any = None, runtime: str | None = None) -> tuple[Any, Any]:
    """A model to generate with, and its processor. Without a `runtime`, the faster one."""
    if runtime not in (None, "onnx", "torch"):
        raise Graph2TextError(f"runtime is 'onnx' or 'torch', not {runtime!r}")
    is_export = (Path(name) / MANIFEST).is_file() and name not in SHIPPED
    if (is_export or runtime == "onnx") and (runtime == "torch" or str(device or "cpu") != "cpu"):
        raise Graph2TextError("an exported model runs through ONNX Runtime on the CPU, and does not sample")
    if runtime == "onnx" and not is_export and name not in SHIPPED:
        raise Graph2TextError(f"{name} is not exported; run hf-graph2text export on it, and name that folder")
    folder = Path(name) if is_export else None
    if name in SHIPPED and (runtime == "onnx" or (runtime is None and onnx_is_faster(device))):
        # A model from scratch is small, and keeps its exact texts.
        folder = cached_export(name, lambda draft: export(name, draft, adapters.is_adapter(CHECKPOINTS / name)))
    if folder:
        exported = ExportedModel(folder)
        return exported, exported.processor

    from ..hub.loading import load
    from ..modules.hardware import on_device

    model, processor = load(name)
    return on_device(model, device), processor


def export(name: str, folder: Path, quantised: bool) -> None:
    check_installed()

    from ..hub.loading import load
    from .converting import convert_model

    convert_model(*load(name), folder, quantised)


def check_installed() -> None:
    if not _is_installed():
        raise Graph2TextError("exporting needs ONNX; run pip install onnx onnxruntime")


def onnx_is_faster(device: Any) -> bool:
    if not device and (shutil.which("nvidia-smi") or shutil.which("rocm-smi")):
        from ..modules.hardware import best_device

        device = best_device()
    return _is_installed() and str(device or "cpu") == "cpu"


def cached_export(name: str, write: Callable[[Path], None]) -> Path | None:
    """Of a shipped model or judge, by this release's converter. None if the cache cannot be written to."""
    code = hashlib.sha256(b"".join(file.read_bytes() for file in sorted(Path(__file__).parent.glob("*.py"))))
    place = adapters.place_in_cache(CHECKPOINTS / name)
    folder = place.with_name(f"{place.name}-onnx-{code.hexdigest()[:8]}")
    if (folder / MANIFEST).is_file():
        return folder

    from filelock import FileLock

    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_name(f"{folder.name}.lock")):
            if not (folder / MANIFEST).is_file():
                shutil.rmtree(folder, ignore_errors=True)
                with atomically(folder) as draft:
                    draft.mkdir()
                    write(draft)
    except OSError as error:
        logger.warning("Using PyTorch, since %s cannot be cached in %s: %s", name, folder.parent, error.strerror)
        return None
    return folder


def _is_installed() -> bool:
    return all(map(find_spec, ("onnx", "onnxruntime")))
