"""Relation recall, the measure of Song et al.'s Table 2, by a model's judgement instead of people's."""

import json
from typing import Any

import datasets
import evaluate

from ..errors import Graph2TextError, GraphError
from ..judging import Judge
from ..kinds import kind_named
from ..likelihood import Likelihood
from ..loading import load
from ..readers.objects import as_graph_list
from ..shipped import default_judge

_WINDOW = 256


class RelationRecall(evaluate.Metric):
    """The percentage of the graphs' relations that their texts state, as `check` finds. It is automatic.

    `compute(predictions=texts, references=graphs, model=None)`. A relation is a triple, or for AMR a predicate with
    its ARG0 and ARG1. Compare systems only under one `model`, which should be none of them.
    """

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**{"keep_in_memory": kwargs.get("num_process", 1) == 1, **kwargs})

    def _info(self) -> evaluate.MetricInfo:
        features = datasets.Features(predictions=datasets.Value("string"), references=datasets.Value("string"))
        return evaluate.MetricInfo(description=self.__doc__, citation="", features=features)

    def add_batch(self, *, predictions: Any = None, references: Any = None, **kwargs: Any) -> None:
        """Add texts and their graphs."""
        graphs = [graph.to_json() for graph in as_graph_list(list(references))]
        super().add_batch(predictions=predictions, references=graphs, **kwargs)

    def add(self, *, prediction: Any = None, reference: Any = None, **kwargs: Any) -> None:
        """Add one text and its graph."""
        self.add_batch(predictions=[prediction], references=[reference], **kwargs)

    def _compute(self, predictions: Any, references: Any, model: str | None = None) -> dict[str, Any]:
        pairs = list(zip(as_graph_list([json.loads(row) for row in references]), predictions, strict=True))
        name = model or default_judge(pairs[0][0].kind)
        judging_model, processor = load(name)
        judge, kept = Judge(processor, Likelihood(judging_model, processor)), []
        for start in range(0, len(pairs), _WINDOW):
            window = pairs[start : start + _WINDOW]
            for (graph, _), verdict in zip(window, judge(window), strict=True):
                if isinstance(verdict, GraphError):
                    raise verdict
                stated = [list(triple) not in verdict["doubtful"] for triple in graph.triples]
                kept += [all(stated[edge] for edge in edges) for edges in kind_named(graph.kind).relations(graph)]
        if not kept:
            raise Graph2TextError("the graphs have no relations to recall")
        signature = f"automatic|judge:{name}|relations:{len(kept)}"
        return {"relation_recall": 100 * sum(kept) / len(kept), "relation_recall_signature": signature}
