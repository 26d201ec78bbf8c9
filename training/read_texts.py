"""Write several systems' texts for some graphs in a blind order, and count the labels that a reading gives them.

python training/read_texts.py write reading.jsonl --systems "--model kg-en" "--model kg-en --no-verify"
python training/read_texts.py count training/results/reading.jsonl

A reader sees the file's `.txt` twin, which names no system, and sets each row's `label`: "false" if the text gets
a fact wrong, adds one or drops one, "true" if it does not, and "fit" if an editor would also print it as it is.
"""

import argparse
import json
import random
import shlex
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import fmean

from written_corpus import FOLDER

from hf_graph2text import read_graphs
from hf_graph2text.cli import main


def write(file: Path, systems: list[str], given: Path) -> None:
    graphs, rng = list(read_graphs(given)), random.Random(0)
    texts: list[dict[str, dict]] = [defaultdict(dict) for _ in graphs]
    with tempfile.TemporaryDirectory() as folder:
        written = Path(folder, "texts.jsonl")
        for system in systems:
            main(["generate", str(given), "--json", "--output", str(written), *shlex.split(system)])
            for own, row in zip(texts, map(json.loads, written.read_text(encoding="utf-8").splitlines()), strict=True):
                is_flagged = not row.get("faithful", not row["missing"])
                own[row["text"]][system] = {"flagged": is_flagged, "by": [part["by"] for part in row["segments"]]}
    rows, lines = [], []
    for number, (graph, own) in enumerate(zip(graphs, texts, strict=True), 1):
        lines.append("; ".join(" | ".join(triple) for triple in graph.triples))
        for text in rng.sample(sorted(own), len(own)):
            lines.append(f"  {len(rows)} {text}")
            rows.append({"graph": number, "text": text, "systems": own[text], "label": None})
    file.write_text("".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows), encoding="utf-8")
    file.with_suffix(".txt").write_text("\n".join(lines), encoding="utf-8")


def count(file: Path) -> None:
    results = defaultdict(list)
    for row in map(json.loads, file.read_text(encoding="utf-8").splitlines()):
        for system, result in row["systems"].items():
            results[system].append(result | {"label": row["label"]})
    for system, own in results.items():
        shares = {
            "true and whole": fmean(one["label"] in ("true", "fit") for one in own),
            "fit to publish": fmean(one["label"] == "fit" for one in own),
            "false and unflagged": fmean(one["label"] == "false" and not one["flagged"] for one in own),
            "literal segments": fmean(writer == "literal" for one in own for writer in one["by"]),
        }
        print(f"{system}, {len(own)} texts:", ", ".join(f"{share:.1%} {name}" for name, share in shares.items()))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("action", choices=("write", "count"))
    parser.add_argument("file", type=Path)
    parser.add_argument("--systems", nargs="+", default=["--model kg-en"], help="each as options of generate")
    parser.add_argument("--graphs", type=Path, default=FOLDER / "test.jsonl")
    arguments = parser.parse_args()
    write(arguments.file, arguments.systems, arguments.graphs) if arguments.action == "write" else count(arguments.file)
