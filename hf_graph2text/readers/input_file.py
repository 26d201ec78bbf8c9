"""A file or standard input, perhaps gzipped, and the options that every reader is given."""

import gzip
import io
import re
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from ..errors import Graph2TextError, GraphError, excerpt
from ..graphs import Graph
from ..graphs.limits import MAX_LINE_LENGTH
from .choosing import Chooser, matches, patterns_of

_BEGINNING = 65536
_NO_TEXT = re.compile("[\0\udc00-\udcff]")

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
    chooser: Chooser = field(default_factory=Chooser)
    columns: Sequence[str] = ()
    subject_column: str | None = None
    text_column: str | None = None
    id_column: str | None = None
    parser: str | None = None
    #: The warnings that were given, so that each comes once however many files there are.
    warned: set[str] = field(default_factory=set)

    @classmethod
    def of(
        cls, only: Any = (), drop: Any = (), max_facts: Any = None, keep: Any = (), columns: Any = None, **rest: Any
    ) -> "Options":
        """From the forms in which users give them."""
        names = [str(name).strip() for name in (columns.split(",") if isinstance(columns, str) else columns or ())]
        if columns and not len(names) == len(set(filter(None, names))) == 3:
            raise Graph2TextError(f"--columns is three columns, as in source,type,target; not {excerpt(columns)}")
        if columns and rest.get("subject_column"):
            raise Graph2TextError("--columns reads a fact a row, and --subject-column a thing a row; give one of them")
        return cls(keep=patterns_of(keep), chooser=Chooser(only, drop, max_facts), columns=names, **rest)

    def keeps(self, reason: str, *names: str) -> bool:
        """Whether what is usually left out for this reason is wanted, by the reason or by a name of its predicate."""
        reasons = {re.sub(r"[-_]", " ", pattern.lower()) for pattern in self.keep}
        return bool({"all", reason} & reasons) or any(matches(p, name) for p in self.keep for name in names)


class BadLine(str):
    """What can be read of a line, and the `cause` for which it cannot be used."""

    cause = ""


@dataclass
class Place:
    """Where graphs come from, for messages."""

    name: str
    unit: str = "line"

    def place(self, line: int | None) -> str:
        return f"{self.name}, {self.unit} {line}" if line else self.name

    def error(self, cause: str, line: int | None = None) -> Graph2TextError:
        """A fault that ends the reading of this file."""
        return Graph2TextError(f"{self.place(line)}: {cause}")


class InputFile(Place):
    def __init__(self, name: str, stream: io.BufferedReader, encoding: str = "utf-8-sig") -> None:
        super().__init__(name)
        self.stream, self.encoding = stream, encoding

    def beginning(self) -> str:
        """What can be seen without reading. It may end inside a character; the real reading is strict."""
        head = self.stream.peek(_BEGINNING)[:_BEGINNING].decode(self.encoding, errors="replace")
        if "\0" in head.partition("\n")[0]:
            raise self._undecodable("a NUL byte", 1)
        return head.replace("\r\n", "\n").replace("\r", "\n")

    def lines(self, tolerant: bool = False) -> Iterator[str]:
        """The decoded lines, each ending in a line feed. One that is no text raises, unless `tolerant`."""
        text = io.TextIOWrapper(self.stream, encoding=self.encoding, errors="surrogateescape")
        number = 0
        try:
            while line := text.readline(MAX_LINE_LENGTH + 1):
                number += 1
                cause, rest = None, line
                if len(line) > MAX_LINE_LENGTH:
                    cause, line = f"the line is longer than the limit of {MAX_LINE_LENGTH:,} characters", "?\n"
                    while tolerant and rest and not rest.endswith("\n"):
                        rest = text.readline(MAX_LINE_LENGTH)
                elif odd := _NO_TEXT.search(line):
                    cause = self._not_text(f"the byte 0x{ord(odd[0]) & 0xFF:02x}" if ord(odd[0]) else "a NUL byte")
                if cause and (not tolerant or (number == 1 and line.count("\0") > len(line) // 4)):
                    raise self.error(cause, number)
                if cause:
                    line = BadLine(_NO_TEXT.sub("\ufffd", line))
                    line.cause = cause
                # Joining files that each begin with a byte-order mark leaves marks inside.
                yield line if cause else line.removeprefix("\ufeff")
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
        return self.error(self._not_text(found), line)

    def _not_text(self, found: str) -> str:
        name = self.encoding.removesuffix("-sig").upper()
        remedy = "save it as UTF-8, or name its encoding, as in --encoding cp1252 or --encoding utf-16"
        return f"not {name} text ({found}); {remedy}"


@contextmanager
def opened(name: str, stream: io.BufferedReader, encoding: str) -> Iterator[InputFile]:
    """The stream, unzipped if need be. Failures of reading become messages that name it."""
    try:
        zipped = stream.peek(2).startswith(b"\x1f\x8b")
        unzipped: Any = io.BufferedReader(gzip.GzipFile(fileobj=stream), _BEGINNING) if zipped else stream
        yield InputFile(name, unzipped, encoding)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise Graph2TextError(f"{name}: the gzip data is damaged or cut short ({error})") from None
