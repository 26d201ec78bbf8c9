"""Generating from Python, with the options and the results that the pipeline and the server share."""

import inspect
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import Any

from ..errors import Graph2TextError, GraphError, excerpt
from ..exported.choosing import open_model
from ..graphs import Graph
from ..hub.shipped import SHIPPED, default_model, language_of
from ..modules.beam_search import is_plain_search
from ..readers.objects import OPTIONS, as_graphs
from .segments import Result, failure, faults_of
from .verbaliser import Verbaliser

_OWN_OPTIONS = {*inspect.signature(Verbaliser).parameters, "output_scores"}


def generate(
    graphs: Any, model: str | None = None, device: Any = None, runtime: str | None = None, **options: Any
) -> Any:
    """As the pipeline, but by a model's name and on the faster runtime, as the command does.

    A model is loaded once in each process, so this suits `datasets.map` and Ray.

    Args:
        model: A shipped name, a checkpoint, a Hub id or an export. The default suits the graphs.
        runtime: `"onnx"` or `"torch"`.
        options: Those of `Graph2TextPipeline`.

    >>> generate([("Elder Pier", "architect", "Ida Fenn")], model="kg-en-compact")["faithful"]
    True
    """
    reading, writing, ending = sorted_options(options)
    entries, is_single = as_graphs(graphs, **reading)

    def results() -> Iterator[Any]:
        for first in entries:
            if isinstance(first, GraphError):
                yield result_of(first, **ending)
                continue
            loaded: Any = (None, None)
            if not writing.get("literal"):
                name = str(model or default_model(first.kind, language_of(first)))
                is_plain = is_plain_search({key: writing[key] for key in writing.keys() - _OWN_OPTIONS})
                loaded = _loaded(name, device, runtime or (None if is_plain else "torch"))
            outcomes = verbaliser_for(*loaded, **writing)(chain[Graph | GraphError]([first], entries))
            yield from (result_of(outcome, **ending) for outcome in outcomes)

    return next(results()) if is_single else results() if isinstance(graphs, Iterator) else list(results())


def _loaded(name: str, device: Any, runtime: str | None) -> tuple[Any, Any]:
    """A folder that is written anew, as by further training, is loaded anew."""
    files = () if name in SHIPPED else sorted(Path(name).glob("*.json"))
    return _opened(name, device, runtime, tuple(file.stat().st_mtime_ns for file in files))


@lru_cache(maxsize=2)
def _opened(name: str, device: Any, runtime: str | None, written: tuple[int, ...]) -> tuple[Any, Any]:
    return open_model(name, device, runtime)


def sorted_options(options: dict[str, Any]) -> tuple[dict[str, Any], dict[str, Any], dict[str, Any]]:
    """Those for reading graphs, for writing texts, and for what becomes of faulty ones."""
    if options.get("on_error", "stop") not in ("stop", "skip"):
        raise Graph2TextError(f"on_error is 'stop' or 'skip', not {options['on_error']!r}")
    rest = dict(options)
    reading, ending = ({n: rest.pop(n) for n in names if n in rest} for names in (OPTIONS, ("on_error", "strict")))
    return reading, {**(rest.pop("generate_kwargs", None) or {}), **rest}, ending


def verbaliser_for(
    model: Any, processor: Any, literal: bool = False, output_scores: bool = False, **options: Any
) -> Verbaliser:
    if literal:
        return Verbaliser(templates=options.get("templates"))
    return Verbaliser(model, processor, scores=output_scores, **options)


def result_of(outcome: list[Result] | GraphError, on_error: str = "stop", strict: bool = False) -> Any:
    if isinstance(outcome, GraphError) and on_error == "stop":
        raise outcome
    found = [failure(outcome)] if isinstance(outcome, GraphError) else outcome
    if strict and "error" not in found[0] and (faults := faults_of(found[0])):
        raise Graph2TextError(f"{excerpt(found[0]['generated_text'], 200)} is not faithful: {faults}")
    return found if len(found) > 1 else found[0]
