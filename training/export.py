"""Store a trained model or judge at the size of a shipped one, without its graph decoder.

python training/export.py runs/compact hf_graph2text/checkpoints/kg-en-compact
python training/export.py runs/kg hf_graph2text/checkpoints/kg-en --adapter-of google/flan-t5-small
"""

import argparse
import sys
from pathlib import Path

from hf_graph2text import load
from hf_graph2text.faithfulness import TrainedJudge
from hf_graph2text.hub import export

LIMIT = 11_000_000


def main(checkpoint: Path, folder: Path, adapter_of: str | None = None) -> int:
    if (checkpoint / "processor_config.json").exists():
        model, tokenizer = load(str(checkpoint))
        model.drop_heads("graph")
    else:
        judge = TrainedJudge.load(str(checkpoint), "cpu")
        model, tokenizer = judge.model, judge.tokenizer
    return export(model, tokenizer, checkpoint, folder, adapter_of)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("checkpoint", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--adapter-of", metavar="BACKBONE", help="leave out this Hub model")
    size = main(**vars(parser.parse_args()))
    print(f"{size:,} bytes")
    sys.exit(f"that is past the limit of {LIMIT:,}" if size > LIMIT else 0)
