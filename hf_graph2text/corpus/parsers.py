"""Parse in several processes."""

import logging
import os
import threading
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import nullcontext
from multiprocessing import get_context, parent_process
from typing import Any, TypeVar

from ..errors import Graph2TextError
from ..readers.parsers import load_parser

logger = logging.getLogger(__name__)

DEFAULT_PARSERS = ("spacy:fr_core_news_md", "spacy:fr_dep_news_trf")
# How many processes of each sort fit in 4 GB beside the main one. Any further cores go to a Transformer's threads.
_MOST_PROCESSES = {"udpipe": 12, "spacy": 4, "transformer": 1}

Key = TypeVar("Key")


def parse_all(name: str, chunks: Iterable[tuple[Key, list[str]]], cores: int) -> Iterator[tuple[Key, list[str]]]:
    """Parse each chunk of sentences, in order, in processes that end with the work and give their memory back."""
    processes = min(cores, _MOST_PROCESSES["transformer" if "_trf" in name else name.partition(":")[0]])
    running: deque[tuple[Key, Future]] = deque()
    pool = ProcessPoolExecutor(processes, get_context("spawn"), _begin, (cores // processes,))
    try:
        for key, sentences in chunks:
            running.append((key, pool.submit(_parse, name, sentences)))
            if len(running) > 2 * processes:
                key, future = running.popleft()
                yield key, future.result()
        yield from ((key, future.result()) for key, future in running)
    except BrokenProcessPool:
        raise Graph2TextError(f"{name} stopped, perhaps for lack of memory; the same command goes on") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _begin(threads: int) -> None:
    def end_with_parent() -> None:
        parent_process().join()  # type: ignore[union-attr]
        os._exit(1)

    os.environ["OMP_NUM_THREADS"] = str(threads)
    threading.Thread(target=end_with_parent, daemon=True).start()


def _parse(name: str, sentences: Sequence[str]) -> list[str]:
    with _fast_matrices() if "_trf" in name else nullcontext():
        return load_parser(name)(sentences)


def _fast_matrices() -> Any:
    import torch

    from ..modules.hardware import has_native_bf16

    return torch.autocast("cpu", enabled=has_native_bf16() and not torch.cuda.is_available())
