"""Store a trained checkpoint at the size of a shipped one: half-precision weights that load as fp32.

python training/export.py runs/compact hf_graph2text/checkpoints/kg-en-compact
python training/export.py runs/kg hf_graph2text/checkpoints/kg-en --adapter-of google/flan-t5-small
"""

import argparse
import json
import sys
from pathlib import Path

from safetensors.numpy import load_file, save_file
from transformers import AutoModel, AutoProcessor
from transformers.utils import cached_file

from hf_graph2text.hub import adapters
from hf_graph2text.hub.saving import FORMAT_VERSION

LIMIT = 11_000_000


def export(checkpoint: str, folder: Path, adapter_of: str | None = None) -> int:
    """Returns the folder's size in bytes."""
    model = AutoModel.from_pretrained(checkpoint)
    if adapter_of:
        model.drop_heads("graph")
    model.half().save_pretrained(folder)
    model.config.dtype = model.config.backbone_config.dtype = "float32"
    model.config.save_pretrained(folder)
    AutoProcessor.from_pretrained(checkpoint).save_pretrained(folder)
    if adapter_of:
        _keep_only_the_adapter(checkpoint, folder, adapter_of)
    return sum(file.stat().st_size for file in folder.iterdir())


def _keep_only_the_adapter(checkpoint: str, folder: Path, backbone: str) -> None:
    trained, whole = load_file(Path(checkpoint, "model.safetensors")), load_file(folder / "model.safetensors")
    pretrained = load_file(cached_file(backbone, "model.safetensors"))
    factors = {name: tensor.astype("float16") for name, tensor in trained.items() if ".lora_" in name}
    borrowed = sorted(name.removeprefix("backbone.") for name in whole if name.startswith("backbone."))
    for name in borrowed:
        frozen = name in pretrained and (trained[f"backbone.{name}"] == pretrained[name]).all()
        if not frozen and f"backbone.{name.removesuffix('weight')}lora_up" not in factors:
            sys.exit(f"{name} is neither that of {backbone} nor adapted by LoRA")
    own = {name: tensor for name, tensor in whole.items() if not name.startswith("backbone.")}
    save_file(own | factors, folder / adapters.WEIGHTS)
    manifest = {"format_version": FORMAT_VERSION, "backbone": backbone, "tensors": borrowed}
    manifest["fingerprint"] = adapters.fingerprint(pretrained, borrowed)
    (folder / adapters.MANIFEST).write_text(json.dumps(manifest, indent=2) + "\n")
    for name in ("model.safetensors", "tokenizer.json"):
        (folder / name).unlink()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("checkpoint")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--adapter-of", metavar="BACKBONE", help="leave out this Hub model, and the graph decoder")
    size = export(**vars(parser.parse_args()))
    print(f"{size:,} bytes")
    sys.exit(f"that is past the limit of {LIMIT:,}" if size > LIMIT else 0)
