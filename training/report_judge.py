"""How many faulty and faithful texts each judge flags, as docs/checking.md reports.

python training/report_judge.py --rel2text rel2text --webnlg webnlg/en/dev --dart dart-v1.1.1-full-dev.json
"""

import argparse
import random
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import fmean

from build_triples_corpus import rel2text
from judge_lessons import Lesson, Teacher
from report import wikipedia_tables
from train_judge import judged
from written_corpus import DEV, Example, examples

from hf_graph2text import Graph, read_graphs
from hf_graph2text.faithfulness import load_judge

FAITHFUL = "faithful"

Case = tuple[str, Graph, str]


def with_faults(faithful: Sequence[Example], each: int) -> Iterator[Case]:
    """The texts as they are, and up to `each` with every kind of fault put in."""
    rng = random.Random(0)
    teacher, shuffled = Teacher(faithful, rng), rng.sample(faithful, len(faithful))
    for fault in (None, *Teacher.FAULTS):
        lessons = filter(None, (teacher.lesson(example, fault) for example in shuffled))
        for lesson, _ in zip(lessons, range(each if fault else 6 * each), strict=False):
            yield fault or FAITHFUL, Graph.from_triples(lesson.facts), lesson.text


def as_marked(marked: Sequence[Example], most: int) -> Iterator[Case]:
    for example in random.Random(0).sample(marked, min(most, len(marked))):
        yield (
            FAITHFUL if Lesson.of(example).is_faithful else "faulty",
            Graph.from_triples(example.triples),
            example.text,
        )


def corpora(arguments: argparse.Namespace) -> dict[str, list[Case]]:
    def of(graphs: Sequence[Graph]) -> list[Example]:
        return [Example(graph.triples, graph.references[0]) for graph in graphs if "[TABLECONTEXT]" not in graph.nodes]

    faithful = {"Dev graphs": list(examples(DEV))}
    faithful |= {"Rel2Text dev": rel2text(arguments.rel2text / "dev.jsonl")} if arguments.rel2text else {}
    faithful |= {"WebNLG dev": of(list(read_graphs(arguments.webnlg)))} if arguments.webnlg else {}
    faithful |= {"DART tables": of(wikipedia_tables(arguments.dart))} if arguments.dart else {}
    found = {name: list(with_faults(own, arguments.each)) for name, own in faithful.items()}
    return {"Marked texts": list(as_marked(judged(held_out=True), 15 * arguments.each))} | found


def flagged(cases: Sequence[Case], name: str) -> str:
    judge = load_judge("triples", *((None, name) if "mnli" in name else (name, None)))
    started = time.perf_counter()
    verdicts = judge([(graph, text) for _, graph, text in cases])
    rate = len(cases) / (time.perf_counter() - started)
    flags: dict[str, list[bool]] = {}
    for (sort, _, _), verdict in zip(cases, verdicts, strict=True):
        # A judge that cannot read a pair has passed no text.
        for key in {sort, FAITHFUL if sort == FAITHFUL else "faulty"}:
            flags.setdefault(key, []).append(not (isinstance(verdict, dict) and verdict["faithful"]))
    ordered = sorted(flags, key=lambda sort: (sort not in ("faulty", FAITHFUL), sort))
    return ", ".join(f"{sort} {fmean(flags[sort]):.0%} of {len(flags[sort])}" for sort in ordered) + f"; {rate:.1f}/s"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument(
        "--judges", nargs="+", default=["judge-en", "kg-en-compact"], help="also facebook/bart-large-mnli"
    )
    parser.add_argument("--each", type=int, default=30, help="texts with each kind of fault, from each corpus")
    parser.add_argument("--rel2text", type=Path, help="a folder with Rel2Text's dev.jsonl")
    parser.add_argument("--webnlg", type=Path)
    parser.add_argument("--dart", type=Path)
    arguments = parser.parse_args()
    for corpus, cases in corpora(arguments).items():
        for name in arguments.judges:
            print(f"{corpus}, flagged by {name}: {flagged(cases, name)}", flush=True)
