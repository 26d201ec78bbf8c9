"""Pad encoded graphs into one batch of tensors."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import torch

IGNORED = -100


class Graph2TextCollator:
    """Takes rows from `Graph2TextProcessor`, called without `return_tensors`.

    A row with several texts gives one source and several targets, tied together by `source_index`, so that one
    encoder pass serves them all.

    >>> from hf_graph2text import Graph, load
    >>> _, processor = load("kg-en-compact")
    >>> row = processor.encode(Graph.from_triples([("Ida", "home", "Oslo")]), ["Ida is in Oslo.", "Oslo has Ida."])
    >>> Graph2TextCollator(processor)([row])["source_index"].tolist()
    [0, 0]
    """

    def __init__(self, processor: Any) -> None:
        self.pad_token_id = processor.tokenizer.pad_token_id

    def __call__(self, rows: Sequence[Mapping[str, Any]]) -> dict[str, torch.Tensor]:
        input_ids = _padded([row["input_ids"] for row in rows], self.pad_token_id)
        length = input_ids.shape[1]
        relation_ids = np.zeros((len(rows), length, length), dtype=np.int64)
        for relations, row in zip(relation_ids, rows, strict=True):
            nodes = np.asarray(row["token_nodes"])
            relations[: len(nodes), : len(nodes)] = np.asarray(row["node_paths"])[nodes[:, None], nodes]
        batch = {
            "input_ids": input_ids,
            "attention_mask": _padded([[1] * len(row["input_ids"]) for row in rows], 0),
            "relation_ids": relation_ids,
        }
        if rows[0].get("node_factors"):
            batch["factor_ids"] = np.zeros((len(rows), length, len(rows[0]["node_factors"][0])), dtype=np.int64)
            for factors, row in zip(batch["factor_ids"], rows, strict=True):
                factors[: len(row["token_nodes"])] = np.asarray(row["node_factors"])[row["token_nodes"]]
        if rows[0].get("path_steps"):
            tables = [_padded(row["path_steps"], IGNORED) for row in rows]
            batch["path_steps"] = np.full((len(rows), *np.max([table.shape for table in tables], axis=0)), IGNORED)
            for padded, table in zip(batch["path_steps"], tables, strict=True):
                padded[: table.shape[0], : table.shape[1]] = table
        if "labels" in rows[0]:
            targets = [(source, target) for source, row in enumerate(rows) for target in targets_of(row)]
            labels, arcs, graph_labels = zip(*(target for _, target in targets), strict=True)
            batch["labels"] = _padded(labels, IGNORED)
            batch["graph_labels"] = _padded(graph_labels, IGNORED)
            flat_arcs = _padded([[number for arc in row for number in arc] for row in arcs], IGNORED)
            batch["arcs"] = flat_arcs.reshape(len(arcs), flat_arcs.shape[1] // 3, 3)
            if len(targets) > len(rows):
                batch["source_index"] = np.array([source for source, _ in targets])
        return {name: torch.from_numpy(array) for name, array in batch.items()}


def targets_of(row: Mapping[str, Any]) -> list[tuple[Any, Any, Any]]:
    """The labels, arcs and graph labels of each of a row's texts."""
    columns = (row["labels"], row["arcs"], row["graph_labels"])
    return list(zip(*columns, strict=True)) if hasattr(row["labels"][0], "__len__") else [columns]


def _padded(rows: Sequence[Sequence[int]], filler: int) -> np.ndarray:
    array = np.full((len(rows), max(map(len, rows))), filler, dtype=np.int64)
    for padded, row in zip(array, rows, strict=True):
        padded[: len(row)] = row
    return array
