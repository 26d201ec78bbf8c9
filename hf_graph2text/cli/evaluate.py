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

    extra: dict[str, Any] = {"graphs": len(scored), "not_scored": len(graphs) - len(scored)}
    if arguments.hypotheses:
        lines = hypotheses(arguments, len(graphs))
        texts = [lines[i] for i in scored]
    else:
        texts, extra["texts_with_missing"] = [], 0
        for _, outcome in tqdm(
            outcomes(iter(scored.values()), arguments), total=len(scored), unit=" graphs", disable=None
        ):
            # A graph that the model cannot take counts as an empty text, so that skipping never raises a score.
            if isinstance(outcome, GraphError):
                bad_graphs.meet(outcome)
            texts.append("" if isinstance(outcome, GraphError) else outcome[0]["generated_text"])
            extra["texts_with_missing"] += isinstance(outcome, GraphError) or bool(outcome[0]["missing"])
    bad_graphs.report(len(graphs))
    if is_main_process():
        scores = _scores(texts, list(scored.values()), arguments.protocol)
        print(json.dumps(scores | extra) if arguments.json else _table(scores, extra))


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
