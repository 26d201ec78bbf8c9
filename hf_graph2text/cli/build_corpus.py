"""`hf-graph2text build-corpus`"""

import argparse
from pathlib import Path

from ..corpus.building import build_corpus


def run(arguments: argparse.Namespace) -> None:
    options = {name: getattr(arguments, name) for name in ("parsers", "encoding", "language", "verbs", "workers")}
    report = build_corpus(arguments.files, Path(arguments.output), **options)
    lines = [("read", report["sentences"]), *((f"removed: {why}", n) for why, n in report["removed"].items())]
    lines += [(f"kept: {split}", sum(books.values())) for split, books in report["splits"].items()]
    if rate := report["sentences_per_second"]:
        lines.append(("sentences a second", round(rate)))
    print("\n".join(f"{number:>10,}  {title}" for title, number in lines))
