"""Describe each row of a Hugging Face dataset, in two processes: python with_datasets.py MODEL"""

import sys
from pathlib import Path

from datasets import Dataset

import hf_graph2text


def describe(batch: dict[str, list], model: str) -> dict[str, list]:
    results = hf_graph2text.generate(batch["triples"], model)
    return {key: [result[key] for result in results] for key in ("generated_text", "faithful")}


if __name__ == "__main__":
    graphs = hf_graph2text.read_graphs(Path(__file__).with_name("triples.jsonl"))
    rows = Dataset.from_list([{"triples": graph.triples} for graph in graphs])
    described = rows.map(describe, batched=True, batch_size=256, num_proc=2, fn_kwargs={"model": sys.argv[1]})
    print(*described["generated_text"], sep="\n")
