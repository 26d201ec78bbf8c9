"""Words: how labels are said, where a text says them, and how placeholders stand in for them."""

from ..exports import on_first_use

_MODULES = {
    "Mention": "alignment",
    "align": "alignment",
    "enumeration": "english",
    "indefinite_article": "english",
    "plural": "english",
    "suffixed": "english",
    "word_table": "english",
    "content_words": "stemming",
    "stems": "stemming",
    "MONTHS": "wording",
    "date_words": "wording",
    "fact_words": "wording",
    "node_words": "wording",
    "truth_of": "wording",
    "Lexicon": "lexicon",
    "likely_wordings": "wordings",
    "grammar_of": "grammars",
    "derive": "syntax.derivation",
    "Tree": "syntax.trees",
    "Word": "syntax.trees",
    "ROOT": "syntax.trees",
}
__all__ = list(_MODULES)
__getattr__ = on_first_use(__name__, _MODULES)
