"""Files to sentences in the store. CoNLL-U files that begin alike are several parsers' outputs for one book."""

import hashlib
import logging
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from ..errors import Graph2TextError, GraphError
from ..language.syntax.grammar import Grammar
from ..language.syntax.trees import TAGS, Tree
from ..readers import formats
from ..readers.conllu_text import sentence_blocks, tree_of
from ..readers.files import files_of, open_source
from . import books, filters
from .consensus import letters

logger = logging.getLogger(__name__)

_OPENING_SENTENCES = 50


class Book(NamedTuple):
    """A text, or the outputs of one or more parsers for a text, the reference's first."""

    name: str
    files: list[Path]
    is_parsed: bool


def find_books(names: Iterable[str], encoding: str, grammar: Grammar) -> list[Book]:
    found: list[Book] = []
    owners: dict[bytes, Book] = {}
    for path in _paths(names):
        with open_source(path, encoding) as source:
            is_parsed = formats.format_of(source, path) == "conllu"
        if not is_parsed and formats.extension(path) not in (".txt", ""):
            raise Graph2TextError(f"{path}: build-corpus reads books as .txt, and parsed sentences as .conllu")
        opening = list(islice(_parses(path, encoding), _OPENING_SENTENCES)) if is_parsed else []
        if is_parsed and not any(isinstance(tree, Tree) for _, tree in opening):
            raise opening[0][1] if opening else Graph2TextError(f"{path}: it holds no sentence")  # type: ignore[misc]
        keys = {_key(_words(tree), grammar) for _, tree in opening if isinstance(tree, Tree)}
        earlier = [owners[key] for key in keys if key in owners]
        if 2 * len(earlier) > len(keys):
            earlier[0].files.append(path)
            continue
        if any(word.tag not in TAGS for _, tree in opening if isinstance(tree, Tree) for word in tree.words):
            raise Graph2TextError(f"{path}: its tags are not universal; name a file of Universal Dependencies first")
        name = path.name if all(book.name != path.name for book in found) else str(path)
        found.append(Book(name, [path], is_parsed))
        owners |= dict.fromkeys(keys, found[-1])
    return found


def take_in(store: sqlite3.Connection, book: Book, encoding: str, grammar: Grammar) -> None:
    """All of the book, or nothing."""
    with store:
        if not store.execute("INSERT OR IGNORE INTO books VALUES (?, ?)", (book.name, book.is_parsed)).rowcount:
            return
        if book.is_parsed:
            _take_parses(store, book, encoding, grammar)
            return
        with open_source(book.files[0], encoding) as source:
            for text in books.sentences(source.lines(), grammar):
                fault = filters.fault_of_text(text, grammar) if filters.is_sentence(text) else filters.NO_SENTENCE
                _add(store, book, _key(text, grammar), text, fault)


def _take_parses(store: sqlite3.Connection, book: Book, encoding: str, grammar: Grammar) -> None:
    for parser, path in enumerate(book.files):
        faults, first_fault = 0, ""
        for block, tree in _parses(path, encoding):
            if isinstance(tree, GraphError):
                faults, first_fault = faults + 1, first_fault or str(tree)
                if not parser:
                    _add(store, book, b"", "", filters.UNPARSED)
                continue
            key = _key(_words(tree), grammar)
            if not parser:
                fault = filters.fault_of_text(tree.text, grammar) if tree.text else filters.NO_SENTENCE
                _add(store, book, key, tree.text, fault)
            matching = "SELECT id, ?, ? FROM sentences WHERE key = ? AND book = ? AND fault IS NULL"
            store.execute(f"INSERT OR IGNORE INTO parses {matching}", (parser, block, key, book.name))
        if faults:
            logger.warning("%d sentences of %s are left out as faulty; the first: %s", faults, path, first_fault)


def _add(store: sqlite3.Connection, book: Book, key: bytes, text: str, fault: str | None) -> None:
    if not fault and store.execute("SELECT 1 FROM sentences WHERE key = ? AND fault IS NULL", [key]).fetchone():
        fault = filters.DUPLICATE
    row = (book.name, None if fault else key, "" if fault else text, fault)
    store.execute("INSERT INTO sentences (book, key, text, fault) VALUES (?, ?, ?, ?)", row)


def _paths(names: Iterable[str]) -> Sequence[Path]:
    paths = [path for name in names for path, _ in files_of(name, None)]
    if not paths or None in paths:
        raise Graph2TextError("build-corpus needs files of text or CoNLL-U, and cannot read standard input")
    return list(dict.fromkeys(filter(None, paths)))


def _parses(path: Path, encoding: str) -> Iterator[tuple[str, Tree | GraphError]]:
    with open_source(path, encoding) as source:
        for block in sentence_blocks(source.lines()):
            yield "\n".join(line for _, line in block), tree_of(block, source.place)


def _words(tree: Tree) -> str:
    return " ".join(word.form for word in tree.words)


def _key(text: str, grammar: Grammar) -> bytes:
    return hashlib.blake2b(letters(text, grammar).encode(), digest_size=12).digest()
