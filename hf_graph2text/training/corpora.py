"""The graphs that a recipe trains on and chooses by."""

import logging
import random
import re
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..errors import Graph2TextError, GraphError
from ..graphs import Graph
from ..processing_graph2text import Graph2TextProcessor
from ..readers import read_graphs
from .recipe import DataSettings

logger = logging.getLogger(__name__)

_HELD_OUT_SHARE, _MOST_HELD_OUT, _FEWEST_TO_HOLD_OUT = 0.1, 500, 50


def read_data(data: DataSettings, reading: dict[str, Any]) -> tuple[list[Graph], list[Graph]]:
    if data.path is None:
        raise Graph2TextError("this recipe brings no data; name a file or folder with --data")

    def read(paths: Any) -> list[Graph]:
        graphs = [_with_text(graph) for graph in read_graphs(paths, **reading)] if paths else []
        return [
            g for g in _without_errors(graphs, reading) if g.metadata.get("category") not in data.leave_out_categories
        ]

    root = _inside(Path(data.path), data.splits)

    def split(*names: str, folder: Path = root) -> list[Path]:
        entries = sorted(folder.glob("*"))
        return [path for path in entries if set(names) & set(re.split(r"[-_. ]", path.name.lower()))]

    training, dev = split("train", "training"), split("dev", "valid", "validation")
    if not training and (dev or split("test")):
        raise Graph2TextError(f"{data.path}: the folder has dev or test data, and nothing named train")
    training_graphs, dev_graphs = read(training or root), read(dev)
    if data.aligned_splits:
        aligned = split("train", "training", folder=_inside(Path(data.path), data.aligned_splits))
        training_graphs = _with_alignments(training_graphs, read(aligned))
    if not dev and len(training_graphs) >= _FEWEST_TO_HOLD_OUT:
        random.Random(0).shuffle(training_graphs)
        count = min(_MOST_HELD_OUT, round(_HELD_OUT_SHARE * len(training_graphs)))
        training_graphs, dev_graphs = training_graphs[count:], training_graphs[:count]
        logger.info("No dev set is given, so %d graphs are held out to choose the best checkpoint", count)
    if data.max_dev_graphs and len(dev_graphs) > data.max_dev_graphs:
        dev_graphs = [dev_graphs[i * len(dev_graphs) // data.max_dev_graphs] for i in range(data.max_dev_graphs)]
    return training_graphs, dev_graphs


def _inside(folder: Path, pattern: str | None) -> Path:
    found = sorted(folder.glob(pattern)) if pattern else [folder]
    if len(found) != 1:
        raise Graph2TextError(f"{folder}: the recipe expects one folder like {pattern} in it, and it has {len(found)}")
    return found[0]


def _with_alignments(graphs: list[Graph], aligned: list[Graph]) -> list[Graph]:
    """An aligned copy has a tokenised sentence, so it takes the plain graph's."""
    by_id = {graph.id: graph for graph in aligned if graph.id}
    return [replace(by_id.get(graph.id or "", graph), references=graph.references) for graph in graphs]


def _with_text(graph: Graph | GraphError) -> Graph | GraphError:
    if isinstance(graph, Graph) and graph.left_out and not graph.edges:
        return graph.error("all its facts are left out")
    return graph.error("it has no text to train on") if isinstance(graph, Graph) and not graph.references else graph


def _without_errors(entries: list[Graph | GraphError], reading: dict[str, Any]) -> list[Graph]:
    errors = [entry for entry in entries if isinstance(entry, GraphError)]
    if errors and reading.get("on_error") != "skip":
        raise errors[0]
    for error in errors:
        logger.warning("skipped %s", error)
    if errors:
        logger.warning("skipped %d of %d graphs", len(errors), len(entries))
    return [entry for entry in entries if isinstance(entry, Graph)]


def encodable(graphs: list[Graph], processor: Graph2TextProcessor) -> list[Graph]:
    def checked(graph: Graph) -> Graph | GraphError:
        try:
            processor.encode(graph, graph.references)
        except GraphError as error:
            return error
        return graph

    return _without_errors(list(map(checked, graphs)), {"on_error": "skip"})
