"""`hf-graph2text check`"""

import argparse
import json
import logging
from collections.abc import Iterator, Sequence
from typing import Any

from tqdm import tqdm

from ..errors import GraphError
from ..faithfulness.report import Report
from ..graphs import Graph
from ..hub.shipped import default_judge
from ..readers.input_file import Entry
from .generation import loaded
from .inputs import BadGraphs, entries, hypotheses, id_of
from .outputs import check_output

logger = logging.getLogger(__name__)

_WINDOW = 64

Verdict = dict[str, Any] | GraphError


def run(arguments: argparse.Namespace) -> None:
    check_output(arguments.html, [*arguments.files, arguments.hypotheses])
    bad_graphs, graphs = BadGraphs(arguments), list(entries(arguments))
    if graphs and isinstance(graphs[-1], GraphError) and not bad_graphs.skips:
        raise graphs[-1]
    texts = hypotheses(arguments, len(graphs))
    report = Report() if arguments.html else None
    results = verdicts(list(zip(graphs, texts, strict=True)), arguments, arguments.model, report)
    for number, (entry, verdict) in enumerate(zip(graphs, results, strict=True), 1):
        name = id_of(entry)
        if isinstance(verdict, GraphError):
            bad_graphs.meet(verdict)
            verdict = {"missing": [], "doubtful": [], "unsupported": [], "score": None, "error": str(verdict)}
        print(
            json.dumps({"id": name, **verdict}, ensure_ascii=False) if arguments.json else _line(name, number, verdict)
        )
    if report:
        report.write(arguments.html)
    bad_graphs.report(len(graphs))


def verdicts(
    pairs: Sequence[tuple[Entry, str]], arguments: argparse.Namespace, model: str | None, report: Report | None
) -> Iterator[Verdict]:
    first = next((entry for entry, _ in pairs if isinstance(entry, Graph)), None)
    judge = _judge(first.kind, arguments, model) if first else None
    with tqdm(total=len(pairs), unit=" texts", delay=2, disable=None) as progress:
        for start in range(0, len(pairs), _WINDOW):
            window = pairs[start : start + _WINDOW]
            found = iter(judge([pair for pair in window if isinstance(pair[0], Graph)]) if judge else ())
            for entry, text in window:
                verdict = entry if isinstance(entry, GraphError) else next(found)
                if report and isinstance(verdict, GraphError):
                    report.add_error(verdict)
                elif report and judge and isinstance(entry, Graph) and isinstance(verdict, dict):
                    report.add(entry, text, verdict, judge.processor.lexicon)
                yield verdict
            progress.update(len(window))


def _judge(kind: str, arguments: argparse.Namespace, name: str | None) -> Any:
    from ..faithfulness.entailment_judge import Entailment
    from ..faithfulness.likelihood_judge import Likelihood
    from ..faithfulness.verdicts import Judge

    peer = getattr(arguments, "judge", None)
    if not name:
        name = default_judge(kind)
        logger.info("Judging with the model %s", peer or name)
    model, processor = loaded(name, arguments.device)
    return Judge(processor, Entailment(peer, model.device) if peer else Likelihood(model, processor))


def _line(name: str | None, number: int, verdict: dict[str, Any]) -> str:
    notes = {
        "skipped": [verdict["error"]] if "error" in verdict else [],
        "missing": verdict["missing"],
        "doubtful": [" | ".join(triple) for triple in verdict["doubtful"]],
        "not in the graph": verdict["unsupported"],
    }
    fields = ["-" if verdict["score"] is None else f"{verdict['score']:.2f}", name or f"graph {number}"]
    fields += [f"{title}: {'; '.join(items)}" for title, items in notes.items() if items]
    return "  ".join(" ".join(field.split()) for field in fields)
