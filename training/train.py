"""Train from a recipe, on any hardware that Accelerate is set up for.

accelerate launch training/train.py training/recipes/kg-en-compact.yaml --data webnlg/en --output runs/compact
"""

import sys

from hf_graph2text.cli import main

if __name__ == "__main__":
    sys.exit(main(["train", *sys.argv[1:]]))
