"""BLEU, chrF++, METEOR, relation recall, C-R and FW-F1 as `evaluate.Metric` classes."""

from ..exports import on_first_use

_MODULES = {"Bleu": "overlap", "ChrF": "overlap", "Meteor": "overlap", "RelationRecall": "relation_recall"}
_MODULES |= {"ContentRecall": "word_classes", "FunctionWordF1": "word_classes"}
_MODULES |= {"prepared": "protocols", "reference_streams": "references", "paired_bootstrap": "significance"}
__all__ = list(_MODULES)


# The trainer imports this package for its references, and has no use for evaluate and NLTK.
__getattr__ = on_first_use(__name__, _MODULES)
