"""WebNLG XML of every release. The enriched one keeps a reference in `<lex><text>`, beside its templates."""

import re
from collections.abc import Iterator

from ..errors import Graph2TextError, GraphError
from ..graphs import Graph
from .input_file import Entry, InputFile, Options
from .safe_xml import GuardedParser


def read(source: InputFile, options: Options) -> Iterator[Entry]:
    parser = _Entries(source, options.language)
    try:
        for _ in parser.feed(source.stream.read):
            yield from parser.take()
    except Graph2TextError:
        yield from parser.take()
        raise


def split_triple(text: str) -> list[str]:
    """The fields of "subject | predicate | object". A bar inside a quoted literal is part of it."""
    literal = re.fullmatch(r'([^|]*)\|([^|]*)\|\s*(".*"\S*)\s*', text, re.DOTALL)
    spaced = text.split(" | ")
    fields = literal.groups() if literal else spaced if len(spaced) == 3 else text.split("|")
    return [field.strip() for field in fields]


class _Entries(GuardedParser):
    def __init__(self, source: InputFile, language: str) -> None:
        super().__init__(source)
        self.language = language
        self.ready: list[Entry] = []
        self.open: list[tuple[str, dict[str, str], list[str]]] = []
        self._begin_entry()

    def take(self) -> list[Entry]:
        ready, self.ready = self.ready, []
        return ready

    def _begin_entry(self) -> None:
        self.line = self.parser.CurrentLineNumber
        self.modified: list[str] = []
        self.originals: list[list[str]] = [[]]
        self.references: list[tuple[str, str]] = []

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        tag = tag.lower()
        if not self.open and tag not in ("benchmark", "entries", "entry"):
            raise self.refuse(f"the root element is <{tag}>, which is neither WebNLG's <benchmark> nor <rdf:RDF>")
        if tag == "entry":
            self._begin_entry()
        self.open.append((tag, attributes, []))

    def text(self, data: str) -> None:
        if self.open[-1][0] in ("mtriple", "otriple", "lex", "text"):
            self.open[-1][2].append(data)

    def end(self, tag: str) -> None:
        tag, attributes, pieces = self.open.pop()
        content = " ".join("".join(pieces).split())
        if tag == "mtriple":
            self.modified.append(content)
        elif tag == "otriple":
            self.originals[-1].append(content)
        elif tag == "originaltripleset":
            self.originals.append([])
        elif tag == "text" and self.open[-1][0] == "lex":
            self.open[-1][2].append(content)
        elif tag == "lex":
            self.references.append((attributes.get("lang") or self.language, content))
        elif tag == "entry":
            self.ready.append(self._graph(attributes))

    def _graph(self, attributes: dict[str, str]) -> Entry:
        # Bilingual releases give each text in both languages.
        chosen = [text for language, text in self.references if language == self.language]
        try:
            return Graph.from_triples(
                map(split_triple, self.modified or self.originals[0]),
                id=attributes.get("eid"),
                references=chosen or [text for _, text in self.references],
                metadata={"category": attributes["category"]} if "category" in attributes else None,
                origin=self.source.place(self.line),
            )
        except GraphError as error:
            return error
