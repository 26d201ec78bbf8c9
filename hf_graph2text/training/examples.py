"""Whatever a trainer is given as a dataset, as graphs or as the processor's rows."""

from collections.abc import Mapping
from typing import Any

from ..collator import targets_of
from ..errors import Graph2TextError
from ..graphs import Graph
from ..processing_graph2text import Graph2TextProcessor
from ..readers.objects import as_graph_list


def graphs_or_rows(data: Any) -> Any:
    """Rows of triples and texts become graphs. Rows that are encoded already stay as they are."""
    if not hasattr(data, "__len__"):
        data = list(data)
    if not len(data):
        raise Graph2TextError("the dataset is empty")
    if isinstance(data[0], Graph) or (isinstance(data[0], Mapping) and "token_nodes" in data[0]):
        return data
    if isinstance(data[0], Mapping) and "input_ids" in data[0]:
        raise Graph2TextError(
            "the dataset has input_ids without a graph's structure; map the processor, not its tokenizer"
        )
    return as_graph_list(data[number] for number in range(len(data)))


def training_rows(data: Any, processor: Graph2TextProcessor) -> Any:
    """With every reference, in every form of the processor."""
    if not isinstance(data[0], Graph):
        return data
    return [form.encode(graph, graph.references) for form in processor.forms for graph in data]


def prediction_rows(data: Any, processor: Graph2TextProcessor) -> list[dict[str, Any]]:
    """One for each graph with its first reference, so that predictions and labels line up."""
    if isinstance(data[0], Graph):
        has_texts = all(graph.references for graph in data)
        return [processor.encode(graph, graph.references[0] if has_texts else None) for graph in data]
    names = ("labels", "arcs", "graph_labels")
    return [dict(row) | (dict(zip(names, targets_of(row)[0], strict=True)) if "labels" in row else {}) for row in data]
