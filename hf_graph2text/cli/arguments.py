"""The commands and their options."""

import argparse
import math
from collections.abc import Callable, Sequence
from typing import Any

from .. import __version__
from ..language.grammars import DEFAULT_LANGUAGE, LANGUAGES
from ..metrics.protocols import PROTOCOLS
from .reading import add_reading

_DEVICE = "such as cpu or cuda:1 (default: a GPU if there is one)"
_RUNTIMES, _RUNTIME = ("onnx", "torch"), "default: ONNX Runtime for a shipped or exported model on a CPU"
_STRICT = "end with status 3 if any text is not faithful"
_SEARCH = (
    "coverage",
    "verify",
    "shortlist",
    "reuse_patterns",
    "anonymise",
    "num_beams",
    "num_return_sequences",
    "max_new_tokens",
    "length_penalty",
    "temperature",
    "top_k",
    "top_p",
)


class _Once(argparse.Action):
    """By default the last of several would win silently."""

    def __call__(self, parser: Any, namespace: argparse.Namespace, values: Any, option: str | None = None) -> None:
        if getattr(namespace, self.dest) is not None:
            parser.error(f"{option} is given twice; run the command once for each")
        setattr(namespace, self.dest, values)


class _System(argparse.Action):
    """Models and files of texts, in the order in which they are given."""

    def __call__(self, parser: Any, namespace: argparse.Namespace, values: Any, option: str | None = None) -> None:
        namespace.systems = (*namespace.systems, (self.dest, values))


def parse(argv: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser("hf-graph2text", description="Turn graphs into text that says what they say.")
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(dest="command", required=True)

    def command(name: str, summary: str) -> argparse.ArgumentParser:
        own = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        if name != "train":
            own.add_argument("files", nargs="+", metavar="FILE", help="files, folders, or - for standard input")
        add_reading(own.add_argument_group("reading"))
        return own

    generate = command("generate", "Write one line of text for each graph.")
    generate.add_argument("--model", help="a shipped name, a folder or a Hub id (default: by the kind of graph)")
    generate.add_argument("--json", action="store_true", help="JSON Lines with id, text, the verdict and segments")
    generate.add_argument("--paragraphs", action="store_true", help="keep paragraphs, with an empty line after each")
    generate.add_argument("--templates", metavar="FILE", help="YAML from predicates to sentences of your own")
    generate.add_argument("--literal", action="store_true", help="templates and literal sentences alone, with no model")
    generate.add_argument("--strict", action="store_true", help=_STRICT)
    generate.add_argument("--scores", action="store_true", help="add each text's mean log-probability to --json")
    generate.add_argument("--output", metavar="FILE", help="write here instead of to standard output")
    generate.add_argument("--resume", action="store_true", help="go on where --output ends")
    generate.add_argument("--html", metavar="OUT", help="also write a page with each graph beside its checked text")
    _add_search(generate.add_argument_group("search"), several=True)

    inspect = command("inspect", "Show each graph as it is read.")
    form = inspect.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="JSON Lines with id, kind, nodes, edges and references")
    form.add_argument("--penman", action="store_true", help="PENMAN notation")

    train = command("train", "Train a model. Any further --key value overrides the recipe.")
    train.add_argument("recipe", metavar="RECIPE", help="a YAML file, toy or fine-tune")
    train.add_argument("--output", metavar="DIR", required=True, help="for the model; an unfinished run there goes on")
    train.add_argument("--model", help="the checkpoint to start from")
    train.add_argument("--data", metavar="PATH", help="a folder with train and dev, or a file of graphs with texts")

    evaluate = command("evaluate", "Score systems against the graphs' references, and test each against the first.")
    evaluate.add_argument("--model", action=_System, help="a model whose texts to score")
    evaluate.add_argument("--hypotheses", action=_System, metavar="FILE", help="texts to score, a line for each graph")
    evaluate.set_defaults(systems=())
    evaluate.add_argument("--protocol", choices=PROTOCOLS, help="prepare the texts as published results did")
    evaluate.add_argument("--json", action="store_true", help="one JSON object")
    _add_search(evaluate.add_argument_group("search"), several=False)

    check = command("check", "Judge whether any system's texts say their graphs.")
    check.add_argument(
        "--hypotheses", action=_Once, metavar="FILE", required=True, help="the texts, one line for each graph"
    )
    check.add_argument("--model", help="a judge, or a graph-to-text model to judge by (default: by the kind of graph)")
    check.add_argument("--judge", metavar="MODEL", help="an entailment model instead, such as facebook/bart-large-mnli")
    check.add_argument("--json", action="store_true", help="JSON Lines with id, the verdict and score")
    check.add_argument("--strict", action="store_true", help=_STRICT)
    check.add_argument("--html", metavar="OUT", help="also write a page with each graph beside its text")
    check.add_argument("--device", help=_DEVICE)

    summary = "Answer POST /generate and POST /check, with a page to try them on."
    serve = commands.add_parser("serve", help=summary, description=summary, allow_abbrev=False)
    serve.add_argument("--model", help="a shipped name, a folder or a Hub id (default: by the kind of graph)")
    serve.add_argument("--host", default="127.0.0.1", help="the address to listen on (default: this machine alone)")
    serve.add_argument("--port", type=_bounded(int, 0, 65535), default=8000, help="default: 8000")
    serve.add_argument("--device", help=_DEVICE)
    serve.add_argument("--runtime", choices=_RUNTIMES, help=_RUNTIME)

    summary = "Write a model as ONNX, from which generate and serve need no PyTorch."
    export = commands.add_parser("export", help=summary, description=summary, allow_abbrev=False)
    export.add_argument("model", metavar="MODEL", help="a shipped name, a folder or a Hub id")
    export.add_argument("--output", metavar="DIR", required=True, help="a new or empty folder")
    export.add_argument("--int8", action="store_true", help="faster and smaller, and some texts differ in wording")

    summary = "Make pairs of a deep meaning representation and its sentence."
    build = commands.add_parser("build-corpus", help=summary, description=summary, allow_abbrev=False)
    build.add_argument("files", nargs="+", metavar="TEXT_OR_CONLLU", help="books, parsers' outputs, or folders of them")
    build.add_argument("--output", metavar="DIR", required=True, help="for the corpus; an unfinished one there goes on")
    build.add_argument(
        "--parser",
        action="append",
        dest="parsers",
        metavar="PARSER",
        help="for books: udpipe:MODEL_FILE or spacy:MODEL, once for each; the first is the reference",
    )
    build.add_argument("--encoding", default="utf-8", help="of the files (default: UTF-8)")
    build.add_argument("--language", default=DEFAULT_LANGUAGE, choices=LANGUAGES)
    build.add_argument("--verbs", metavar="FILE", help="verbs, each with its arguments' prepositions")
    build.add_argument("--workers", type=_bounded(int, 1, 1024), metavar="N", help="cores to use (default: all)")

    summary = "Upload a model to the Hugging Face Hub, with its processor and its card."
    push = commands.add_parser("push", help=summary, description=summary, allow_abbrev=False)
    push.add_argument("model", metavar="FOLDER_OR_NAME", help="a checkpoint, or a shipped model")
    push.add_argument("repo_id", metavar="REPO_ID", help="such as your-name/your-model")
    push.add_argument("--private", action="store_true", default=None, help="make a new repository private")
    push.add_argument("--message", help="of the commit")

    arguments, rest = parser.parse_known_args(argv)
    if rest and arguments.command != "train":
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    if arguments.command == "evaluate" and not arguments.systems:
        evaluate.error("one of the arguments --model --hypotheses is required")
    arguments.overrides = rest
    return arguments


def search_options(arguments: argparse.Namespace) -> dict[str, Any]:
    options = _given(arguments, _SEARCH)
    if arguments.do_sample or options.keys() & {"temperature", "top_k", "top_p"}:
        return {"do_sample": True, "num_beams": 1, **options}
    return options


def _given(arguments: argparse.Namespace, names: Sequence[str]) -> dict[str, Any]:
    return {name: value for name in names if (value := getattr(arguments, name, None)) is not None}


def _add_search(group: Any, several: bool) -> None:
    count = _bounded(int, 1, 100_000)
    group.add_argument("--num-beams", type=_bounded(int, 1, 256), metavar="N", help="default: the model's")
    group.add_argument("--batch-size", type=count, metavar="N", help="graphs decoded together")
    group.add_argument("--max-new-tokens", type=count, metavar="N", help="default: the model's limit")
    group.add_argument("--length-penalty", type=_bounded(float, -10, 10), metavar="X", help="higher favours long texts")
    if several:
        group.add_argument("--num-return-sequences", type=_bounded(int, 1, 256), metavar="K", help="texts per graph")
    group.add_argument("--no-coverage", dest="coverage", action="store_false", help="let texts leave names unsaid")
    group.add_argument("--no-verify", dest="verify", action="store_false", help="neither judge texts nor replace them")
    group.add_argument(
        "--shortlist", action=argparse.BooleanOptionalAction, help="only frequent tokens and the graph's own"
    )
    group.add_argument("--reuse-patterns", action="store_true", help="for tables: say a row as an earlier one was said")
    group.add_argument("--anonymise", action=argparse.BooleanOptionalAction, help="the form to use of a dual model")
    group.add_argument("--do-sample", "--sample", action="store_true", help="sample; the next three imply it")
    group.add_argument("--temperature", type=_bounded(float, 1e-4, math.inf), metavar="X")
    group.add_argument("--top-k", type=_bounded(int, 0, math.inf), metavar="N")
    group.add_argument("--top-p", type=_bounded(float, 0, 1), metavar="X")
    group.add_argument("--seed", type=_bounded(int, 0, 2**32 - 1), metavar="N", help="makes sampling repeatable")
    group.add_argument("--device", help=_DEVICE)
    group.add_argument("--runtime", choices=_RUNTIMES, help=_RUNTIME)


def _bounded(convert: type, least: float, most: float) -> Callable[[str], Any]:
    def number(text: str) -> Any:
        if not least <= convert(text) <= most:
            raise argparse.ArgumentTypeError(f"{text} is not between {least} and {most}")
        return convert(text)

    return number
