"""An expat parser that reads nothing but its file, and refuses what is past the limits."""

import re
from collections.abc import Callable, Iterator
from xml.parsers import expat

from ..errors import Graph2TextError
from ..graphs.limits import MAX_LABEL_LENGTH, MAX_LINE_LENGTH, MAX_NESTING
from .input_file import InputFile

_CHUNK = 65536


class GuardedParser:
    """Subclasses override `start`, `end` and `text`, and iterate over `feed`."""

    def __init__(self, source: InputFile) -> None:
        self.source = source
        self.parser = expat.ParserCreate()
        self.parser.buffer_text = True
        self.parser.StartElementHandler = self._start
        self.parser.EndElementHandler = self._end
        self.parser.CharacterDataHandler = self._text
        self.parser.EntityDeclHandler = self._declare
        self.parser.EndDoctypeDeclHandler = self._check_entities
        self.parser.SkippedEntityHandler = self._skipped
        self._depth = self._text_length = self._produced = self._fed = 0
        self._entities: dict[str, str] = {}

    def start(self, tag: str, attributes: dict[str, str]) -> None: ...

    def end(self, tag: str) -> None: ...

    def text(self, data: str) -> None: ...

    def feed(self, read: Callable[[int], bytes]) -> Iterator[None]:
        """Parse chunk by chunk, pausing after each."""
        recent = b""
        try:
            while chunk := read(_CHUNK):
                # A blank line above the XML declaration is an error to expat, and means nothing.
                if not self._fed and chunk.lstrip().startswith(b"<?xml"):
                    chunk = chunk.lstrip()
                self._fed += len(chunk)
                recent = recent[-200:] + chunk
                self.parser.Parse(chunk, False)
                yield
            self.parser.Parse(b"", True)
        except expat.ExpatError as error:
            position = max(0, self.parser.ErrorByteIndex - self._fed + len(recent))
            near, byte = recent[max(0, position - 40) : position + 1], recent[position : position + 1]
            hint = "; write a bare & as &amp;" if re.search(rb"&[^;<]*.?$", near) else ""
            hint = "; its bytes are not in the encoding that it declares, or UTF-8" if byte >= b"\x80" else hint
            cause = expat.ErrorString(error.code).removeprefix("not well-formed ").strip("()")
            raise self.source.error(f"not well-formed XML: {cause}{hint}", error.lineno) from None
        except Graph2TextError:
            raise
        except (LookupError, ValueError) as error:
            raise self.source.error(f"the XML declares an encoding that cannot be read ({error})", 1) from None
        yield

    def refuse(self, cause: str) -> Exception:
        return self.source.error(cause, self.parser.CurrentLineNumber)

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        self._depth += 1
        self._text_length = 0
        if self._depth > MAX_NESTING:
            raise self.refuse(f"elements are nested deeper than the limit of {MAX_NESTING}")
        if self._entities:
            self._count_expansion(len(tag) + sum(map(len, attributes.values())))
        self.start(tag, attributes)

    def _end(self, tag: str) -> None:
        self._depth -= 1
        self._text_length = 0
        self.end(tag)

    def _text(self, data: str) -> None:
        self._text_length += len(data)
        if self._text_length > MAX_LINE_LENGTH:
            raise self.refuse(f"an element's text is longer than the limit of {MAX_LINE_LENGTH:,} characters")
        if self._entities:
            self._count_expansion(len(data))
        self.text(data)

    def _count_expansion(self, characters: int) -> None:
        self._produced += characters
        if self._produced > 10 * self._fed + 5 * MAX_LABEL_LENGTH:
            raise self.refuse("XML entity expansion makes the file longer than the limit of ten times its size")

    def _declare(self, name: str, is_parameter: bool, value: str | None, *external: str | None) -> None:
        if value is None or is_parameter:
            raise self.refuse(f"the XML entity {name} is external or a parameter, and no other file is read")
        self._entities.setdefault(name, value)

    def _skipped(self, name: str, is_parameter: bool) -> None:
        raise self.refuse(f"the XML entity {name} is not declared in this file, and no other file is read")

    def _check_entities(self) -> None:
        sizes: dict[str, int] = {}

        def size(name: str, depth: int) -> int:
            if name not in sizes:
                value = self._entities.get(name, "")
                inner = re.findall(r"&([^;&]+);", value) if depth < MAX_NESTING else None
                sizes[name] = len(value) + sum(size(other, depth + 1) for other in inner or ())
                if inner is None or sizes[name] > MAX_LABEL_LENGTH:
                    raise self.refuse(
                        f"the XML entity {name} expands past the limit of {MAX_LABEL_LENGTH:,} characters"
                    )
            return sizes[name]

        for name in self._entities:
            size(name, 0)
