"""BLEU, chrF++, METEOR, relation recall, C-R and FW-F1 as `evaluate.Metric` classes."""

import importlib
from typing import Any

_MODULES = {"Bleu": "overlap", "ChrF": "overlap", "Meteor": "overlap", "RelationRecall": "relation_recall"}
_MODULES |= {"ContentRecall": "word_classes", "FunctionWordF1": "word_classes"}
__all__ = ["Bleu", "ChrF", "ContentRecall", "FunctionWordF1", "Meteor", "RelationRecall"]


def __getattr__(name: str) -> Any:
    # The trainer imports this package for its references, and has no use for evaluate and NLTK.
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f".{_MODULES[name]}", __name__), name)
