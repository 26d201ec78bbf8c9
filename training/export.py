"""Store a trained checkpoint at the size of a shipped one: half-precision weights that load as fp32.

python training/export.py runs/compact hf_graph2text/checkpoints/kg-en-compact
"""

import argparse
import sys
from pathlib import Path

from transformers import AutoModel, AutoProcessor

import hf_graph2text  # noqa: F401

LIMIT = 11_000_000


def export(checkpoint: str, folder: Path) -> int:
    """Returns the folder's size in bytes."""
    model = AutoModel.from_pretrained(checkpoint)
    model.half().save_pretrained(folder)
    model.config.dtype = model.config.backbone_config.dtype = "float32"
    model.config.save_pretrained(folder)
    AutoProcessor.from_pretrained(checkpoint).save_pretrained(folder)
    return sum(file.stat().st_size for file in folder.iterdir())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkpoint")
    parser.add_argument("folder", type=Path)
    size = export(**vars(parser.parse_args()))
    print(f"{size:,} bytes")
    sys.exit(f"that is past the limit of {LIMIT:,}" if size > LIMIT else 0)
