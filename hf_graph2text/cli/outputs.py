"""The files that a command writes: never over an input, never by two runs at once, and resumed only if its own."""

import argparse
import hashlib
import json
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, TextIO

from ..errors import Graph2TextError, GraphError
from ..locking import exclusively
from ..readers.input_file import Entry

_INPUT_OPTIONS = ("files", "labels", "hypotheses", "templates", "verbs", "model")


def check_outputs(arguments: argparse.Namespace, *names: str | None) -> None:
    """Before any work, so that none is lost and no input is overwritten."""
    given = (getattr(arguments, option, None) or [] for option in _INPUT_OPTIONS)
    others = [name for value in given for name in (value if isinstance(value, list) else [value])]
    for name in filter(None, names):
        output = Path(name).resolve()
        if any(_is_within(output, other) for other in others):
            raise Graph2TextError(f"{name}: the output is one of the inputs, or in an input folder, or another output")
        if output.is_dir() or not output.parent.is_dir():
            raise Graph2TextError(f"{name}: the output must be a file in a folder that exists")
        others.append(name)


def _is_within(output: Path, other: str) -> bool:
    """Also through a link, or as the file that standard input is redirected from."""
    with suppress(OSError, ValueError):
        status = os.fstat(sys.stdin.fileno()) if other == "-" else os.stat(other)
        if output.is_file() and os.path.samestat(output.stat(), status):
            return True
    return other != "-" and output.is_relative_to(Path(other).resolve())


class Output:
    """A file of texts. While it is unfinished, a hidden journal beside it ties each text to its graph."""

    def __init__(self, name: str, lines_each: int, as_json: bool) -> None:
        self.path, self._lines_each, self._as_json = Path(name), lines_each, as_json
        self._journal = self.path.with_name(f".{self.path.name}.journal")
        self._kept: list[bytes] = []
        self._files: tuple[TextIO, TextIO | None] | None = None
        self._stack = ExitStack()

    @contextmanager
    def claimed(self) -> Iterator[None]:
        with self._stack:
            if self._is_a_file:
                self._stack.enter_context(exclusively(self.path, self._journal.with_suffix(".lock")))
            yield

    def finished(self) -> list[bytes]:
        """The lines of each graph that the file has whole. They are kept, and new ones follow."""
        lines = self.path.read_bytes().split(b"\n")[:-1] if self.path.exists() else []
        for number, line in enumerate(lines, 1):
            if line.startswith(b'{"id": ') != self._as_json:
                raise Graph2TextError(
                    f"{self.path}, line {number}: it was written {'without' if self._as_json else 'with'} --json"
                )
        starts = range(0, len(lines) - self._lines_each + 1, self._lines_each)
        self._kept = [b"".join(line + b"\n" for line in lines[start : start + self._lines_each]) for start in starts]
        return self._kept

    def matching(self, entries: Iterator[Entry]) -> Iterator[Entry]:
        """The entries, of which the first are checked against the texts that are kept."""
        marks = self._journal.read_text().split() if self._kept and self._journal.exists() else []
        count, unlike = 0, 0
        for count, (text, entry) in enumerate(zip(self._kept, entries, strict=False), 1):
            is_marked = count <= len(marks)
            if not (marks[count - 1] == _mark(entry, text) if is_marked else self._may_be(entry, text)):
                unlike += 1
                # Without its journal, a text that names nothing of its graph may just be a bad one.
                if is_marked or self._as_json or 2 * unlike > min(len(self._kept), count + 4):
                    line = (count - 1) * self._lines_each + 1
                    raise Graph2TextError(f"{self.path}, line {line}: it is not the text of this input's graph {count}")
            yield entry
        if count < len(self._kept):
            raise Graph2TextError(f"{self.path}: it has texts for {len(self._kept)} graphs, and the input has {count}")
        yield from entries

    def write(self, entry: Entry, text: str) -> None:
        # Opened only now, so that a mistaken command leaves an earlier result as it was.
        file, journal = self._files = self._files or self._opened()
        for stream, content in ((journal, _mark(entry, text.encode()) + "\n"), (file, text)):
            if stream:
                stream.write(content)
                stream.flush()

    def finish(self) -> None:
        self._stack.callback(self._journal.unlink, missing_ok=True)

    @property
    def _is_a_file(self) -> bool:
        return self.path.is_file() or not self.path.exists()

    def _opened(self) -> tuple[TextIO, TextIO | None]:
        file = self._stack.enter_context(self.path.open("a" if self._kept else "w", encoding="utf-8", newline=""))
        if self._kept:
            file.truncate(sum(map(len, self._kept)))
        marks = self._journal.read_text().split()[: len(self._kept)] if self._journal.exists() else []
        if not self._is_a_file or len(marks) < len(self._kept):
            return file, None
        self._journal.write_text("".join(f"{mark}\n" for mark in marks))
        return file, self._stack.enter_context(self._journal.open("a", encoding="utf-8"))

    def _may_be(self, entry: Entry, text: bytes) -> bool:
        if isinstance(entry, GraphError) or not entry.edges:
            return self._as_json or not text.strip()
        if not self._as_json:
            return _shares_a_word(entry.nodes, text)
        with suppress(ValueError, KeyError, TypeError):
            row = json.loads(text)
            facts = {tuple(triple) for segment in row["segments"] for triple in segment["triples"]}
            is_triples = entry.kind == "triples"
            return row["id"] == entry.id and (not is_triples or facts <= {*entry.written, *entry.triples})
        return False


def _mark(entry: Entry, text: bytes) -> str:
    content: Any = None if isinstance(entry, GraphError) else (entry.nodes, entry.edges)
    return hashlib.sha256(repr(content).encode() + text).hexdigest()[:12]


def _shares_a_word(labels: Sequence[str], text: bytes) -> bool:
    from ..language.stemming import stems

    said = text.decode(errors="replace")
    return any(label in said for label in labels if len(label) > 2) or bool(
        stems(" ".join(labels).replace("_", " ")) & stems(said)
    )
