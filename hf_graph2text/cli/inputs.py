"""The graphs and texts that a command is given, and what becomes of the faulty ones."""

import argparse
import json
import logging
from collections.abc import Iterator
from pathlib import Path
from unicodedata import normalize

from ..errors import Graph2TextError, GraphError
from ..readers import read_graphs
from ..readers.files import open_source
from ..readers.input_file import Entry
from .reading import reading_options

logger = logging.getLogger(__name__)


def entries(arguments: argparse.Namespace) -> Iterator[Entry]:
    """Errors come in their graphs' places, so that the graphs before one are finished first."""
    for entry in read_graphs(arguments.files, on_error="skip", **reading_options(arguments)):
        yield entry
        if isinstance(entry, GraphError) and arguments.on_error == "stop":
            return


def id_of(entry: Entry) -> str | None:
    return entry.graph_id if isinstance(entry, GraphError) else entry.id


def hypotheses(arguments: argparse.Namespace, count: int) -> list[str]:
    if arguments.hypotheses == "-" and "-" in arguments.files:
        raise Graph2TextError("the graphs and the hypotheses cannot both come from standard input")
    path = None if arguments.hypotheses == "-" else Path(arguments.hypotheses)
    with open_source(path, arguments.encoding or "utf-8") as source:
        lines = [normalize("NFC", line.strip()) for line in source.lines()]
    while len(lines) > count and not lines[-1]:
        lines.pop()
    if len(lines) != count:
        raise source.error(f"it has {len(lines)} lines for {count} graphs; each graph needs one line")
    if not all(line.startswith('{"') for line in lines):
        return lines
    try:
        return [str(json.loads(line)["text"]) for line in lines]
    except (ValueError, KeyError):
        raise source.error('JSON Lines need a "text" in each line, as generate --json writes') from None


class BadGraphs:
    def __init__(self, arguments: argparse.Namespace) -> None:
        self.skips = arguments.on_error == "skip"
        self.count = 0

    def meet(self, error: GraphError) -> None:
        if not self.skips:
            raise error
        self.count += 1
        logger.warning("skipped %s", error)

    def report(self, total: int) -> None:
        if self.skips:
            logger.warning("skipped %d of %d graphs", self.count, total)
