"""Describe each row of a Ray dataset, on this machine or on the cluster at RAY_ADDRESS: python with_ray.py MODEL"""

import sys
from pathlib import Path

import pyarrow
import ray

import hf_graph2text


def describe(batch: pyarrow.Table, model: str) -> pyarrow.Table:
    results = hf_graph2text.generate(batch["triples"].to_pylist(), model)
    for key in ("generated_text", "faithful"):
        batch = batch.append_column(key, [[result[key] for result in results]])
    return batch


if __name__ == "__main__":
    graphs = hf_graph2text.read_graphs(Path(__file__).with_name("triples.jsonl"))
    rows = ray.data.from_arrow(pyarrow.table({"triples": [graph.triples for graph in graphs]}))
    ray.data.DataContext.get_current().execution_options.preserve_order = True
    described = rows.map_batches(describe, batch_size=256, batch_format="pyarrow", fn_kwargs={"model": sys.argv[1]})
    print(*(row["generated_text"] for row in described.iter_rows()), sep="\n")
