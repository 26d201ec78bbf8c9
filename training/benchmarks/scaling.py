"""The command line's start-up, and its time and memory on made-up files of growing size."""

import json
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import median

from .measuring import Rows, Setting, run_python

_EXAMPLE = Path(__file__).parents[2] / "examples" / "triples.jsonl"
_PREDICATES = "birthPlace country leader location owner builder club genre author region".split()  # noqa: SIM905
_COMPACT = ("--model", "kg-en-compact", "--no-coverage", "--no-verify")


def start_up(setting: Setting) -> Rows:
    commands = [
        ("-m", "hf_graph2text", "generate", _EXAMPLE, *_COMPACT),
        ("-c", "from transformers import AutoModelForSeq2SeqLM, PegasusForConditionalGeneration; print(flush=True)"),
    ]
    turns = [[run_python(*words, until_first_line=True) for words in commands] for _ in range(setting.rounds)]
    ours, bare = (median(turn[i].value for turn in turns) for i in (0, 1))
    result = f"{ours:.1f} s; importing Transformers' model classes alone takes {bare:.1f} s"
    yield "From `generate` to the first text", result, turns[0][0].peak


def streaming(setting: Setting) -> Rows:
    return _growing("generate", "graphs.jsonl", _json_line, (10_000, 100_000), "graphs of two triples", *_COMPACT)


def reading(setting: Setting) -> Rows:
    yield from _growing("inspect", "graphs.jsonl", _json_line, (10_000, 100_000), "graphs of two triples")
    yield from _growing("inspect", "things.nt", _n_triple, (100_000, 1_000_000), "N-Triples, ten a subject")


def _growing(
    command: str, name: str, line: Callable[[int], str], sizes: Sequence[int], unit: str, *options: str
) -> Rows:
    for size in sizes:
        with tempfile.TemporaryDirectory() as folder:
            with Path(folder, name).open("w", encoding="utf-8") as file:
                file.writelines(f"{line(number)}\n" for number in range(size))
            time, peak = run_python("-m", "hf_graph2text", command, Path(folder, name), *options)
        yield f"`{command}` on {size:,} {unit}", f"{time:.1f} s", peak


def _json_line(number: int) -> str:
    triples = [[f"Thing {number}", _PREDICATES[(number + i) % 10], f"Value {2 * number + i}"] for i in range(2)]
    return json.dumps({"id": str(number), "triples": triples})


def _n_triple(number: int) -> str:
    value = f'"Value {number}"@en' if number % 2 else f"<http://example.org/resource/Value_{number}>"
    predicate = f"<http://example.org/ontology/{_PREDICATES[number % 10]}>"
    return f"<http://example.org/resource/Thing_{number // 10}> {predicate} {value} ."
