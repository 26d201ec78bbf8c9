"""`hf-graph2text generate`"""

import argparse
import json
import logging
import re
import sys
from collections import Counter, deque
from collections.abc import Iterator
from contextlib import nullcontext
from typing import Any

from tqdm import tqdm

from ..errors import Graph2TextError, GraphError
from ..faithfulness.report import Report
from ..generation.segments import failure, faults_of
from ..graphs import Graph
from ..kinds import kind_named
from ..language.lexicon import Lexicon
from ..readers.input_file import Entry
from .check import UNFAITHFUL, verdicts
from .generation import Outcome, is_main_process, outcomes
from .inputs import BadGraphs, entries, id_of
from .outputs import Output, check_outputs

logger = logging.getLogger(__name__)

_MOST_NAMED = 10


def run(arguments: argparse.Namespace) -> int | None:
    _check(arguments)
    lines_each = 1 if arguments.json else arguments.num_return_sequences or 1
    file = Output(arguments.output, lines_each, arguments.json) if arguments.output else None
    written: list[tuple[Entry, Outcome]] = []
    with file.claimed() if file and is_main_process() else nullcontext():
        finished = file.finished() if file and arguments.resume else []
        tally = _Tally(arguments, lines_each, finished)
        graphs = tally.resumed(file.matching(entries(arguments)) if file else entries(arguments))
        hidden = (sys.stdout.isatty() and not file) or not is_main_process()
        with tqdm(
            outcomes(graphs, arguments, len(finished)), initial=len(finished), unit=" graphs", disable=hidden or None
        ) as results:
            for entry, outcome in results:
                tally.add(entry, outcome)
                written += [(entry, outcome)] if arguments.html else []
                text = _row(entry, outcome) if arguments.json else _lines(outcome, lines_each, arguments.paragraphs)
                if is_main_process():
                    file.write(entry, text) if file else print(text, end="", flush=True)
        if file and is_main_process():
            file.finish()
    if arguments.html and is_main_process():
        _write_report(written, arguments)
    tally.report()
    return UNFAITHFUL if arguments.strict and (tally.unfaithful or tally.bad_graphs.count) else None


def _check(arguments: argparse.Namespace) -> None:
    conflicts = {
        "--resume needs --output FILE": arguments.resume and not arguments.output,
        "--scores needs --json": arguments.scores and not arguments.json,
        "--html would lack the earlier graphs; resume without it, then run check --html": arguments.resume
        and arguments.html,
        "--resume counts lines, so it cannot go with --paragraphs": arguments.resume and arguments.paragraphs,
        "--strict needs the verdicts that --no-verify leaves out": arguments.strict and not arguments.verify,
        "--strict can read the verdicts of earlier texts only from --json": arguments.strict
        and arguments.resume
        and not arguments.json,
        "--literal loads no model, so it cannot go with --model": arguments.literal and arguments.model,
        "--literal writes one text for each graph": arguments.literal and (arguments.num_return_sequences or 1) > 1,
    }
    for cause in filter(conflicts.get, conflicts):
        raise Graph2TextError(cause)
    check_outputs(arguments, arguments.output, arguments.html)


class _Tally:
    """What standard error says of a run."""

    def __init__(self, arguments: argparse.Namespace, lines_each: int, finished: list[bytes]) -> None:
        self.arguments, self.lines_each, self.bad_graphs = arguments, lines_each, BadGraphs(arguments)
        self.done = self.total = len(finished)
        self.unfaithful = sum(b'"faithful": false' in row for row in finished) * arguments.json
        self.left_out: Counter[str] = Counter()

    def resumed(self, graphs: Iterator[Entry]) -> Iterator[Entry]:
        for number, entry in enumerate(graphs):
            if number < self.done and isinstance(entry, GraphError) and not self.bad_graphs.skips:
                raise entry
            yield entry

    def add(self, entry: Entry, outcome: Outcome) -> None:
        self.total += 1
        if isinstance(outcome, GraphError):
            return self.bad_graphs.meet(outcome)
        self.left_out.update(_left_out(entry))
        if faults := faults_of(outcome[0]):
            self.unfaithful += 1
            if self.unfaithful <= _MOST_NAMED and not self.arguments.json:
                logger.warning("line %d  %s", (self.total - 1) * self.lines_each + 1, faults[:300])

    def report(self) -> None:
        if self.left_out:
            reasons = ", ".join(f"{count} ({reason})" for reason, count in self.left_out.most_common())
            logger.info("Facts left out, which inspect lists: %s", reasons)
        count = self.total - self.done * (not self.arguments.json) - self.bad_graphs.count
        if self.unfaithful:
            fault = "are not faithful" if self.arguments.verify else "leave something unsaid"
            logger.warning("%d of %d texts %s; --json says why", self.unfaithful, count, fault)
        self.bad_graphs.report(self.total - self.done)


def _write_report(written: list[tuple[Entry, Outcome]], arguments: argparse.Namespace) -> None:
    report = Report()
    kind = next((entry.kind for entry, _ in written if isinstance(entry, Graph)), "triples")
    if kind_named(kind).holds_facts and arguments.verify:
        for entry, outcome in written:
            if isinstance(outcome, GraphError):
                report.add_error(outcome)
            elif isinstance(entry, Graph):
                verdict = outcome[0] | {"score": float(outcome[0]["faithful"])}
                report.add(entry, outcome[0]["generated_text"], verdict, kind_named(kind), Lexicon())
    else:
        pairs = [(o, "") if isinstance(o, GraphError) else (entry, o[0]["generated_text"]) for entry, o in written]
        deque(verdicts(pairs, arguments, None if kind_named(kind).holds_facts else arguments.model, report), maxlen=0)
    report.write(arguments.html)


def _lines(outcome: Outcome, count: int, paragraphs: bool) -> str:
    texts = [""] * count if isinstance(outcome, GraphError) else [result["generated_text"] for result in outcome]
    return "".join(
        f"{text}\n\n" if paragraphs else re.sub(r"\s*[\n\r\v\f\x1c-\x1e\x85\u2028\u2029]\s*", " ", text) + "\n"
        for text in texts
    )


def _left_out(entry: Entry) -> Counter[str]:
    return Counter(item[3] for item in entry.left_out) if isinstance(entry, Graph) else Counter()


def _row(entry: Entry, outcome: Outcome) -> str:
    found = [failure(outcome)] if isinstance(outcome, GraphError) else outcome
    results = [{key.removeprefix("generated_"): value for key, value in result.items()} for result in found]
    row: dict[str, Any] = {"id": id_of(entry), **results[0], **({"candidates": results} if len(results) > 1 else {})}
    # Counts alone, since what was dropped may be private.
    if left_out := _left_out(entry):
        row["left_out"] = left_out
    return json.dumps(row, ensure_ascii=False) + "\n"
