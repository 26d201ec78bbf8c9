"""Choose and load what judges a kind of graph, and check any writer's texts with it."""

import logging
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

from ..errors import BackboneUnavailable, Graph2TextError, GraphError, excerpt
from ..exported.choosing import cached_export, onnx_is_faster
from ..exported.judge import ExportedJudge
from ..exported.model import ExportedModel
from ..hub.adapters import cache_folder
from ..hub.saving import JUDGE_TYPE
from ..hub.shipped import JUDGE, is_at_hand, language_of, likelihood_judge, model_path
from ..kinds import kind_named
from ..readers.objects import as_graphs
from .trained_judge import TrainedJudge
from .verdicts import Judge, Verdict

logger = logging.getLogger(__name__)

WINDOW = 64


def check(graphs: Any, texts: Any, model: str | None = None, judge: str | None = None, device: Any = None) -> Any:
    """Judge whether each text says its graph. One graph and one text give one verdict, and lists give a list.

    A verdict has `missing`, `doubtful`, `unsupported`, `faithful` and `score`.

    Args:
        graphs: Whatever the pipeline takes.
        model: A trained judge, or a graph-to-text model that judges by likelihood. The default suits the graphs.
        judge: An entailment model to ask instead.

    >>> verdict = check([("Elder Pier", "location", "Oslo")], "Elder Pier is old.", model="kg-en-compact")
    >>> verdict["faithful"], verdict["missing"]
    (False, ['Oslo'])
    """
    entries, is_single = as_graphs(graphs)
    found, said = list(entries), [texts] if isinstance(texts, str) else list(texts)
    if len(found) != len(said):
        raise Graph2TextError(f"got {len(found)} graphs and {len(said)} texts; give one text per graph")
    if wrong := [text for text in said if not isinstance(text, str)]:
        raise Graph2TextError(f"a text is a string, not {excerpt(wrong[0])}")
    pairs = list(zip(_without_errors(found), said, strict=True))
    judging = load_judge(pairs[0][0].kind, model, judge, device, language_of(pairs[0][0])) if pairs else None
    verdicts: list[Verdict] = []
    for start in range(0, len(pairs), WINDOW):
        verdicts += _without_errors(judging(pairs[start : start + WINDOW]) if judging else ())
    return verdicts[0] if is_single and isinstance(texts, str) else verdicts


def load_judge(
    kind: str, model: str | None = None, entailment: str | None = None, device: Any = None, language: str | None = None
) -> Judge:
    """As the arguments of `check` choose it."""
    if not model:
        model = default_judge(kind, language, wants_words_only=bool(entailment))
        logger.info("Judging with the model %s", entailment or model)
    if model == JUDGE and not entailment:
        trained = _shipped_judge(device, onnx_is_faster(device), cache_folder())
        return Judge(trained, trained)

    from ..hub.loading import load, loading_errors, model_type, place_of
    from ..modules.hardware import on_device
    from .entailment_judge import Entailment
    from .likelihood_judge import Likelihood

    place = place_of(model)
    with loading_errors(f"the model {model}"):
        is_trained = model_type(place) == JUDGE_TYPE
    if is_trained:
        trained = TrainedJudge.load(place, device)
        return Judge(trained, Entailment(entailment, trained.model.device) if entailment else trained)
    generator, processor = load(model)
    generator = on_device(generator, device)
    return Judge(
        processor, Entailment(entailment, generator.device) if entailment else Likelihood(generator, processor)
    )


def verifying_judge(generator: Any, may_fetch: bool) -> TrainedJudge | None:
    """The shipped judge on the generator's runtime, if it can be had. A model that needs no network fetches none."""
    is_exported = isinstance(generator, ExportedModel) and onnx_is_faster("cpu")
    return _if_available(generator.device, is_exported, may_fetch, cache_folder())


@lru_cache(maxsize=2)
def _if_available(device: Any, is_exported: bool, may_fetch: bool, cache: Path) -> TrainedJudge | None:
    """Remembered for each `cache`, so that a pipeline waits for an absent network only once."""
    if not (may_fetch or is_at_hand(JUDGE)):
        logger.info("Verifying by rules alone, since %s has not been fetched", JUDGE)
        return None
    try:
        return _shipped_judge(device, is_exported, cache)
    except BackboneUnavailable as error:
        logger.warning("Verifying by rules alone: %s", error)
        return None


@lru_cache(maxsize=2)
def _shipped_judge(device: Any, is_exported: bool, cache: Path) -> TrainedJudge:
    if is_exported and (folder := cached_export(JUDGE, _export_judge)):
        network = ExportedJudge(folder)
        return TrainedJudge(network, network.folder.tokenizer)
    return TrainedJudge.load(model_path(JUDGE), device)


def _export_judge(folder: Path) -> None:
    from ..exported.converting import convert_judge

    judge = TrainedJudge.load(model_path(JUDGE), "cpu")
    convert_judge(judge.model, judge.tokenizer, folder, quantised=True)


def default_judge(kind: str, language: str | None = None, wants_words_only: bool = False) -> str:
    if kind_named(kind).holds_facts and not wants_words_only:
        try:
            model_path(JUDGE)
        except BackboneUnavailable as error:
            logger.warning("Falling back to the weaker judge %s: %s", likelihood_judge(kind), error)
        else:
            return JUDGE
    return likelihood_judge(kind, language)


def _without_errors(items: Sequence[Any]) -> list[Any]:
    for item in items:
        if isinstance(item, GraphError):
            raise item
    return list(items)
