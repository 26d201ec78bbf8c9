"""The command line's start-up, and its time and memory on made-up files of growing size."""

import json
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import median

from written_corpus import DEV, examples

from .measuring import Rows, Setting, run_python

_EXAMPLE = Path(__file__).parents[2] / "examples" / "triples.jsonl"
_PREDICATES = "birthPlace country leader location owner builder club genre author region".split()  # noqa: SIM905
_COMPACT = ("--model", "kg-en-compact", "--no-coverage", "--no-verify")


def start_up(setting: Setting) -> Rows:
    commands = [
        ("-m", "hf_graph2text", "generate", _EXAMPLE),
        ("-c", "from transformers import AutoModelForSeq2SeqLM, PegasusForConditionalGeneration; print(flush=True)"),
    ]
    run_python(*commands[0])  # the first use converts the model
    turns = [[run_python(*words, until_first_line=True) for words in commands] for _ in range(setting.rounds)]
    ours, bare = (median(turn[i].value for turn in turns) for i in (0, 1))
    result = f"{ours:.1f} s; importing Transformers' model classes alone takes {bare:.1f} s"
    yield "From `generate` to the first verified text of `kg-en`", result, turns[0][0].peak


def processes(setting: Setting) -> Rows:
    """Whole commands, with their start. Each of the two processes has one core."""
    lines = [json.dumps({"triples": example.triples}) + "\n" for example in examples(DEV)] * 4
    launch = "-m accelerate.commands.launch --multi_gpu --num_processes 2 --main_process_ip 127.0.0.1"
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "graphs.jsonl").write_text("".join(lines), encoding="utf-8")
        command = ("-m", "hf_graph2text", "generate", Path(folder, "graphs.jsonl"))
        one_core = {"OMP_NUM_THREADS": "1"}
        alone = run_python(*command, environment=one_core)
        hours = f"{1e6 * alone.value / len(lines) / 3600:.0f} core-hours for a million"
        yield f"`generate` on {len(lines)} graphs, on one core", f"{alone.value:.0f} s; {hours}", alone.peak
        for work, words, own in (
            ("one process on two cores", (), {}),
            ("two processes", launch.split(), one_core),
        ):
            time, peak = run_python(*words, *command, environment=own)
            yield f"The same in {work}", f"{time:.0f} s; {alone.value / time:.2f} times as fast", peak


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
