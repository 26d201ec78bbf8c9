"""Run contenders in processes of their own, so that none inherits another's allocator, caches or peak memory."""

import multiprocessing
import os
import platform
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ProcessPoolExecutor
from contextlib import redirect_stdout
from importlib.metadata import version
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

T5 = "google-t5/t5-small"
RECIPES = Path(__file__).parents[1] / "recipes"

#: The work, the result, and the peak memory in bytes.
Rows = Iterator[tuple[str, str, float | None]]


class Setting(NamedTuple):
    data: Path
    rounds: int
    graphs: int

    def read(self, split: str) -> list[Any]:
        from hf_graph2text import read_graphs

        return list(read_graphs(self.data / split))

    def sample(self, split: str) -> list[Any]:
        graphs = self.read(split)
        return random.Random(0).sample(graphs, min(self.graphs, len(graphs)))


class Measure(NamedTuple):
    value: float
    peak: float


def isolated(work: Callable[[], Any]) -> tuple[Any, float]:
    """The result and the peak memory."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(_with_peak, work).result()


def _with_peak(work: Callable[[], Any]) -> tuple[Any, float]:
    with redirect_stdout(sys.stderr):
        result = work()
    status = dict(line.split(":", 1) for line in Path("/proc/self/status").read_text().splitlines())
    return result, 1024 * int(status["VmHWM"].split()[0])


def alternately(contenders: Mapping[str, Callable[[], float]], rounds: int) -> dict[str, Measure]:
    turns = [{name: isolated(work) for name, work in contenders.items()} for _ in range(rounds)]
    return {name: Measure(median(t[name][0] for t in turns), max(t[name][1] for t in turns)) for name in contenders}


def seconds(work: Callable[[], Any]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def run_python(*words: object, until_first_line: bool = False, environment: Mapping[str, str] | None = None) -> Measure:
    """The seconds that a new interpreter takes, and its peak memory."""
    with tempfile.TemporaryFile() as errors:
        started = time.perf_counter()
        with subprocess.Popen(
            [sys.executable, *map(str, words)],
            stdout=subprocess.PIPE,
            stderr=errors,
            env={**os.environ, **(environment or {})},
        ) as process:
            assert process.stdout
            process.stdout.readline()
            first_line = time.perf_counter()
            while process.stdout.read(65536):
                pass
            _, status, usage = os.wait4(process.pid, 0)
        if status:
            errors.seek(0)
            sys.exit(errors.read().decode())
    return Measure((first_line if until_first_line else time.perf_counter()) - started, 1024 * usage.ru_maxrss)


def linearised(graph: Any) -> str:
    """The input that T5 is usually given."""
    return " ".join(f"<H> {s} <R> {p} <T> {o}".replace("_", " ") for s, p, o in graph.triples)


def hardware() -> str:
    # In a child, since on Linux a command's peak memory is at least that of the process that started it.
    return isolated(_hardware)[0]


def _hardware() -> str:
    import torch

    from hf_graph2text.training import has_native_bf16

    processor = torch.cpu.get_capabilities().get("cpu_name") or platform.machine()
    device = torch.cuda.get_device_name() if torch.cuda.is_available() else f"{os.cpu_count()} cores of {processor}"
    libraries = ", ".join(f"{name} {version(name)}" for name in ("torch", "transformers", "onnxruntime"))
    return f"{device}, {'with' if has_native_bf16() else 'no'} native bf16; {libraries}"
