"""The options of every command that reads graphs."""

import argparse
from typing import Any

from ..kinds import KINDS
from ..readers.formats import FORMATS

_READING = (
    "format",
    "labels",
    "subject",
    "language",
    "keep",
    "drop",
    "subject_column",
    "text_column",
    "kind",
    "encoding",
    "verbs",
    "only",
    "max_facts",
    "columns",
    "id_column",
    "parser",
)


def add_reading(group: Any) -> None:
    group.add_argument("--format", choices=FORMATS, metavar="FORMAT", help=f"one of {', '.join(FORMATS)}")
    group.add_argument("--encoding", help="of text files (default: UTF-8)")
    group.add_argument("--on-error", choices=("stop", "skip"), default="stop", help="what to do at a faulty graph")
    group.add_argument(
        "--labels", action="append", metavar="FILE", help="names for ids: RDF, two columns, or a nodes file"
    )
    group.add_argument("--subject", help="describe this one thing, with the facts that point at it")
    group.add_argument("--language", help="of the RDF names to read (default: en), or of trees and sentences (fr)")
    group.add_argument("--parser", help="for --format text: udpipe:MODEL_FILE or spacy:MODEL")
    group.add_argument("--verbs", metavar="FILE", help="for CoNLL-U: verbs, each with its arguments' prepositions")
    group.add_argument(
        "--keep", action="append", metavar="WHAT", help="a predicate, a column, a reason, or all, to read"
    )
    group.add_argument("--only", action="append", metavar="PATTERN", help="a predicate or column to say; may hold *")
    group.add_argument("--drop", action="append", metavar="PATTERN", help="a predicate or column not to say")
    group.add_argument("--max-facts", type=int, metavar="N", help="keep the N facts of each graph that matter most")
    group.add_argument("--columns", metavar="S,P,O", help="the columns of an edge list, by name or number")
    group.add_argument("--id-column", metavar="NAME", help="the column or key that gives each result's id")
    group.add_argument("--subject-column", metavar="NAME", help="read one thing a row or record, named here")
    group.add_argument("--text-column", metavar="NAME", help="the column, key or predicate with reference texts")
    group.add_argument("--kind", choices=KINDS, help="what PENMAN graphs are (default: amr)")


def reading_options(arguments: argparse.Namespace) -> dict[str, Any]:
    return {name: value for name in _READING if (value := getattr(arguments, name, None)) is not None}
