"""Parse, compare and keep, one parser after another. Each sees only what the earlier ones agreed on."""

import logging
import os
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any

from tqdm import tqdm

from ..errors import Graph2TextError, GraphError
from ..graphs.notation import to_penman
from ..hub.saving import FORMAT_VERSION
from ..language.grammars import DEFAULT_LANGUAGE, grammar_of
from ..language.syntax.derivation import derive
from ..language.syntax.grammar import Grammar
from ..language.syntax.trees import Tree
from ..readers.conllu_text import trees_in, universal
from ..readers.files import read_verbs
from ..readers.parsers import check_parser
from . import consensus, filters
from .intake import Book, find_books, take_in
from .parsers import DEFAULT_PARSERS, parse_all
from .store import chunks, count, open_store
from .writing import write_corpus

logger = logging.getLogger(__name__)

_STORE = ".work.sqlite"
# Every parser parses this many sentences, spread over the books, to learn its mappings from.
_SAMPLE = 600


def build_corpus(
    files: Sequence[str],
    output: Path,
    parsers: Sequence[str] | None = None,
    encoding: str = "utf-8",
    language: str = DEFAULT_LANGUAGE,
    verbs: str | None = None,
    workers: int | None = None,
) -> dict[str, Any]:
    """Write the corpus, going on from where an earlier run stopped, and give its report."""
    started = time.perf_counter()
    grammar = grammar_of(language).with_verbs(read_verbs(verbs) if verbs else None)
    books = find_books(files, encoding, grammar)
    names = _parser_names(books, parsers)
    if output.exists() and not (output / _STORE).exists() and (output.is_file() or any(output.iterdir())):
        raise Graph2TextError(f"{output} holds other files; choose an empty or new folder as --output")
    output.mkdir(parents=True, exist_ok=True)
    sizes = [[[path.name, path.stat().st_size] for path in book.files] for book in books]
    settings = {"format_version": FORMAT_VERSION, "language": language, "parsers": names, "files": sizes}
    with closing(open_store(output / _STORE, settings)) as store:
        is_resumed = count(store, "agreed > 0") > 0 or bool(store.execute("SELECT 1 FROM parses").fetchone())
        for book in tqdm(books, "Reading", unit=" books", disable=None):
            take_in(store, book, encoding, grammar)
        stages = _Stages(store, grammar)
        stages.draw_sample()
        mappings = {}
        for number, name in enumerate(names):
            if not books[0].is_parsed:
                stages.parse(number, name, workers or _cores())
            mappings[name] = stages.compare(number)
        total = count(store, "1")
        removed = {reason: count(store, "fault = ?", reason) for reason in filters.REASONS}
        if total == sum(removed.values()):
            causes = "".join(f"; {reason}: {number}" for reason, number in removed.items() if number)
            raise Graph2TextError(f"none of the {total} sentences is kept{causes}")
        report = {"format_version": FORMAT_VERSION, "language": language, "parsers": names, "sentences": total}
        report |= {"removed": removed, "mappings": {name: _listed(mappings[name]) for name in names[1:]}}
        kept = dict(store.execute("SELECT book, count(*) FROM sentences WHERE fault IS NULL GROUP BY book"))
        report = write_corpus(output, kept, lambda book: stages.rows(book, len(names)), report)
    return report | {"sentences_per_second": None if is_resumed else total / (time.perf_counter() - started)}


class _Stages:
    def __init__(self, store: sqlite3.Connection, grammar: Grammar) -> None:
        self.store, self.grammar = store, grammar

    def draw_sample(self) -> None:
        with self.store:
            if not count(self.store, "sampled"):
                first = f"SELECT id FROM sentences WHERE fault IS NULL ORDER BY key LIMIT {_SAMPLE}"
                self.store.execute(f"UPDATE sentences SET sampled = 1 WHERE id IN ({first})")

    def parse(self, parser: int, name: str, cores: int) -> None:
        due = "(fault IS NULL OR sampled) AND NOT EXISTS (SELECT 1 FROM parses WHERE sentence = id AND parser = ?)"
        work = (([i for i, _ in chunk], [text for _, text in chunk]) for chunk in chunks(self.store, due, parser))
        total = count(self.store, due, parser)
        logger.info("Parsing %d sentences with %s", total, name)
        with tqdm(total=total, unit=" sentences", disable=None) as progress:
            for ids, parses in parse_all(name, work, cores):
                with self.store:
                    rows = [(i, parser, parse) for i, parse in zip(ids, parses, strict=True)]
                    self.store.executemany("INSERT INTO parses VALUES (?, ?, ?)", rows)
                progress.update(len(ids))

    def compare(self, parser: int) -> consensus.Mappings:
        """Leave out what this parser does not accept."""
        sample = [i for chunk in chunks(self.store, "sampled") for i, _ in chunk] if parser else []
        mappings = consensus.learn_mappings(token for i in sample for token in self._aligned(i, parser) or ())
        due = ("fault IS NULL AND agreed = ?", parser)
        with tqdm(desc="Comparing", total=count(self.store, *due), unit=" sentences", disable=None) as progress:
            for chunk in chunks(self.store, *due):
                verdicts = [(self._fault(i, parser, mappings), i) for i, _ in chunk]
                with self.store:
                    self.store.executemany("UPDATE sentences SET fault = ?, agreed = agreed + 1 WHERE id = ?", verdicts)
                progress.update(len(chunk))
        return mappings

    def rows(self, book: str, parsers: int) -> Iterator[dict[str, Any]]:
        for chunk in chunks(self.store, "fault IS NULL AND book = ?", book):
            for sentence, _ in chunk:
                reference, *others = filter(None, (self._tree(sentence, parser) for parser in range(parsers)))
                graph = derive(consensus.voted(reference, others, self.grammar), self.grammar)
                yield {
                    "id": f"{book}:{sentence}",
                    "text": reference.text,
                    "penman": to_penman(replace(graph, id=None, references=())),
                    "metadata": {"book": book, "words": graph.metadata["words"]},
                }

    def _fault(self, sentence: int, parser: int, mappings: consensus.Mappings) -> str | None:
        if not (tree := self._tree(sentence, parser)):
            return filters.UNPARSED
        if parser:
            tokens = self._aligned(sentence, parser, tree)
            return None if tokens and consensus.agree(tokens, mappings) else filters.DISAGREEMENT
        try:
            return filters.fault_of_tree(universal(tree))
        except GraphError:
            return filters.UNPARSED

    def _aligned(self, sentence: int, parser: int, tree: Tree | None = None) -> Any:
        reference, tree = self._tree(sentence, 0), tree or self._tree(sentence, parser)
        return reference and tree and consensus.aligned(reference, tree, self.grammar)

    def _tree(self, sentence: int, parser: int) -> Tree | None:
        query = "SELECT conllu FROM parses WHERE sentence = ? AND parser = ?"
        trees = [
            tree for (text,) in self.store.execute(query, (sentence, parser)) for tree in trees_in(text.split("\n"))
        ]
        return trees[0] if len(trees) == 1 and isinstance(trees[0], Tree) else None


def _parser_names(books: Sequence[Book], parsers: Sequence[str] | None) -> list[str]:
    shapes = {(book.is_parsed, len(book.files)): book for book in books}
    if len(shapes) > 1:
        described = [f"{book.name} has {number * is_parsed}" for (is_parsed, number), book in shapes.items()]
        raise Graph2TextError(f"every book needs the same number of parsers' outputs, and {' where '.join(described)}")
    if books[0].is_parsed and parsers:
        raise Graph2TextError("--parser is for books of plain text; these files are parsed already")
    if books[0].is_parsed:
        names = [f"parser {number} ({path.name})" for number, path in enumerate(books[0].files, 1)]
    else:
        names = list(dict.fromkeys(parsers or DEFAULT_PARSERS))
        for name in names:
            check_parser(name)
    if len(names) < 3:
        logger.warning(
            "The paper's consensus is of three parsers, and this one has %d: %s", len(names), ", ".join(names)
        )
    return names


def _listed(mappings: consensus.Mappings) -> dict[str, list[consensus.Pair]]:
    return {name: sorted(pairs) for name, pairs in mappings._asdict().items()}


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
