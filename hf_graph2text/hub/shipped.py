"""The models that come with the package."""

import logging
from pathlib import Path

from ..errors import BackboneUnavailable, Graph2TextError
from .adapters import MANIFEST, assembled

logger = logging.getLogger(__name__)

#: The kind of graph that each model reads. The first of a kind is its default.
SHIPPED = {"kg-en": "triples", "kg-en-compact": "triples", "amr-en": "amr", "sr-fr": "deep-syntax"}
#: Where `check` is better served by another model than the default. It runs the model many times for each text.
JUDGES = {"triples": "kg-en-compact"}
CHECKPOINTS = Path(__file__).parents[1] / "checkpoints"


def model_path(name: str) -> str:
    """The checkpoint folder of a shipped model, for `from_pretrained` and `pipeline`.

    The first use of a model with a pretrained backbone fetches that from the Hugging Face Hub.
    """
    if name not in SHIPPED:
        raise Graph2TextError(f"no shipped model is named {name!r}; the shipped models are {', '.join(SHIPPED)}")
    folder = CHECKPOINTS / name
    return str(assembled(folder) if (folder / MANIFEST).exists() else folder)


def default_judge(kind: str) -> str:
    return JUDGES.get(kind) or default_model(kind)


def default_model(kind: str) -> str:
    """The best model for the kind that can be had here."""
    names = [name for name, model_kind in SHIPPED.items() if model_kind == kind]
    if not names:
        raise Graph2TextError(f"no shipped model reads {kind} graphs; train one, and name its folder with --model")
    for name in names[:-1]:
        try:
            model_path(name)
        except BackboneUnavailable as error:
            logger.warning("Falling back to %s: %s", names[names.index(name) + 1], error)
        else:
            return name
    return names[-1]
