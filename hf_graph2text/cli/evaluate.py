"""`hf-graph2text evaluate`"""

import argparse
import json
import logging
from typing import Any

from tqdm import tqdm

from ..errors import Graph2TextError, GraphError
from ..graphs import Graph
from .generation import is_main_process, outcomes
from .inputs import BadGraphs, entries, hypotheses

logger = logging.getLogger(__name__)

_NAMES = {"bleu": "BLEU", "chrf": "chrF++", "meteor": "METEOR", "content_recall": "C-R", "function_word_f1": "FW-F1"}


def run(arguments: argparse.Namespace) -> None:
    bad_graphs = BadGraphs(arguments)
    graphs = list(entries(arguments))
    for entry in graphs:
        if isinstance(entry, GraphError):
            bad_graphs.meet(entry)
    scored = {i: graph for i, graph in enumerate(graphs) if isinstance(graph, Graph) and graph.references}
    lacking = [g.id or f"number {i + 1}" for i, g in enumerate(graphs) if isinstance(g, Graph) and not g.references]
    named = ", ".join(lacking[:10]) + (f" and {len(lacking) - 10} more" if len(lacking) > 10 else "")
    if not scored:
        raise Graph2TextError(f"{', '.join(arguments.files)}: no graph has a reference to score against ({named})")
    if lacking:
        logger.warning("not scored, for lack of references: %s", named)

    if [name for _, name in arguments.systems].count("-") > 1:
        raise Graph2TextError("only one system's texts can come from standard input")
    # Files first, since one that is faulty should not wait for a model.
    given = {
        system: _texts(argparse.Namespace(**{**vars(arguments), system[0]: system[1]}), scored, len(graphs), bad_graphs)
        for system in sorted(arguments.systems)
    }
    bad_graphs.report(len(graphs))
    if is_main_process():
        counts = {"graphs": len(scored), "not_scored": len(graphs) - len(scored)}
        _print([(system[1], *given[system]) for system in arguments.systems], list(scored.values()), counts, arguments)


def _texts(
    arguments: argparse.Namespace, scored: dict[int, Graph], count: int, bad_graphs: BadGraphs
) -> tuple[list[str], dict[str, int]]:
    if arguments.hypotheses:
        lines = hypotheses(arguments, count)
        return [lines[i] for i in scored], {}
    texts, with_missing = [], 0
    written = outcomes(iter(scored.values()), arguments)
    for _, outcome in tqdm(written, total=len(scored), unit=" graphs", disable=None):
        # A graph that the model cannot take counts as an empty text, so that skipping never raises a score.
        if isinstance(outcome, GraphError):
            bad_graphs.meet(outcome)
        texts.append("" if isinstance(outcome, GraphError) else outcome[0]["generated_text"])
        with_missing += isinstance(outcome, GraphError) or bool(outcome[0]["missing"])
    return texts, {"texts_with_missing": with_missing}


def _print(
    systems: list[tuple[str, list[str], dict[str, int]]],
    graphs: list[Graph],
    counts: dict[str, int],
    arguments: argparse.Namespace,
) -> None:
    from ..metrics.significance import paired_bootstrap

    rows: list[dict[str, Any]] = []
    tables, references = [], [list(graph.references) for graph in graphs]
    for name, texts, extra in systems:
        scores = _scores(texts, graphs, arguments.protocol)
        table = _table(scores, counts | extra)
        if rows:
            scores["bleu_p"] = paired_bootstrap(systems[0][1], texts, references, arguments.protocol)
            table += (
                f"\np = {scores['bleu_p']:.3f} for the difference in BLEU from {systems[0][0]}, by paired bootstrap"
            )
        rows.append({"system": name} | scores | counts | extra if systems[1:] else scores | counts | extra)
        tables.append(f"{name}\n{table}" if systems[1:] else table)
    print(json.dumps({"systems": rows} if systems[1:] else rows[0]) if arguments.json else "\n\n".join(tables))


def _scores(texts: list[str], graphs: list[Graph], protocol: str | None) -> dict[str, Any]:
    from ..metrics.overlap import Bleu, ChrF, Meteor
    from ..metrics.word_classes import ContentRecall, FunctionWordF1

    scores: dict[str, Any] = {}
    references = [list(graph.references) for graph in graphs]
    for metric in (Bleu, ChrF, Meteor):
        scores |= metric().compute(predictions=texts, references=references, protocol=protocol)
    for of_lemmas in (ContentRecall, FunctionWordF1) if all(graph.features for graph in graphs) else ():
        scores |= of_lemmas().compute(predictions=texts, references=graphs)
    return scores


def _table(scores: dict[str, Any], extra: dict[str, int]) -> str:
    figures = {key: f"{scores[key]:6.{3 if '_' in key else 2}f}" for key in _NAMES if key in scores}
    lines = [f"{_NAMES[key]:7} {figure}  {scores[f'{key}_signature']}" for key, figure in figures.items()]
    return "\n".join([*lines, ", ".join(f"{name.replace('_', ' ')}: {count}" for name, count in extra.items())])
