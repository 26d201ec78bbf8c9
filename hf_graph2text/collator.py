"""Pad encoded graphs into one batch of tensors."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import torch

from .encoding.padding import IGNORED, padded, padded_sources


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
        batch = padded_sources(rows, self.pad_token_id)
        if "labels" in rows[0]:
            targets = [(source, target) for source, row in enumerate(rows) for target in targets_of(row)]
            labels, arcs, graph_labels = zip(*(target for _, target in targets), strict=True)
            batch["labels"] = padded(labels, IGNORED)
            batch["graph_labels"] = padded(graph_labels, IGNORED)
            flat_arcs = padded([[number for arc in row for number in arc] for row in arcs], IGNORED)
            batch["arcs"] = flat_arcs.reshape(len(arcs), flat_arcs.shape[1] // 3, 3)
            if len(targets) > len(rows):
                batch["source_index"] = np.array([source for source, _ in targets])
        return {name: torch.from_numpy(array) for name, array in batch.items()}


def targets_of(row: Mapping[str, Any]) -> list[tuple[Any, Any, Any]]:
    """The labels, arcs and graph labels of each of a row's texts."""
    columns = (row["labels"], row["arcs"], row["graph_labels"])
    return list(zip(*columns, strict=True)) if hasattr(row["labels"][0], "__len__") else [columns]
