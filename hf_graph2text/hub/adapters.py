"""Models that ship without their backbone, and become whole checkpoints on first use.

An adapter's folder is a checkpoint's but for two things. `adapter.safetensors` has only the model's own parameters and
the LoRA factors, and `adapter.json` names the backbone on the Hub, its commit, and the tensors to take from it.
"""

import hashlib
import json
import logging
import shutil
from functools import cache
from pathlib import Path
from typing import Any

from ..atomic import atomically
from ..errors import BackboneUnavailable, Graph2TextError
from .saving import check_format

logger = logging.getLogger(__name__)

MANIFEST, WEIGHTS = "adapter.json", "adapter.safetensors"
BORROWED_FILES = ("model.safetensors", "tokenizer.json")
_PATIENCE_SECONDS = 10


def assembled(adapter: Path) -> Path:
    """The whole checkpoint, in the Hugging Face cache. It appears there by one rename, or not at all."""
    from filelock import FileLock

    folder = place_in_cache(adapter)
    if _is_whole(folder, adapter):
        return folder
    manifest = json.loads((adapter / MANIFEST).read_bytes())
    check_format(manifest["format_version"], "adapter")
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_name(f"{folder.name}.lock")):
            if not _is_whole(folder, adapter):
                weights, tokenizer = (_fetched(manifest, name, adapter.name) for name in BORROWED_FILES)
                digest = hashlib.sha256(Path(tokenizer).read_bytes()).hexdigest()
                if manifest.get("tokenizer_fingerprint", digest) != digest:
                    raise _not_the_backbone(tokenizer, manifest)
                shutil.rmtree(folder, ignore_errors=True)
                with atomically(folder) as draft:
                    draft.mkdir()
                    for file in (*_own_files(adapter), Path(tokenizer)):
                        shutil.copyfile(file, draft / file.name)
                    _merge(adapter / WEIGHTS, weights, manifest, draft / "model.safetensors")
    except OSError as error:
        raise BackboneUnavailable(
            f"cannot cache {adapter.name} in {folder.parent}: {error.strerror or error}; set HF_HOME to another place"
        ) from error
    return folder


def needs_no_fetching(adapter: Path) -> bool:
    manifest = json.loads((adapter / MANIFEST).read_bytes())
    return all(_cached(manifest, name) for name in BORROWED_FILES) or _is_whole(place_in_cache(adapter), adapter)


def is_adapter(folder: Path) -> bool:
    return (folder / MANIFEST).exists()


def cache_folder() -> Path:
    from huggingface_hub import constants

    return Path(constants.HF_ASSETS_CACHE, "hf_graph2text").expanduser()


def place_in_cache(shipped: Path) -> Path:
    files = tuple((file, file.stat().st_mtime_ns) for file in sorted(shipped.iterdir()) if file.is_file())
    return cache_folder() / f"{shipped.name}-{_digest(files)}"


@cache
def _digest(files: tuple[tuple[Path, int], ...]) -> str:
    return hashlib.sha256(b"".join(file.read_bytes() for file, _ in files)).hexdigest()[:16]


def _own_files(adapter: Path) -> list[Path]:
    return [file for file in adapter.iterdir() if file.is_file() and file.name not in (MANIFEST, WEIGHTS)]


def _is_whole(folder: Path, adapter: Path) -> bool:
    return all((folder / name).is_file() for name in (*BORROWED_FILES, *(file.name for file in _own_files(adapter))))


def fingerprint(tensors: dict[str, Any], names: list[str]) -> str:
    digest = hashlib.sha256()
    for name in names:
        digest.update(tensors[name].data if name in tensors else b"")
    return digest.hexdigest()


def _cached(manifest: dict[str, Any], file: str) -> str | None:
    import huggingface_hub as hub

    found = hub.try_to_load_from_cache(manifest["backbone"], file, revision=manifest.get("revision"))
    return found if isinstance(found, str) else None


def _fetched(manifest: dict[str, Any], file: str, model: str) -> str:
    import huggingface_hub as hub

    if cached := _cached(manifest, file):
        return cached
    backbone, revision = manifest["backbone"], manifest.get("revision")
    try:
        # Downloading would retry for half a minute before it noticed that there is no network.
        address = hub.hf_hub_url(backbone, file, revision=revision)
        size = hub.get_hf_file_metadata(address, timeout=_PATIENCE_SECONDS).size or 0
        logger.info("Fetching %s of %s (%d MB), once", file, backbone, size / 1e6)
        return hub.hf_hub_download(backbone, file, revision=revision)
    except Exception as error:  # The Hub's client raises those of its HTTP library too.
        raise BackboneUnavailable(
            f"{model} needs {backbone} from the Hugging Face Hub, which is not in the cache and cannot be fetched "
            f"({type(error).__name__}); use the model once while online, or copy HF_HOME from a machine that has"
        ) from error


def _not_the_backbone(file: str, manifest: dict[str, Any]) -> Graph2TextError:
    return Graph2TextError(
        f"{file} is not the {manifest['backbone']} that the model was trained on; delete it to fetch it anew"
    )


def _merge(adapter: Path, backbone: str, manifest: dict[str, Any], target: Path) -> None:
    from safetensors import SafetensorError
    from safetensors.numpy import load_file, save_file

    try:
        pretrained = load_file(backbone)
    except SafetensorError:
        pretrained = {}
    if fingerprint(pretrained, manifest["tensors"]) != manifest["fingerprint"]:
        raise _not_the_backbone(backbone, manifest)
    own = {name: tensor.astype("float32") for name, tensor in load_file(adapter).items()}
    weights = {f"backbone.{name}": pretrained[name] for name in manifest["tensors"]}
    for layer in [name.removesuffix("lora_up") for name in own if name.endswith("lora_up")]:
        weights[f"{layer}weight"] = weights[f"{layer}weight"] + own.pop(f"{layer}lora_up") @ own.pop(
            f"{layer}lora_down"
        )
    save_file(weights | own, target, metadata={"format": "pt"})
