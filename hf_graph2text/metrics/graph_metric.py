"""The base of the metrics whose references are graphs."""

import json
from typing import Any

import datasets
import evaluate

from ..graphs import Graph
from ..readers.objects import as_graph_list


class GraphMetric(evaluate.Metric):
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

    def _compute(self, predictions: Any, references: Any, **options: Any) -> dict[str, Any]:
        graphs = as_graph_list([json.loads(row) for row in references])
        return self._score(list(zip(graphs, predictions, strict=True)), **options)

    def _score(self, pairs: list[tuple[Graph, str]]) -> dict[str, Any]:
        raise NotImplementedError
