"""Have a model write texts for remixed graphs, and keep those that pass verification for a smaller model.

python training/teach.py kg-en-base data/triples/train.jsonl data/taught/train/taught-1.jsonl --graphs 10000 --seed 1

Several seeds can run side by side, each into its own file.
"""

import argparse
import json
import random
from pathlib import Path

from remixing import Remixer

from hf_graph2text import Graph, generate


def teach(teacher: str, corpus: Path, output: Path, graphs: int, seed: int, batch_size: int | None) -> None:
    rows = map(json.loads, corpus.read_text(encoding="utf-8").splitlines())
    remixer = Remixer([list(map(tuple, row["triples"])) for row in rows], random.Random(seed))
    remixed, kept = [remixer.graph() for _ in range(graphs)], 0
    results = generate(map(Graph.from_triples, remixed), teacher, batch_size=batch_size, on_error="skip")
    output.parent.mkdir(parents=True, exist_ok=True)
    with output.open("w", encoding="utf-8", buffering=1) as file:
        for triples, result in zip(remixed, results, strict=True):
            # A text that had to be written in many pieces would teach a halting style.
            writers = [segment["by"] for segment in result["segments"]]
            if result["faithful"] and set(writers) == {"model"} and len(writers) <= 2 + (len(triples) > 4):
                print(json.dumps({"triples": triples, "text": result["generated_text"]}, ensure_ascii=False), file=file)
                kept += 1
    print(f"{output}: {kept} of {graphs} texts are kept")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("teacher")
    parser.add_argument("corpus", type=Path, help="JSON Lines of triples")
    parser.add_argument("output", type=Path)
    parser.add_argument("--graphs", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--batch-size", type=int)
    teach(**vars(parser.parse_args()))
