"""The models that come with the package."""

import logging
from pathlib import Path

from ..errors import BackboneUnavailable, Graph2TextError
from ..graphs import Graph
from .adapters import assembled, is_adapter, needs_no_fetching

logger = logging.getLogger(__name__)

#: The kind of graph that each model reads. The first of a kind is its default.
SHIPPED = {
    "kg-en": "triples",
    "kg-en-base": "triples",
    "kg-en-compact": "triples",
    "kg-en-webnlg": "triples",
    "amr-en": "amr",
    "amr-en-base": "amr",
    "sr-fr": "deep-syntax",
    "sr-en": "deep-syntax",
}
#: Where the graphs of a kind are in several languages. A graph that names none goes to the first.
_LANGUAGES = {"sr-fr": "fr", "sr-en": "en"}
#: Where judging by likelihood is better served by another model than the default. It runs many times for each text.
_LIKELIHOOD_JUDGES = {"triples": "kg-en-compact"}
JUDGE = "judge-en"
NAMES = (*SHIPPED, JUDGE)
CHECKPOINTS = Path(__file__).parents[1] / "checkpoints"


def model_path(name: str) -> str:
    """The checkpoint folder of a shipped model, for `from_pretrained` and `pipeline`.

    The first use of a model with a pretrained backbone fetches that from the Hugging Face Hub.
    """
    if name not in NAMES:
        raise Graph2TextError(f"no shipped model is named {name!r}; the shipped models are {', '.join(NAMES)}")
    folder = CHECKPOINTS / name
    return str(assembled(folder) if is_adapter(folder) else folder)


def is_at_hand(name: str) -> bool:
    """Whether the model can be used without a network."""
    return not is_adapter(CHECKPOINTS / name) or needs_no_fetching(CHECKPOINTS / name)


def language_of(graph: Graph) -> str | None:
    return str(graph.metadata.get("language") or "") or None


def likelihood_judge(kind: str, language: str | None = None) -> str:
    return _LIKELIHOOD_JUDGES.get(kind) or default_model(kind, language)


def default_model(kind: str, language: str | None = None) -> str:
    """The best model for the kind that can be had here."""
    names = [name for name, model_kind in SHIPPED.items() if model_kind == kind]
    names = [name for name in names if _LANGUAGES.get(name, language) == language] or names
    if not names:
        raise Graph2TextError(f"no shipped model reads {kind} graphs; train one, and name its folder with --model")
    try:
        model_path(names[0])
    except BackboneUnavailable as error:
        if not (spare := next((name for name in names if not is_adapter(CHECKPOINTS / name)), None)):
            raise
        logger.warning("Falling back to %s: %s", spare, error)
        return spare
    return names[0]
