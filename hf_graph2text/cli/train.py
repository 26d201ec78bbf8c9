"""`hf-graph2text train`"""

import argparse
import logging
import sys
from contextlib import redirect_stdout
from typing import Any

import yaml

from ..errors import Graph2TextError
from .reading import reading_options

logger = logging.getLogger(__name__)


def run(arguments: argparse.Namespace) -> None:
    overrides = _overrides(arguments.overrides)
    overrides |= {
        key: value for key, value in (("data.path", arguments.data), ("data.model", arguments.model)) if value
    }

    from ..training.recipe import load_recipe

    recipe = load_recipe(arguments.recipe, overrides)

    from ..training.cpu import keep_freed_memory
    from ..training.run import train

    keep_freed_memory()

    # The Trainer prints its log, which is progress and not a result.
    with redirect_stdout(sys.stderr):
        train(recipe, arguments.output, on_error=arguments.on_error, **reading_options(arguments))
    logger.info("The model is in %s", arguments.output)


def _overrides(words: list[str]) -> dict[str, Any]:
    """`--key value`, `--key=value`, or `--key` alone for true."""
    overrides: dict[str, Any] = {}
    awaiting = None
    for word in words:
        if word.startswith("--"):
            key, equals, value = word[2:].partition("=")
            overrides[key], awaiting = (_value(value), None) if equals else (True, key)
        elif awaiting:
            overrides[awaiting], awaiting = _value(word), None
        else:
            raise Graph2TextError(f"{word!r} follows no option; override the recipe with --key value")
    return overrides


def _value(text: str) -> Any:
    try:
        return yaml.safe_load(text)
    except yaml.YAMLError:
        return text
