"""Encoded graphs as padded arrays."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

IGNORED = -100


def padded_sources(rows: Sequence[Mapping[str, Any]], pad: int) -> dict[str, np.ndarray]:
    input_ids = padded([row["input_ids"] for row in rows], pad)
    length = input_ids.shape[1]
    relation_ids = np.zeros((len(rows), length, length), dtype=np.int64)
    for relations, row in zip(relation_ids, rows, strict=True):
        nodes = np.asarray(row["token_nodes"])
        relations[: len(nodes), : len(nodes)] = np.asarray(row["node_paths"])[nodes[:, None], nodes]
    batch = {
        "input_ids": input_ids,
        "attention_mask": padded([[1] * len(row["input_ids"]) for row in rows], 0),
        "relation_ids": relation_ids,
    }
    if rows[0].get("node_factors"):
        batch["factor_ids"] = np.zeros((len(rows), length, len(rows[0]["node_factors"][0])), dtype=np.int64)
        for factors, row in zip(batch["factor_ids"], rows, strict=True):
            factors[: len(row["token_nodes"])] = np.asarray(row["node_factors"])[row["token_nodes"]]
    if rows[0].get("path_steps"):
        tables = [padded(row["path_steps"], IGNORED) for row in rows]
        batch["path_steps"] = np.full((len(rows), *np.max([table.shape for table in tables], axis=0)), IGNORED)
        for whole, table in zip(batch["path_steps"], tables, strict=True):
            whole[: table.shape[0], : table.shape[1]] = table
    return batch


def padded(rows: Sequence[Sequence[int]], filler: int) -> np.ndarray:
    array = np.full((len(rows), max(map(len, rows))), filler, dtype=np.int64)
    for whole, row in zip(array, rows, strict=True):
        whole[: len(row)] = row
    return array
