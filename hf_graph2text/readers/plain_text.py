"""Sentences, one a line, which a parser turns into deep meaning representations."""

import re
from collections.abc import Iterator
from dataclasses import replace
from importlib.util import find_spec
from unicodedata import normalize

from ..errors import Graph2TextError, GraphError
from ..language.grammars import DEFAULT_LANGUAGE, grammar_of
from ..language.syntax.derivation import derive
from ..language.syntax.grammar import Grammar
from ..language.syntax.trees import Tree
from .conllu_text import trees_in, universal
from .input_file import BadLine, Entry, InputFile, Options
from .parsers import check_parser, load_parser

# The better first. spaCy's English models do not give Universal Dependencies.
_SPACY_MODELS = {"fr": ("fr_dep_news_trf", "fr_core_news_md")}
_LONGEST_SENTENCE = 1000
_NEXT_SENTENCE = re.compile(r"(\w\w+)[.!?] +[A-ZÀ-Þ]")


def read(source: InputFile, options: Options) -> Iterator[Entry]:
    grammar = grammar_of(options.tree_language or DEFAULT_LANGUAGE).with_verbs(options.verbs)
    check_parser(parser := options.parser or _usual_parser(grammar.code))
    for number, line in enumerate(source.lines(tolerant=True), 1):
        if not line.strip():
            continue
        try:
            if isinstance(line, BadLine):
                raise GraphError(line.cause)
            tree = _parsed(" ".join(normalize("NFC", line).replace("’", "'").split()), parser, grammar)
            yield derive(replace(tree, id=None, origin=source.place(number)), grammar)
        except GraphError as error:
            yield GraphError(error.cause, origin=source.place(number))


def _usual_parser(language: str) -> str:
    if not (models := _SPACY_MODELS.get(language)):
        raise Graph2TextError(f"sentences in the language {language} need --parser udpipe:MODEL_FILE")
    return f"spacy:{next(filter(find_spec, models), models[-1])}"


def _parsed(sentence: str, parser: str, grammar: Grammar) -> Tree:
    if len(sentence) > _LONGEST_SENTENCE:
        raise GraphError(f"the sentence has {len(sentence):,} characters; the limit is {_LONGEST_SENTENCE:,}")
    if any(word.lower() not in grammar.abbreviations for word in _NEXT_SENTENCE.findall(sentence)):
        raise GraphError("the line has several sentences; give each a line of its own")
    trees = list(trees_in(load_parser(parser)([sentence])[0].split("\n")))
    if len(trees) != 1 or not isinstance(tree := trees[0], Tree):
        raise GraphError("the parser finds no single tree for it")
    return universal(replace(tree, words=tuple(map(grammar.completed, tree.words))))
