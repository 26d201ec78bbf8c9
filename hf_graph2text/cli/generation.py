"""Run a model over a stream of graphs, in one process or shared among those of `accelerate launch`."""

import argparse
import atexit
import logging
import os
import queue
import threading
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from ..errors import Graph2TextError, GraphError
from ..generation.templates import Templates
from ..generation.verbaliser import Verbaliser
from ..graphs import Graph
from ..hub.shipped import default_model, language_of
from ..readers.input_file import Entry
from .arguments import search_options

logger = logging.getLogger(__name__)

# A short first window brings the first texts at once.
_FIRST_WINDOW, _GROWTH = 4, 16
_PAUSE_SECONDS = 0.25

Outcome = list[dict[str, Any]] | GraphError


def is_main_process() -> bool:
    return os.environ.get("RANK", "0") == "0"


def outcomes(entries: Iterator[Entry], arguments: argparse.Namespace, done: int = 0) -> Iterator[tuple[Entry, Outcome]]:
    """Each entry with its results or its error, in order, but for the first `done`. Every process gets them all."""
    processes = int(os.environ.get("WORLD_SIZE", "1"))
    if processes > 1 and "-" in arguments.files:
        raise Graph2TextError("several processes cannot share standard input; give a file")
    # Bad input is reported before the seconds that loading a model takes.
    position = 0
    for first in entries:
        if isinstance(first, Graph):
            break
        position += 1
        if position > done:
            yield first, first
    else:
        return
    entries = chain([first], entries)
    verbaliser, shared = _verbaliser(arguments, first, processes)
    # Samples depend on their batch, so a resumed run cuts and seeds the same batches as an unbroken one.
    size = verbaliser.window_size * processes
    skipped = max(0, done - position)
    skipped -= skipped % size if verbaliser.samples else 0
    position += sum(1 for _ in islice(entries, skipped))
    if "-" in arguments.files and not verbaliser.samples:
        windows = _as_they_come(entries, size)
    else:
        windows = _windows(entries, size if verbaliser.samples else _FIRST_WINDOW, size)
    for number, window in enumerate(windows, skipped // size):
        results = _verbalised(verbaliser, window, shared, arguments.seed, number)
        yield from islice(zip(window, results, strict=True), max(0, done - position), None)
        position += len(window)


def _verbaliser(arguments: argparse.Namespace, first: Graph, processes: int) -> tuple[Verbaliser, Any]:
    templates = Templates(getattr(arguments, "templates", None))
    if getattr(arguments, "literal", False):
        return Verbaliser(templates=templates), None
    name = arguments.model or default_model(first.kind, language_of(first))
    if not arguments.model:
        logger.info("Using the model %s", name)

    from ..exported.choosing import open_model

    options, device, shared = search_options(arguments), arguments.device, None
    if processes > 1:
        from accelerate import PartialState

        from ..modules.hardware import best_device

        shared = PartialState(cpu=str(best_device(device)) == "cpu")
        # A group that is still there at exit can abort the process.
        atexit.register(shared.destroy_process_group)
        device = shared.device.type if shared.device.type == "cpu" else shared.device
    model, processor = open_model(name, device, arguments.runtime or ("torch" if options.get("do_sample") else None))
    scores = getattr(arguments, "scores", False)
    return Verbaliser(model, processor, arguments.batch_size, scores, templates=templates, **options), shared


def _verbalised(verbaliser: Any, window: list[Entry], shared: Any, seed: int | None, number: int) -> list[Outcome]:
    rank, processes = (shared.process_index, shared.num_processes) if shared else (0, 1)
    if seed is not None and verbaliser.samples:
        import torch

        torch.manual_seed(seed + number * processes + rank)
    if not shared:
        return verbaliser.verbalise(window)
    from accelerate.utils import gather_object

    shares = gather_object([verbaliser.verbalise(window[rank::processes])])
    return [shares[i % processes][i // processes] for i in range(len(window))]


def _windows(entries: Iterator[Entry], first_size: int, size: int) -> Iterator[list[Entry]]:
    while window := list(islice(entries, first_size)):
        yield window
        first_size = min(size, _GROWTH * first_size)


def _as_they_come(entries: Iterator[Entry], size: int) -> Iterator[list[Entry]]:
    """A window also ends when the program that feeds the pipe pauses."""
    waiting: queue.Queue[Any] = queue.Queue(size)

    def read() -> None:
        try:
            for entry in entries:
                waiting.put(entry)
            waiting.put(None)
        except Exception as error:
            waiting.put((error,))

    threading.Thread(target=read, daemon=True).start()
    window: list[Entry] = []
    while True:
        try:
            item = waiting.get(timeout=_PAUSE_SECONDS if window else None)
        except queue.Empty:
            yield window
            window = []
            continue
        ended = item is None or isinstance(item, tuple)
        window += [] if ended else [item]
        if ended or len(window) == size:
            yield window
            window = []
        if isinstance(item, tuple):
            raise item[0]
        if ended:
            return
