"""Train, score and tabulate the systems of an experiment. Given again, it does only what is not yet done.

python training/experiment.py training/experiments/french.yaml --data data --output runs/french

An experiment names its `train` and `test` data inside `--data`, the `columns` of its table, and its `systems`. A system
has a `recipe` and perhaps `options` that override it, `search` options for the pipeline, and the `paper`'s figures.
Systems with the same recipe and options share one run.
"""

import argparse
import json
import re
import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

import sacrebleu
import yaml
from transformers import pipeline

from hf_graph2text import Graph, metrics, read_graphs
from hf_graph2text.loading import load
from hf_graph2text.markdown import table
from hf_graph2text.metrics.references import reference_streams
from hf_graph2text.training.recipe import load_recipe
from hf_graph2text.training.run import train

Measure = Callable[[list[str], list[Graph], Any], str]


def references(graphs: list[Graph]) -> list[list[str]]:
    return [list(graph.references) for graph in graphs]


def bleu(texts: list[str], graphs: list[Graph], processor: Any, lowercase: bool = False) -> str:
    return f"{sacrebleu.corpus_bleu(texts, reference_streams(references(graphs)), lowercase=lowercase).score:.2f}"


def of_graphs(metric: Any, key: str) -> Measure:
    return lambda texts, graphs, _: f"{metric().compute(predictions=texts, references=graphs)[key]:.3f}"


def exact(texts: list[str], graphs: list[Graph], processor: Any) -> str:
    return f"{sum(text in graph.references for text, graph in zip(texts, graphs, strict=True)) / len(texts):.1%}"


def unknown_paths(texts: list[str], graphs: list[Graph], processor: Any) -> str:
    """The pairs of nodes whose path, or one of its steps, has no id."""
    unknown = []
    for row in map(processor.encode, graphs):
        paths = [path for from_node in row["node_paths"] for path in from_node]
        unknown += [0 in row["path_steps"][path] if processor.compose_paths else path == 0 for path in paths]
    return f"{sum(unknown) / len(unknown):.1%}"


MEASURES: dict[str, Measure] = {
    "BLEU": bleu,
    "Uncased BLEU": lambda *results: bleu(*results, lowercase=True),
    "C-R": of_graphs(metrics.ContentRecall, "content_recall"),
    "FW-F1": of_graphs(metrics.FunctionWordF1, "function_word_f1"),
    "Exact": exact,
    "Unknown paths": unknown_paths,
}


def trained(system: dict[str, Any], recipes: Path, data: Path, output: Path) -> Path:
    options = system.get("options", {})
    folder = output / _slug(Path(system["recipe"]).stem, *(f"{key}-{value}" for key, value in options.items()))
    # The state is the last thing that a run writes beside its checkpoints.
    if not (folder / "trainer_state.json").exists():
        with redirect_stdout(sys.stderr):
            train(load_recipe(recipes / system["recipe"], {**options, "data.path": str(data)}), str(folder))
    return folder


def result(system: dict[str, Any], folder: Path, test: Path, columns: list[str]) -> dict[str, Any]:
    """The texts and their scores, which are saved in the run's folder."""
    search = system.get("search", {})
    saved = folder / f"{_slug('results', test.stem, *(f'{key}-{value}' for key, value in search.items()))}.json"
    found = json.loads(saved.read_bytes()) if saved.exists() else {}
    if unscored := [column for column in columns if column not in found]:
        graphs, (model, processor) = list(read_graphs(test)), load(str(folder))
        if "texts" not in found:
            # A graph that the model cannot take counts as an empty text.
            results = pipeline("graph-to-text", model=model, processor=processor)(graphs, on_error="skip", **search)
            found["texts"] = [result["generated_text"] for result in results]
        found |= {column: MEASURES[column](found["texts"], graphs, processor) for column in unscored}
        saved.with_suffix(".tmp").write_text(json.dumps(found, ensure_ascii=False, indent=1), encoding="utf-8")
        saved.with_suffix(".tmp").replace(saved)
    return found


def run(experiment: Path, data: Path, output: Path, test: Path | None = None) -> str:
    plan = yaml.safe_load(experiment.read_bytes())
    columns, rows = plan["columns"], []
    has_paper = any("paper" in system for system in plan["systems"].values())
    for name, system in plan["systems"].items():
        folder = trained(system, experiment.parent, data / plan["train"], output)
        scores = result(system, folder, test or data / plan["test"], columns)
        rows.append([name, *map(scores.get, columns), *[system.get("paper", "")] * has_paper])
        print(*rows[-1], sep=" | ", file=sys.stderr)
    return table(["System", *columns, *["The paper"] * has_paper], rows)


def _slug(*words: str) -> str:
    return re.sub(r"[^\w-]+", "_", "-".join(words))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("experiment", type=Path)
    parser.add_argument("--data", type=Path, required=True, help="the folder that the experiment's paths start from")
    parser.add_argument("--output", type=Path, required=True)
    parser.add_argument("--test", type=Path, help="other graphs to score on, such as dev")
    print(run(**vars(parser.parse_args())))
