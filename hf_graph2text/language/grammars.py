"""The languages that deep syntax knows."""

from functools import cache

from ..errors import Graph2TextError
from .french import french
from .syntax.english_grammar import ENGLISH
from .syntax.grammar import Grammar

DEFAULT_LANGUAGE = "fr"
LANGUAGES = {"fr": french, "en": lambda: ENGLISH}


@cache
def grammar_of(language: str) -> Grammar:
    if language not in LANGUAGES:
        raise Graph2TextError(f"deep syntax knows the languages {' and '.join(LANGUAGES)}, not {language!r}")
    return LANGUAGES[language]()
