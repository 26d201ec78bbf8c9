"""`hf-graph2text generate`"""

import argparse
import json
import logging
import sys
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import islice
from pathlib import Path
from typing import Any

from tqdm import tqdm

from ..errors import Graph2TextError, GraphError, excerpt
from ..faithfulness.report import Report
from ..hub.shipped import JUDGES
from ..readers.input_file import Entry
from .check import verdicts
from .generation import Outcome, is_main_process, outcomes
from .inputs import BadGraphs, entries, id_of
from .outputs import check_output

logger = logging.getLogger(__name__)

_MOST_NAMED = 10


def run(arguments: argparse.Namespace) -> None:
    _check(arguments)
    lines_each = 1 if arguments.json else arguments.num_return_sequences or 1
    done, size = _finished(Path(arguments.output), lines_each, arguments.json) if arguments.resume else (0, 0)
    graphs = _matching(entries(arguments), arguments, done)
    bad_graphs, total, incomplete = BadGraphs(arguments), done, 0
    hidden = (sys.stdout.isatty() and not arguments.output) or not is_main_process()
    written: list[tuple[Entry, str]] = []
    with ExitStack() as stack:
        output = None if arguments.output else sys.stdout
        results = outcomes(graphs, arguments, done)
        for entry, outcome in stack.enter_context(tqdm(results, initial=done, unit=" graphs", disable=hidden or None)):
            total += 1
            if isinstance(outcome, GraphError):
                bad_graphs.meet(outcome)
            elif outcome[0]["missing"] and not arguments.json and (incomplete := incomplete + 1) <= _MOST_NAMED:
                logger.warning(
                    "line %d does not say %s", (total - 1) * lines_each + 1, excerpt(outcome[0]["missing"], 200)
                )
            if not is_main_process():
                continue
            if arguments.html:
                written.append(
                    (outcome, "") if isinstance(outcome, GraphError) else (entry, outcome[0]["generated_text"])
                )
            # Opened only now, so that a mistaken command leaves an earlier result as it was.
            if output is None:
                output = stack.enter_context(open(arguments.output, "a" if done else "w", encoding="utf-8", newline=""))
                if done:
                    output.truncate(size)
            output.write(_row(entry, outcome) if arguments.json else _lines(outcome, lines_each))
            output.flush()
    if arguments.html and is_main_process():
        _write_report(written, arguments)
    if incomplete > _MOST_NAMED:
        logger.warning("%d of %d texts leave something unsaid; --json lists it all", incomplete, total - done)
    bad_graphs.report(total - done)


def _check(arguments: argparse.Namespace) -> None:
    if arguments.resume and not arguments.output:
        raise Graph2TextError("--resume needs --output FILE")
    if arguments.scores and not arguments.json:
        raise Graph2TextError("--scores needs --json")
    if arguments.resume and arguments.html:
        raise Graph2TextError("--html would lack the earlier graphs; resume without it, then run check --html")
    check_output(arguments.output, arguments.files)
    check_output(arguments.html, [*arguments.files, arguments.output])


def _write_report(pairs: list[tuple[Entry, str]], arguments: argparse.Namespace) -> None:
    kind = next((entry.kind for entry, _ in pairs if not isinstance(entry, GraphError)), None)
    report = Report()
    deque(verdicts(pairs, arguments, JUDGES.get(kind or "") or arguments.model, report), maxlen=0)
    report.write(arguments.html)


def _finished(path: Path, lines_each: int, as_json: bool) -> tuple[int, int]:
    """How many graphs the output has whole, and the bytes that those take."""
    count = size = position = 0
    if not path.exists():
        return count, size
    with path.open("rb") as lines:
        for number, line in enumerate(lines, 1):
            position += len(line)
            if line.endswith(b"\n") and line.startswith(b'{"id": ') != as_json:
                raise Graph2TextError(
                    f"{path}, line {number}: it was written {'without' if as_json else 'with'} --json"
                )
            if line.endswith(b"\n") and number % lines_each == 0:
                count, size = count + 1, position
    return count, size


def _matching(graphs: Iterator[Entry], arguments: argparse.Namespace, done: int) -> Iterator[Entry]:
    """The graphs, checked as far as can be against the output that is resumed."""
    count = 0
    if done:
        with open(arguments.output, "rb") as lines:
            for count, (entry, line) in enumerate(zip(islice(graphs, done), lines, strict=False), 1):
                if isinstance(entry, GraphError) and arguments.on_error == "stop":
                    raise entry
                beginning = (_json({"id": id_of(entry)})[:-1] + ",").encode()
                if arguments.json and not line.startswith(beginning):
                    raise Graph2TextError(f"{arguments.output}, line {count}: it is the text of another graph")
                yield entry
    if count < done:
        raise Graph2TextError(f"{arguments.output}: it has texts for {done} graphs, and the input has {count}")
    yield from graphs


def _lines(outcome: Outcome, count: int) -> str:
    if isinstance(outcome, GraphError):
        return "\n" * count
    return "".join(" ".join(result["generated_text"].splitlines()) + "\n" for result in outcome)


def _row(entry: Entry, outcome: Outcome) -> str:
    if isinstance(outcome, GraphError):
        return _json({"id": id_of(entry), "text": "", "missing": [], "segments": [], "error": str(outcome)}) + "\n"
    results = [{key.removeprefix("generated_"): value for key, value in result.items()} for result in outcome]
    return _json({"id": id_of(entry), **results[0], **({"candidates": results} if len(results) > 1 else {})}) + "\n"


def _json(row: dict[str, Any]) -> str:
    return json.dumps(row, ensure_ascii=False)
