"""`hf-graph2text check`"""

import argparse
import json
import logging
from collections.abc import Iterator, Sequence

from tqdm import tqdm

from ..errors import GraphError
from ..faithfulness.report import Report
from ..faithfulness.verdicts import Verdict
from ..generation.segments import faults_of, unjudged
from ..graphs import Graph
from ..hub.shipped import language_of
from ..readers.input_file import Entry
from .inputs import BadGraphs, entries, hypotheses, id_of
from .outputs import check_outputs

logger = logging.getLogger(__name__)

#: The status with which --strict ends.
UNFAITHFUL = 3


def run(arguments: argparse.Namespace) -> int | None:
    check_outputs(arguments, arguments.html)
    bad_graphs, graphs, unfaithful = BadGraphs(arguments), list(entries(arguments)), 0
    if graphs and isinstance(graphs[-1], GraphError) and not bad_graphs.skips:
        raise graphs[-1]
    texts = hypotheses(arguments, len(graphs))
    report = Report() if arguments.html else None
    results = verdicts(list(zip(graphs, texts, strict=True)), arguments, arguments.model, report)
    for number, (entry, verdict) in enumerate(zip(graphs, results, strict=True), 1):
        name = id_of(entry)
        if isinstance(verdict, GraphError):
            bad_graphs.meet(verdict)
            verdict = unjudged(verdict)
        unfaithful += not verdict["faithful"]
        print(
            json.dumps({"id": name, **verdict}, ensure_ascii=False) if arguments.json else _line(name, number, verdict)
        )
    if report:
        report.write(arguments.html)
    if unfaithful > bad_graphs.count:
        logger.warning("%d of %d texts are not faithful", unfaithful - bad_graphs.count, len(graphs) - bad_graphs.count)
    bad_graphs.report(len(graphs))
    return UNFAITHFUL if arguments.strict and unfaithful else None


def verdicts(
    pairs: Sequence[tuple[Entry, str]], arguments: argparse.Namespace, model: str | None, report: Report | None
) -> Iterator[Verdict | GraphError]:
    from ..faithfulness.checking import WINDOW, load_judge

    first = next((entry for entry, _ in pairs if isinstance(entry, Graph)), None)
    judge = (
        load_judge(first.kind, model, getattr(arguments, "judge", None), arguments.device, language_of(first))
        if first
        else None
    )
    with tqdm(total=len(pairs), unit=" texts", delay=2, disable=None) as progress:
        for start in range(0, len(pairs), WINDOW):
            window = pairs[start : start + WINDOW]
            found = iter(judge([(entry, text) for entry, text in window if isinstance(entry, Graph)]) if judge else ())
            for entry, text in window:
                verdict = entry if isinstance(entry, GraphError) else next(found)
                if report and isinstance(verdict, GraphError):
                    report.add_error(verdict)
                elif report and judge and isinstance(entry, Graph) and isinstance(verdict, dict):
                    report.add(entry, text, verdict, judge.processor.kind_of(entry), judge.processor.lexicon)
                yield verdict
            progress.update(len(window))


def _line(name: str | None, number: int, verdict: Verdict) -> str:
    fields = ["-" if verdict["score"] is None else f"{verdict['score']:.2f}", name or f"graph {number}"]
    if "error" in verdict:
        fields.append(f"skipped: {verdict['error']}")
    on_one_line = [" ".join(field.split()) for field in fields]
    return "  ".join(filter(None, [*on_one_line, faults_of(verdict)]))
