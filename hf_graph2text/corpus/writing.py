"""The finished corpus: a folder for `datasets.load_dataset` and for `train --data`, with its card."""

import json
import logging
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

import yaml

from ..atomic import atomically
from ..hub.markdown import as_text, markdown_table

logger = logging.getLogger(__name__)

_HELD_OUT_SHARE = 0.02


def write_corpus(
    folder: Path, kept: Mapping[str, int], rows: Callable[[str], Iterable[dict[str, Any]]], report: dict[str, Any]
) -> dict[str, Any]:
    """`kept` counts the sentences of each book. Gives the report, with the splits."""
    splits = split_books(kept)
    if len(splits) < 3:
        logger.warning("Splits share no book, so %d books give only: %s", len(kept), ", ".join(splits))
    for split, books in splits.items():
        _write(folder / f"{split}.jsonl", (json.dumps(r, ensure_ascii=False) + "\n" for b in books for r in rows(b)))
    report = report | {"splits": {split: {book: kept[book] for book in books} for split, books in splits.items()}}
    _write(folder / "report.json", [json.dumps(report, ensure_ascii=False, indent=2), "\n"])
    _write(folder / "README.md", [_card(report)])
    return report


def split_books(kept: Mapping[str, int]) -> dict[str, list[str]]:
    """Whole books, from the smallest, until validation and then test have their share.

    >>> split_books({"a": 900, "b": 10, "c": 15, "d": 75})
    {'train': ['a'], 'validation': ['b', 'c'], 'test': ['d']}
    """
    waiting = sorted(kept, key=lambda book: (kept[book], book))
    splits: dict[str, list[str]] = {"train": waiting, "validation": [], "test": []}
    for split, spare in (("validation", min(2, len(kept) - 1) or 1), ("test", 1)):
        while len(waiting) > spare and sum(map(kept.__getitem__, splits[split])) < _HELD_OUT_SHARE * sum(kept.values()):
            splits[split].append(waiting.pop(0))
    return {split: sorted(books) for split, books in splits.items() if books}


def _write(path: Path, pieces: Iterable[str]) -> None:
    with atomically(path) as draft, draft.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(pieces)


def _card(report: Mapping[str, Any]) -> str:
    files = [{"split": split, "path": f"{split}.jsonl"} for split in report["splits"]]
    metadata = {"language": [report["language"]], "task_categories": ["text-generation"]}
    metadata |= {
        "annotations_creators": ["machine-generated"],
        "configs": [{"config_name": "default", "data_files": files}],
    }
    books = [(split, book, number) for split, own in report["splits"].items() for book, number in own.items()]
    return f"""---
{yaml.safe_dump(metadata, sort_keys=False)}---

# Deep meaning representations and their sentences

Made by `hf-graph2text build-corpus`, after Colin and Gardent, *Generating Text from Anonymised Structures* (INLG 2019).
A sentence is kept if all of these parsers agree on its tree, and the first is the reference:
{", ".join(map(as_text, report["parsers"]))}. The terms of the texts and of the parsers' models apply.

A row has an `id`, the `text`, its representation as `penman`, and `metadata` with the `book` and the place and
inflection tag of each node in the text (`words`). No book or sentence is in two splits.

{markdown_table(("Split", "Book", "Sentences"), books)}

Of {report["sentences"]:,} sentences, each filter removed:

{markdown_table(("Filter", "Sentences"), report["removed"].items())}
"""
