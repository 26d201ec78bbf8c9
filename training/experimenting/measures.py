"""The columns of a table that one system's texts decide."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import torch

from hf_graph2text import Graph, load
from hf_graph2text.metrics import (
    Bleu,
    ContentRecall,
    FunctionWordF1,
    Meteor,
    RelationRecall,
    paired_bootstrap,
)

from .plan import System

_BATCH = 16


class Output(NamedTuple):
    texts: list[str]
    graphs: list[Graph]
    system: System
    #: Gives the checkpoint, which may have to be trained first.
    checkpoint: Callable[[], Path]

    @property
    def references(self) -> list[list[str]]:
        return [list(graph.references) for graph in self.graphs]


class Measure(NamedTuple):
    """`score` gives a dict with `key`, and perhaps a signature."""

    key: str
    format: str
    score: Callable[[Output], dict[str, Any]]


def _overlap(metric: Any) -> Callable[[Output], dict[str, Any]]:
    return lambda out: metric().compute(predictions=out.texts, references=out.references, protocol=out.system.protocol)


def _of_graphs(metric: Any) -> Callable[[Output], dict[str, Any]]:
    return lambda out: metric().compute(predictions=out.texts, references=out.graphs)


def _relation_recall(out: Output) -> dict[str, Any]:
    return RelationRecall().compute(predictions=out.texts, references=out.graphs, model=out.system.judge)


def _exact(out: Output) -> dict[str, Any]:
    return {"exact": sum(text in texts for text, texts in zip(out.texts, out.references, strict=True)) / len(out.texts)}


def _unknown_paths(out: Output) -> dict[str, Any]:
    """The pairs of nodes whose path, or one of its steps, has no id."""
    unknown, (_, processor) = [], load(str(out.checkpoint()))
    for row in map(processor.encode, out.graphs):
        paths = [path for from_node in row["node_paths"] for path in from_node]
        unknown += [0 in row["path_steps"][path] if processor.compose_paths else path == 0 for path in paths]
    return {"unknown_paths": sum(unknown) / len(unknown)}


@torch.no_grad()
def _text_loss(out: Output) -> dict[str, Any]:
    """Nats for each token of the references. Only systems with the same targets can be compared by it."""
    (model, processor), total, tokens = load(str(out.checkpoint())), 0.0, 0
    model.drop_heads()
    for start in range(0, len(out.graphs), _BATCH):
        some = slice(start, start + _BATCH)
        batch = processor(out.graphs[some], text=out.references[some], return_tensors="pt").to(model.device)
        count = int((batch["labels"] >= 0).sum())
        total, tokens = total + model(**batch).lm_loss.item() * count, tokens + count
    return {"text_loss": total / tokens}


MEASURES = {
    "BLEU": Measure("bleu", ".2f", _overlap(Bleu)),
    "METEOR": Measure("meteor", ".1f", _overlap(Meteor)),
    "Relation recall": Measure("relation_recall", ".1f", _relation_recall),
    "C-R": Measure("content_recall", ".3f", _of_graphs(ContentRecall)),
    "FW-F1": Measure("function_word_f1", ".3f", _of_graphs(FunctionWordF1)),
    "Exact": Measure("exact", ".1%", _exact),
    "Unknown paths": Measure("unknown_paths", ".1%", _unknown_paths),
    "Text loss": Measure("text_loss", ".3f", _text_loss),
}


def bootstrap(out: Output, baseline: list[str]) -> float:
    return paired_bootstrap(baseline, out.texts, out.references, out.system.protocol)
