"""Relation recall, the measure of Song et al.'s Table 2, by a model's judgement instead of people's."""

from typing import Any

from ..errors import Graph2TextError, GraphError
from ..faithfulness.checking import default_judge, load_judge
from ..graphs import Graph
from ..kinds import kind_named
from .graph_metric import GraphMetric

_WINDOW = 256


class RelationRecall(GraphMetric):
    """The percentage of the graphs' relations that their texts state, as a judge finds. It is automatic.

    `compute(predictions=texts, references=graphs, model=None)`. A relation is a triple, or for AMR a predicate with
    its ARG0 and ARG1. Compare systems only under one `model`, which should be none of them. The default is the
    judge of `check`, and the signature names it.

    >>> graph = [("Ida Fenwright", "birthPlace", "Oslo"), ("Oslo", "country", "Norway")]
    >>> RelationRecall().compute(predictions=["Ida Fenwright was born in Oslo."], references=[graph])["relation_recall"]
    50.0
    """

    def _score(self, pairs: list[tuple[Graph, str]], model: str | None = None) -> dict[str, Any]:
        name = model or default_judge(pairs[0][0].kind)
        judge, kept = load_judge(pairs[0][0].kind, name), []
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
