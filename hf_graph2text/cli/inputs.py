"""The graphs that a command is given, and what becomes of the faulty ones."""

import argparse
import logging
from collections.abc import Iterator

from ..errors import GraphError
from ..readers import read_graphs
from ..readers.source import Entry
from .arguments import reading_options

logger = logging.getLogger(__name__)


def entries(arguments: argparse.Namespace) -> Iterator[Entry]:
    """Errors come in their graphs' places, so that the graphs before one are finished first."""
    for entry in read_graphs(arguments.files, on_error="skip", **reading_options(arguments)):
        yield entry
        if isinstance(entry, GraphError) and arguments.on_error == "stop":
            return


class Faults:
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
