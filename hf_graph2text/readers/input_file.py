"""A file or standard input, perhaps gzipped, and the options that every reader is given."""

import gzip
import io
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from ..errors import Graph2TextError, GraphError
from ..graphs import Graph
from ..graphs.limits import MAX_LINE_LENGTH

_BEGINNING = 65536

#: What a reader yields. An error stands in the place of a graph that is faulty by itself.
Entry = Graph | GraphError


@dataclass(frozen=True)
class Options:
    """`read_graphs` describes these."""

    kind: str | None = None
    language: str = "en"
    tree_language: str | None = None
    verbs: Mapping[str, frozenset[str]] | None = None
    labels: Mapping[str, str] = field(default_factory=dict)
    subject: str | None = None
    keep: Sequence[str] = ()
    drop: Sequence[str] = ()
    subject_column: str | None = None
    text_column: str | None = None
    #: The warnings that were given, so that each comes once however many files there are.
    warned: set[str] = field(default_factory=set)


@dataclass
class InputFile:
    name: str
    stream: io.BufferedReader
    encoding: str = "utf-8-sig"

    def place(self, line: int | None) -> str:
        return f"{self.name}, line {line}" if line else self.name

    def error(self, cause: str, line: int | None = None) -> Graph2TextError:
        """A fault that ends the reading of this file."""
        return Graph2TextError(f"{self.place(line)}: {cause}")

    def beginning(self) -> str:
        """What can be seen without reading. It may end inside a character; the real reading is strict."""
        head = self.stream.peek(_BEGINNING)[:_BEGINNING].decode(self.encoding, errors="replace")
        if "\0" in head:
            raise self._undecodable("a NUL byte", 1)
        return head.replace("\r\n", "\n").replace("\r", "\n")

    def lines(self) -> Iterator[str]:
        """The decoded lines. Whatever ended them in the file, they end in a line feed."""
        text = io.TextIOWrapper(self.stream, encoding=self.encoding)
        number = 0
        try:
            while line := text.readline(MAX_LINE_LENGTH + 1):
                number += 1
                if len(line) > MAX_LINE_LENGTH:
                    raise self.error(f"the line is longer than the limit of {MAX_LINE_LENGTH:,} characters", number)
                if "\0" in line:
                    raise self._undecodable("a NUL byte", number)
                # Joining files that each begin with a byte-order mark leaves marks inside.
                yield line.removeprefix("\ufeff")
        except UnicodeError as error:
            raise self._decoding_error(error, number) from None
        finally:
            if not self.stream.closed:
                text.detach()

    def text(self) -> str:
        """The whole file, for formats whose lines mean nothing."""
        try:
            text = self.stream.read().decode(self.encoding)
        except UnicodeError as error:
            raise self._decoding_error(error, 0) from None
        if "\0" in text:
            raise self._undecodable("a NUL byte", text.count("\n", 0, text.index("\0")) + 1)
        return text.replace("\r\n", "\n").replace("\r", "\n")

    def _decoding_error(self, error: UnicodeError, lines_read: int) -> Graph2TextError:
        if not isinstance(error, UnicodeDecodeError):
            return self._undecodable(str(error), None)
        line = lines_read + error.object.count(b"\n", 0, error.start) + 1
        return self._undecodable(f"the byte 0x{error.object[error.start]:02x}", line)

    def _undecodable(self, found: str, line: int | None) -> Graph2TextError:
        name = self.encoding.removesuffix("-sig").upper()
        remedy = "save it as UTF-8, or name its encoding, as in --encoding cp1252 or --encoding utf-16"
        return self.error(f"not {name} text ({found}); {remedy}", line)


@contextmanager
def opened(name: str, stream: io.BufferedReader, encoding: str) -> Iterator[InputFile]:
    """The stream, unzipped if need be. Failures of reading become messages that name it."""
    try:
        zipped = stream.peek(2).startswith(b"\x1f\x8b")
        unzipped: Any = io.BufferedReader(gzip.GzipFile(fileobj=stream), _BEGINNING) if zipped else stream
        yield InputFile(name, unzipped, encoding)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise Graph2TextError(f"{name}: the gzip data is damaged or cut short ({error})") from None
