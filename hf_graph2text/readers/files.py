"""Files, folders and standard input to graphs."""

import logging
import os
import re
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..errors import Graph2TextError, GraphError, excerpt
from ..graphs import Graph
from ..kinds import kind_named
from ..language.wording import node_words
from . import formats
from .input_file import Entry, InputFile, Options, opened

logger = logging.getLogger(__name__)

Name = str | os.PathLike


def read_graphs(
    paths: Name | Iterable[Name],
    format: str | None = None,
    *,
    labels: Name | Mapping[str, str] | None = None,
    subject: str | None = None,
    language: str | None = None,
    keep: Sequence[str] | str = (),
    drop: Sequence[str] | str = (),
    subject_column: str | None = None,
    text_column: str | None = None,
    kind: str | None = None,
    encoding: str = "utf-8",
    on_error: str = "stop",
    verbs: Name | None = None,
) -> Iterator[Any]:
    """Yield the `Graph`s of files, folders, or `"-"` for standard input, in order.

    Args:
        format: The format of every file. By default each file's extension tells.
        labels: Names for entities and predicates: a mapping, an RDF file, or a table of two columns.
        subject: The one thing to describe, by IRI, local name or label, with the facts that point at it.
        language: The language of the names and values to take from RDF, and of the texts from WebNLG (by default
            English), and that of CoNLL-U (by default French).
        keep: RDF predicates, or reasons for leaving out, to read although they count as bookkeeping.
        drop: RDF predicates to leave out. Both may hold `*`.
        subject_column: Reads a table as one thing a row, named in this column.
        text_column: The column, JSON key or RDF predicate that holds reference texts.
        kind: What PENMAN graphs are, where their metadata does not say.
        on_error: `"stop"` raises a `Graph2TextError`. `"skip"` yields it in the place of the graph, and goes on.
        verbs: For CoNLL-U, a table of verbs, each followed by the prepositions of its arguments.
    """
    if on_error not in ("stop", "skip"):
        raise Graph2TextError(f"on_error is 'stop' or 'skip', not {on_error!r}")
    if format is not None and format not in formats.FORMATS:
        raise Graph2TextError(f"unknown format {format!r}; {formats.listing()}")
    names = [paths] if isinstance(paths, str | os.PathLike) else list(paths)
    files = [file for name in names for file in files_of(name, format)]
    options = Options(
        kind=kind and kind_named(kind).name,
        language=(language or "en").lower(),
        tree_language=language and language.lower(),
        verbs=None if verbs is None else read_verbs(verbs, encoding),
        subject=subject,
        keep=[keep] if isinstance(keep, str) else keep,
        drop=[drop] if isinstance(drop, str) else drop,
        subject_column=subject_column,
        text_column=text_column,
    )
    if labels is not None:
        options = replace(options, labels=_labels(labels, options, encoding))

    def entries() -> Iterator[Entry]:
        found = False
        for path, in_folder in files:
            try:
                for entry in _entries(path, in_folder, format, encoding, options):
                    if isinstance(entry, GraphError) and on_error == "stop":
                        raise entry
                    found = True
                    yield entry
            except Graph2TextError as error:
                if on_error == "stop":
                    raise
                found = True
                yield GraphError(str(error))
        if not found:
            cause = f"no fact is about {excerpt(subject)}" if subject else "no graph is found"
            raise Graph2TextError(f"{', '.join(map(str, names))}: {cause}")

    return entries()


@contextmanager
def open_source(path: Path | None, encoding: str = "utf-8") -> Iterator[InputFile]:
    """A file, or standard input for None."""
    try:
        "".encode(encoding)
    except LookupError:
        raise Graph2TextError(f"unknown encoding {encoding!r}") from None
    if re.fullmatch(r"(?i)utf[-_]?8", encoding):
        encoding = "utf-8-sig"
    with ExitStack() as stack:
        try:
            stream = stack.enter_context(open(path or sys.stdin.fileno(), "rb", 65536, closefd=bool(path)))
        except OSError as error:
            raise Graph2TextError(f"{path}: {error.strerror}") from None
        yield stack.enter_context(opened(str(path or "standard input"), stream, encoding))  # type: ignore[arg-type]


def read_verbs(path: Name, encoding: str = "utf-8") -> dict[str, frozenset[str]]:
    from . import tables

    with open_source(Path(path), encoding) as source:
        return tables.verb_lexicon(source)


def files_of(name: Name, format: str | None) -> list[tuple[Path | None, bool]]:
    """Each file, and whether it was found in a folder."""
    if name == "-":
        return [(None, False)]
    path = Path(name)
    if not os.path.exists(path):
        raise Graph2TextError(f"{str(name)[:200]}: no such file or folder")
    if not path.is_dir():
        if format is None and path.is_file() and not formats.is_known(path):
            raise Graph2TextError(f"{name}: the extension is that of no format; {formats.listing()}")
        return [(path, False)]
    inside = [
        file
        for file in sorted(path.rglob("*"), key=_natural_order)
        if file.is_file() and not any(part.startswith((".", "~$", "__MACOSX")) for part in file.relative_to(path).parts)
    ]
    if unknown := [file.name for file in inside if format is None and not formats.is_known(file)]:
        logger.warning("%s: passed over %d files in no known format, such as %s", name, len(unknown), unknown[0])
    return [(file, True) for file in inside if format or formats.is_known(file)]


def _natural_order(path: Path) -> list[Any]:
    return [int(piece) if i % 2 else piece for i, piece in enumerate(re.split(r"(\d+)", path.as_posix()))]


def _entries(
    path: Path | None, in_folder: bool, format: str | None, encoding: str, options: Options
) -> Iterator[Entry]:
    with open_source(path, encoding) as source:
        name = format or formats.format_of(source, path, in_folder)
        if name is None and in_folder:
            logger.warning("%s: passed over, since it does not begin as any format does", path)
            return
        if name is None:
            raise source.error(f"it does not begin as any format does; {formats.listing()}")
        entries = formats.read(name, source, options)
        if options.labels:
            entries = (_renamed(entry, options.labels) for entry in entries)
        empty = True
        for entry in _about(entries, options.subject, source) if options.subject else entries:
            empty = False
            yield entry
        if empty and not options.subject:
            raise source.error("it holds no graph")


def _labels(labels: Name | Mapping[str, str], options: Options, encoding: str) -> dict[str, str]:
    from . import rdf, tables

    if isinstance(labels, Mapping):
        return rdf.label_index(labels)
    with open_source(Path(labels), encoding) as source:
        name = formats.format_of(source, Path(labels))
        table = name in ("csv", "tsv", None)
        names = tables.two_columns(source) if table else rdf.labels_in(source, str(name), options)
    if not names:
        raise Graph2TextError(f"{labels}: it holds no labels in the language {options.language!r}")
    return rdf.label_index(names)


def _is_plain_triples(entry: Entry) -> bool:
    """RDF readers apply the labels and the subject themselves, since they know the IRIs."""
    return isinstance(entry, Graph) and kind_named(entry.kind).holds_facts and "iri" not in entry.metadata


def _renamed(entry: Any, labels: Mapping[str, str]) -> Entry:
    if not _is_plain_triples(entry):
        return entry
    nodes = tuple(labels.get(node, node) for node in entry.nodes)
    edges = tuple(edge._replace(label=labels.get(edge.label, edge.label)) for edge in entry.edges)
    return replace(entry, nodes=nodes, edges=edges, written=entry.written or tuple(entry.triples))


def _about(entries: Iterable[Any], subject: str, source: InputFile) -> Iterator[Entry]:
    wanted = node_words(subject).casefold()
    own: list[tuple] = []
    pointing: list[tuple] = []
    for entry in entries:
        if not _is_plain_triples(entry):
            if isinstance(entry, Graph) and not kind_named(entry.kind).holds_facts:
                raise source.error(f"--subject chooses among triples, and this file holds {entry.kind} graphs")
            yield entry
            continue
        for triple, written in zip(entry.triples, entry.written or entry.triples, strict=True):
            ends = [wanted in (node_words(triple[end]).casefold(), written[end].casefold()) for end in (0, 2)]
            if any(ends):
                (own if ends[0] else pointing).append((triple, written))
    if own or pointing:
        triples, written = zip(*own, *pointing, strict=True)
        yield replace(Graph.from_triples(triples, id=subject, origin=source.name), written=written)
