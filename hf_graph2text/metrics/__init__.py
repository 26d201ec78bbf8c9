"""BLEU, chrF++ and METEOR as `evaluate.Metric` classes that need no network."""

from typing import Any

__all__ = ["Bleu", "ChrF", "Meteor"]


def __getattr__(name: str) -> Any:
    # The trainer imports this package for its references, and has no use for evaluate and NLTK.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from . import overlap

    return getattr(overlap, name)
