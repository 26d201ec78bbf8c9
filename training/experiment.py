"""Train, score and tabulate the systems of an experiment. Given again, it does only what is not yet done.

python training/experiment.py training/experiments/song.yaml --data data --output runs/song

Without --data it only tabulates what is saved. docs/extending.md describes an experiment's file.
"""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from experimenting.plan import read_plan
from experimenting.plot import plot
from experimenting.results import Results
from experimenting.tables import filled, tabulate
from experimenting.work import Work

from hf_graph2text import Graph2TextError


def main(words: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("experiment", type=Path)
    parser.add_argument("--data", type=Path, help="the folder that the experiment's paths start from")
    parser.add_argument("--output", type=Path, default=Path("runs"), help="for the checkpoints")
    parser.add_argument("--results", type=Path, help="for the scores and texts; by default inside --output")
    parser.add_argument("--tables", nargs="+", metavar="NAME", help="work on these alone")
    parser.add_argument("--paper-size", action="store_true", help="use the paper's model, which needs a GPU")
    parser.add_argument("--page", type=Path, help="a Markdown file, in which each table follows its <!-- NAME -->")
    parser.add_argument("--plot", type=Path, help="an image of the tables that have a `plot`")
    args = parser.parse_args(words)

    plan = {table.name: table for table in read_plan(args.experiment, args.paper_size)}
    if unknown := set(args.tables or ()) - plan.keys():
        parser.error(f"no table is named {min(unknown)}; the tables are {', '.join(plan)}")
    results, tables = Results(args.results or args.output / "results"), {}
    for name in args.tables or plan:
        if args.data:
            Work(args.data, args.output, results).complete(plan[name])
        tables[name] = tabulate(plan[name], results)
        print(f"{name}\n\n{tables[name]}\n", flush=True)
    if args.page:
        args.page.write_text(filled(args.page.read_text(encoding="utf-8"), tables), encoding="utf-8")
    if args.plot:
        if not (plotted := [table for table in plan.values() if table.plot]):
            parser.error("no table of this experiment has a `plot`")
        plot(plotted, results, args.plot)


if __name__ == "__main__":
    try:
        main()
    except (Graph2TextError, OSError) as error:
        sys.exit(str(error))
