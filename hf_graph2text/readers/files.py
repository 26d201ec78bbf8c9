"""Files, folders and standard input to graphs."""

import logging
import os
import re
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from itertools import repeat
from pathlib import Path
from typing import Any

from ..errors import Graph2TextError, GraphError, excerpt
from ..graphs import Graph
from ..graphs.splitting import QUALIFIER, qualifiers_of
from ..kinds import kind_named
from ..language.wording import node_words
from . import formats, lookup_tables
from .delimited import rows_of
from .facts import distinct_names
from .input_file import Entry, InputFile, Options, opened

logger = logging.getLogger(__name__)

Name = str | os.PathLike


def read_graphs(
    paths: Name | Iterable[Name],
    format: str | None = None,
    *,
    labels: Name | Sequence[Name] | Mapping[str, str] | None = None,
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
    only: Sequence[str] | str = (),
    max_facts: int | None = None,
    columns: Sequence[str] | str | None = None,
    id_column: str | None = None,
    parser: str | None = None,
) -> Iterator[Any]:
    """Yield the `Graph`s of files, folders, or `"-"` for standard input, in order.

    Args:
        format: The format of every file. By default each file's extension tells.
        labels: Names for entities and predicates: a mapping, or files of RDF, of two columns or of nodes.
        subject: The one thing to describe, by IRI, local name or label, with the facts that point at it.
        language: The language of the names and values to take from RDF, and of the texts from WebNLG (by default
            English), and that of CoNLL-U and sentences (by default French).
        keep: Predicates, columns or reasons for leaving out, to read although they are usually left out.
        only, drop: The predicates or columns to say, and not to say, by name or by a pattern with `*`.
        max_facts: Keeps this many facts of each graph, those that matter most.
        columns: Those of an edge list's subject, predicate and object, by name or number.
        subject_column: Reads a table or JSON records as one thing a row, named in this column.
        id_column: The column or key that gives each graph its id.
        text_column: The column, JSON key or RDF predicate that holds reference texts.
        kind: What PENMAN graphs are, where their metadata does not say.
        on_error: `"stop"` raises a `Graph2TextError`. `"skip"` yields it in the place of the graph, and goes on.
        verbs: For CoNLL-U, a table of verbs, each followed by the prepositions of its arguments.
        parser: For the format `"text"`: `udpipe:MODEL_FILE` or `spacy:MODEL`. By default an installed French one.

    >>> [graph.triples for graph in read_graphs("examples/wide.csv", subject_column="name", only="occupation")]
    [[('Mirela Sandquist', 'occupation', 'Test pilot')], []]
    """
    if on_error not in ("stop", "skip"):
        raise Graph2TextError(f"on_error is 'stop' or 'skip', not {on_error!r}")
    if format is not None and format not in formats.FORMATS:
        raise Graph2TextError(f"unknown format {format!r}; {formats.listing()}")
    names = [paths] if isinstance(paths, str | os.PathLike) else list(paths)
    files = [file for name in names for file in files_of(name, format)]
    options = Options.of(
        kind=kind and kind_named(kind).name,
        language=(language or "en").lower(),
        tree_language=language and language.lower(),
        verbs=None if verbs is None else read_verbs(verbs, encoding),
        subject=subject,
        keep=keep,
        only=only,
        drop=drop,
        max_facts=max_facts,
        columns=columns,
        id_column=id_column,
        parser=parser,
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

    return options.chooser.each(entries())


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
    with open_source(Path(path), encoding) as source:
        return lookup_tables.verb_lexicon(source)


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
    if unknown := [file.name for file in inside if format is None and not formats.is_known(file, True)]:
        logger.warning(
            "%s: passed over %d files, such as %s; name them, or their --format", name, len(unknown), unknown[0]
        )
    return [(file, True) for file in inside if format or formats.is_known(file, True)]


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
            entries = (_renamed(entry, options) for entry in entries)
        empty = True
        for entry in _about(entries, options.subject, source) if options.subject else entries:
            empty = False
            yield entry
        if empty and not options.subject:
            raise source.error("it holds no graph")


def _labels(labels: Any, options: Options, encoding: str) -> dict[str, str]:
    from . import excel, rdf

    if isinstance(labels, Mapping):
        return rdf.label_index(labels)
    index: dict[str, str] = {}
    for path in map(Path, [labels] if isinstance(labels, str | os.PathLike) else labels):
        with open_source(path, encoding) as source:
            name = formats.format_of(source, path)
            if name == "excel":
                names = {
                    k: v
                    for place, rows in excel.sheets(source)
                    for k, v in lookup_tables.labels_of(rows, place).items()
                }
            elif name in ("csv", "tsv", None):
                names = lookup_tables.labels_of(rows_of(source), source)
            else:
                names = rdf.labels_in(source, name, options)
        if not names:
            raise Graph2TextError(f"{path}: it holds no labels in the language {options.language!r}")
        index = rdf.label_index(names) | index
    return index


def _is_plain_triples(entry: Entry) -> bool:
    """RDF readers apply the labels and the subject themselves, since they know the IRIs."""
    return isinstance(entry, Graph) and kind_named(entry.kind).holds_facts and "iri" not in entry.metadata


def _renamed(entry: Any, options: Options) -> Entry:
    if not _is_plain_triples(entry):
        return entry
    labels, subject = options.labels, entry.nodes[0]
    if subject not in labels and re.fullmatch(r"\S*\d\S*", subject) and "unlabelled" not in options.warned:
        options.warned.add("unlabelled")
        logger.warning("%s: ids such as %s have no name in --labels", entry.origin, subject[:80])
    names = distinct_names({node: labels[node] for node in entry.nodes if node in labels})
    nodes = tuple(names.get(node, node) for node in entry.nodes)
    edges = tuple(edge._replace(label=_predicate(edge.label, labels)) for edge in entry.edges)
    return replace(entry, nodes=nodes, edges=edges, written=entry.written or tuple(entry.triples))


def _predicate(label: str, labels: Mapping[str, str]) -> str:
    qualifier = QUALIFIER.match(label)
    if qualifier and label not in labels:
        return f"as {labels.get(qualifier[1], qualifier[1])}, {label[qualifier.end() :]}"
    return labels.get(label, label)


def _about(entries: Iterable[Any], subject: str, source: InputFile) -> Iterator[Entry]:
    wanted = node_words(subject).casefold()
    own: list[tuple] = []
    pointing: list[tuple] = []
    left_out: list[Any] = []
    for entry in entries:
        if not _is_plain_triples(entry):
            if isinstance(entry, Graph) and not kind_named(entry.kind).holds_facts:
                raise source.error(f"--subject chooses among triples, and this file holds {entry.kind} graphs")
            yield entry
            continue
        facts = list(zip(entry.triples, entry.written or entry.triples, entry.lines or repeat(None), strict=False))
        qualifiers = qualifiers_of(entry)
        hanging = {qualifier for several in qualifiers.values() for qualifier in several}
        for edge, (triple, written, _) in enumerate(facts):
            ends = [wanted in (node_words(triple[end]).casefold(), written[end].casefold()) for end in (0, 2)]
            if any(ends) and edge not in hanging:
                (own if ends[0] else pointing).extend(facts[number] for number in (edge, *qualifiers.get(edge, ())))
        left_out += [item for item in entry.left_out if node_words(item[0]).casefold() == wanted]
    if own or pointing:
        triples, written, lines = zip(*own, *pointing, strict=True)
        graph = Graph.from_triples(triples, id=subject, origin=source.name)
        yield replace(graph, written=written, lines=lines if any(lines) else (), left_out=tuple(left_out))
