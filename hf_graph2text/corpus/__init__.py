"""Colin and Gardent's silver corpus: from books, or parsers' outputs, to pairs of a representation and a sentence."""

from ..exports import on_first_use

_MODULES = dict.fromkeys(("agree", "aligned", "learn_mappings", "letters"), "consensus") | {"load_parser": "parsers"}
__all__ = list(_MODULES)
__getattr__ = on_first_use(__name__, _MODULES)
