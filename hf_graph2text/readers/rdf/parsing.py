"""rdflib's parsers, held to the file's order and spelling, with errors that name the line."""

import io
import logging
import re
import sys
import warnings
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from xml.sax import SAXParseException

import rdflib
from rdflib.exceptions import ParserError
from rdflib.plugins.parsers import ntriples
from rdflib.plugins.parsers.notation3 import BadSyntax, RDFSink
from rdflib.plugins.parsers.trig import TrigSinkParser
from rdflib.store import Store

from ...errors import GraphError, excerpt
from ...graphs.limits import MAX_NESTING
from ..input_file import BadLine, InputFile
from ..safe_xml import GuardedParser
from .terms import BASE, Literal, Statements, Term

_DEFAULT_GRAPH = rdflib.graph.DATASET_DEFAULT_GRAPH_ID
_NODE = re.compile(rf"[ \t]*(?:{ntriples.uriref}|(_:\S*[^\s.]))")
_LITERAL = re.compile(rf'[ \t]*"((?:[^"\\]++|\\.)*+)"{ntriples.litinfo}')
_LONG_STRING = 2000
_END = re.compile(r"[ \t]*\.\s*(#.*)?$")


def lines(source: InputFile, faults: list[GraphError] | None = None) -> Statements:
    """N-Triples and N-Quads by rdflib's grammar, without its parser, which is slower and gives no line numbers.

    A bad line raises, unless there is a list of `faults` to put it in.
    """
    statements = Statements()
    for number, line in enumerate(source.lines(tolerant=True), 1):
        try:
            if isinstance(line, BadLine):
                raise GraphError(line.cause)
            if line.strip() and not line.lstrip().startswith("#"):
                subject, predicate, value, *graph = _terms(line)
                statements.add(subject, predicate, value, graph[0] if graph else None, number)
        except GraphError as error:
            if faults is None:
                raise source.error(error.cause, number) from None
            faults.append(GraphError(error.cause, None, source.place(number)))
    return statements


def term_of(text: str) -> Term | None:
    """The term that this is in N-Triples, if it is one."""
    try:
        if found := _NODE.fullmatch(text):
            return _unescaped(found[1] or found[2])
        return (found := _LITERAL.fullmatch(text)) and Literal(_unescaped(found[1]), found[3] or "", found[2] or "")
    except (OverflowError, ParserError) as error:
        raise ValueError(f"{excerpt(text)} has an escape that is no character") from error


def _terms(line: str) -> list[Any]:
    terms: list[Any] = []
    position = 0
    try:
        while len(terms) < 4:
            if found := _NODE.match(line, position):
                terms.append(sys.intern(_unescaped(found[1] or found[2])))
            elif len(terms) == 2 and (found := _LITERAL.match(line, position)):
                terms.append(Literal(_unescaped(found[1]), sys.intern(found[3] or ""), sys.intern(found[2] or "")))
            else:
                break
            position = found.end()
    except (ValueError, OverflowError, ParserError):
        raise GraphError(
            f"not valid N-Triples: an escape is no character in {excerpt(line[position:].strip(), 40)}"
        ) from None
    if len(terms) < 3 or not _END.match(line, position):
        expected = ("a subject", "a predicate", "an object", 'a final "."', 'a final "."')[len(terms)]
        rest = excerpt(line[position:].strip(), 40) if line[position:].strip() else "the end of the line"
        raise GraphError(f"not valid N-Triples: {expected} is expected at {rest}")
    return terms


def _unescaped(text: str) -> str:
    if "\\" not in text:
        return text
    # Java's writers escape a character past U+FFFF as two halves.
    return ntriples.unquote(text).encode("utf-16", "surrogatepass").decode("utf-16")


def turtle(source: InputFile) -> Statements:
    """TriG is Turtle with named graphs."""
    return through_rdflib(source.text(), "trig", source)


def xml(source: InputFile) -> Statements:
    content = source.stream.read().lstrip()
    for _ in GuardedParser(source).feed(io.BytesIO(content).read):
        pass
    return through_rdflib(content, "xml", source)


def through_rdflib(content: str | bytes, syntax: str, source: InputFile) -> Statements:
    recorder = _Recorder()
    name = {"trig": "Turtle", "xml": "RDF/XML", "json-ld": "JSON-LD"}[syntax]
    try:
        with _as_written():
            if syntax == "trig":
                _TurtleParser(recorder, f"{content!s}\n").run()
            else:
                data: Any = {"source": io.BytesIO(content)} if isinstance(content, bytes) else {"data": content}
                rdflib.Graph(recorder, _DEFAULT_GRAPH).parse(format=syntax, publicID=BASE, **data)
    except BadSyntax as error:
        # The parser's own count of lines drifts.
        text = str(content).rstrip()
        line = text.count("\n", 0, error._i if error._i >= 0 else None) + 1
        raise source.error(f"not valid {name}: {error._why}", line) from None
    except RecursionError:
        raise source.error(f"blank nodes or lists are nested deeper than the limit of {MAX_NESTING}") from None
    except SAXParseException as error:
        raise source.error(f"not valid {name}: {error.getMessage()}", error.getLineNumber()) from None
    except IndexError:
        raise source.error(f"not valid {name}: it ends inside a statement", len(content.splitlines())) from None
    except Exception as error:  # Damaged input brings many kinds of exception out of rdflib.
        placed = re.match(r"(?s).*?:(\d+):\d+: (.*)", str(error)) if isinstance(error, ParserError) else None
        cause, line = (placed[2], int(placed[1])) if placed else (str(error), 0)
        raise source.error(f"not valid {name}: {' '.join(cause.split())[:200]}", line) from None
    return recorder.statements


def from_rdflib(graph: rdflib.Graph, whole: bool) -> Statements:
    """Sorted, since an rdflib graph's order follows the hash seed. Blank nodes sort by what is said of them."""

    def order(term: Any, depth: int = 2) -> str:
        if not isinstance(term, rdflib.BNode):
            return f"{term} {getattr(term, 'language', '')} {getattr(term, 'datatype', '')}"
        return str(sorted(f"{p} {order(o, depth - 1)}" for p, o in graph.predicate_objects(term))) if depth else ""

    named = isinstance(graph, rdflib.ConjunctiveGraph)
    quads = graph.quads((None, None, None, None)) if named else ((*triple, None) for triple in graph)  # type: ignore[attr-defined]
    recorder = _Recorder()
    for *triple, name in sorted(
        quads, key=lambda quad: [order(getattr(t, "identifier", t)) for t in (quad[3], *quad[:3])]
    ):
        name = getattr(name, "identifier", name)
        recorder.record(triple, rdflib.URIRef(BASE) if whole else name if isinstance(name, rdflib.URIRef) else None)
    return recorder.statements


class _Recorder(Store):
    """A store that only notes what is added, in order."""

    context_aware = graph_aware = True

    def __init__(self) -> None:
        super().__init__()
        self.statements = Statements()
        self.line: int | None = None
        self._blanks: dict[str, str] = {}

    def add(self, triple: Any, context: Any, quoted: bool = False) -> None:
        self.record(triple, getattr(context, "identifier", None))

    def add_graph(self, graph: Any) -> None: ...

    def remove_graph(self, graph: Any) -> None: ...

    def record(self, triple: Any, graph: Any) -> None:
        subject, predicate, value = map(self._term, triple)
        if isinstance(subject, Literal) or isinstance(predicate, Literal):
            raise ValueError(f"a literal stands as a subject or predicate in {excerpt(' '.join(triple))}")
        name = None if graph is None or graph == _DEFAULT_GRAPH else str(self._term(graph))
        self.statements.add(subject, predicate, value, name, self.line)

    def _term(self, term: Any) -> Term:
        if isinstance(term, rdflib.Literal):
            return Literal(str(term), sys.intern(str(term.datatype or "")), term.language or "")
        if isinstance(term, rdflib.BNode):
            return self._blanks.setdefault(str(term), f"_:b{len(self._blanks) + 1}")
        return sys.intern(str(term))


class _TurtleParser(TrigSinkParser):
    """rdflib's, but it tells the recorder each object's line, and reads a long string in linear time."""

    def __init__(self, recorder: _Recorder, text: str) -> None:
        dataset = rdflib.ConjunctiveGraph(recorder, _DEFAULT_GRAPH)
        super().__init__(RDFSink(dataset), baseURI=BASE, turtle=True)
        self._recorder, self._text, self._places = recorder, text, dict[int, int]()
        self._line_ends = [end.start() for end in re.finditer("\n", text)]

    def run(self) -> None:
        self.loadBuf(self._text)

    def object(self, argstr: str, i: int, res: Any) -> int:
        if (end := super().object(argstr, i, res)) >= 0 and res:
            self._places[id(res[-1])] = end - 1
        return end

    def makeStatement(self, quadruple: Any) -> None:
        place = self._places.get(id(quadruple[3]))
        self._recorder.line = None if place is None else bisect_left(self._line_ends, place) + 1
        super().makeStatement(quadruple)

    def strconst(self, argstr: str, i: int, delim: str) -> tuple[int, str]:
        mark = delim[0]
        inner = rf"|{mark}(?!{mark}{mark}(?!{mark}))" if len(delim) > 1 else ""
        body = re.compile(rf"(?:[^{mark}\\]++|\\.{inner})*+", re.DOTALL).match(argstr, i)
        if not body or len(body[0]) < _LONG_STRING:
            return super().strconst(argstr, i, delim)
        if not argstr.startswith(delim, body.end()) or (len(delim) == 1 and "\n" in body[0]):
            self.BadSyntax(argstr, i, "unterminated string literal")
        return body.end() + len(delim), _unescaped(body[0])


@contextmanager
def _as_written() -> Iterator[None]:
    """rdflib rewrites literals, and logs a traceback for a date that Python has no value for."""
    logger = logging.getLogger("rdflib.term")
    before = rdflib.NORMALIZE_LITERALS, logger.disabled
    rdflib.NORMALIZE_LITERALS, logger.disabled = False, True
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            yield
    finally:
        rdflib.NORMALIZE_LITERALS, logger.disabled = before
