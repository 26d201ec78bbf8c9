"""PENMAN. Graphs are cut apart and checked here, since penman stops silently at junk and merges repeated variables."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import unquote

import penman
from penman.models.amr import model as amr_model

from ..errors import Graph2TextError, GraphError, excerpt
from ..graphs import Edge, Graph
from ..graphs.limits import MAX_LABEL_LENGTH, MAX_NESTING, MAX_NODES
from ..graphs.notation import JOINING_ROLE, UNMARKED_KIND, is_inverse
from ..kinds import kind_named
from .input_file import BadLine, Entry, InputFile, Options

_STRING = r'"(?:[^"\\]++|\\.)*+"'
_MARKS = re.compile(rf'{_STRING}|["()]|(?<!\S)#.*')
_ALIGNED = re.compile(r"(.*?)~(?:[A-Za-z]\.?)?(\d+(?:,\d+)*)", re.DOTALL)
_TAKES_A_NUMBER = re.compile("quant|value|li|year2?|month|day|century|decade|quarter")
_FIELD = re.compile(r"(?:^|\s)::(?=[^\s:])")


@dataclass
class _Block:
    """The text of one graph."""

    line: int
    metadata: dict[str, str]
    references: list[str]
    lines: list[str] = field(default_factory=list)
    depth: int = 0
    fault: tuple[str, int] | None = None

    def refuse(self, cause: str, line: int) -> None:
        self.fault = self.fault or (cause, line)


def read(source: InputFile, options: Options) -> Iterator[Entry]:
    return graphs_in(source.lines(tolerant=True), options, source.place)


def graphs_in(
    lines: Iterable[str], options: Options, place: Callable[[int], str] = "line {}".format
) -> Iterator[Entry]:
    for block in _blocks(lines, place):
        graph_id = block.metadata.get("id") or None
        if block.depth > 0:
            block.refuse('a closing ")" is missing', block.line)
        if not block.fault:
            try:
                yield _graph(block, options, place(block.line))
                continue
            except penman.DecodeError as error:
                block.refuse(f"not valid PENMAN: {error.message}", block.line + (error.lineno or 1) - 1)
            except Graph2TextError as error:
                block.refuse(getattr(error, "cause", str(error)), block.line)
        assert block.fault
        yield GraphError(block.fault[0], graph_id, place(block.fault[1]))


def one_graph(text: str, options: Options) -> Graph:
    entries = list(graphs_in(text.splitlines(), options))
    if len(entries) != 1:
        raise GraphError(f"the PENMAN text holds {len(entries)} graphs, and one is expected")
    if isinstance(entries[0], GraphError):
        raise entries[0]
    return entries[0]


def from_object(item: penman.Graph | penman.Tree) -> Graph:
    try:
        text = penman.format(item) if isinstance(item, penman.Tree) else penman.encode(item, model=amr_model)
    except RecursionError:
        raise GraphError(f"the graph is nested deeper than the limit of {MAX_NESTING}") from None
    except penman.PenmanError as error:
        raise GraphError(f"the penman graph cannot be laid out: {error}") from None
    return one_graph(text, Options())


def _blocks(lines: Iterable[str], place: Callable[[int], str]) -> Iterator[_Block]:
    block: _Block | None = None
    metadata: dict[str, str] = {}
    references: list[str] = []
    after_gap = after_role = False
    described = 0
    unreadable: tuple[str, int] | None = None
    for number, line in enumerate(lines, 1):
        fault = (line.cause, number) if isinstance(line, BadLine) else None
        if re.match(r"# sentence level graph:", line):
            raise Graph2TextError(f"{place(number)}: this is UMR, which is not read; give its sentence graphs as AMR")
        line = line.removeprefix("\ufeff").rstrip()
        content = line.lstrip()
        describes = bool(re.match(r"#+\s*::", content))
        begins = describes or (content.startswith("(") and not after_role)
        if block and (begins or (after_gap and content and block.depth <= 0)):
            yield block
            block = None
        if describes:
            keys = set(re.findall(r"::(id|snt|tok)\b", content)[:1])
            # An entry may have several sentences, but not with a gap between them, nor before its id.
            is_next = after_gap and (keys & metadata.keys() or ("id" in keys and "snt" in metadata))
            if is_next or "id" in keys & metadata.keys():
                yield _Block(number, metadata, [], fault=unreadable or ("no graph follows the metadata", described))
                metadata, references, unreadable = {}, [], None
            described = number
            _read_metadata(content, metadata, references)
        unreadable = unreadable or fault
        after_gap = not content or (after_gap and content.startswith("#"))
        if not content or content.startswith("#"):
            if block:
                block.lines.append("")
            continue
        while line:
            if block is None:
                block, metadata, references = _Block(number, metadata, references), {}, []
            block.fault, unreadable = block.fault or unreadable, None
            line = _take(block, line, number)
            if line:
                yield block
                block = None
        after_role = bool(block and block.depth > 0 and re.search(r":[^\s()\"]*$", block.lines[-1][-200:].rstrip()))
    if block:
        yield block
    if metadata.keys() & {"id", "snt"}:
        yield _Block(number, metadata, [], fault=("no graph follows the metadata", described))


def _take(block: _Block, line: str, number: int) -> str:
    """Add the line to the graph. Returns its rest, if another graph begins there."""
    closed_at = 0 if block.depth == 0 else None
    end, rest = len(line), ""
    opened = bool(block.lines)
    for mark in _MARKS.finditer(line):
        if mark[0].startswith("#"):
            end = mark.start()
        elif len(mark[0]) > 2 * MAX_LABEL_LENGTH:
            block.refuse(f"a string has {len(mark[0]) - 2:,} characters; the limit is {MAX_LABEL_LENGTH:,}", number)
        elif mark[0] == '"':
            block.refuse("unterminated string", number)
            break
        elif mark[0] == "(":
            if closed_at is not None and line[closed_at : mark.start()].strip():
                break
            if closed_at is not None and opened:
                end, rest = mark.start(), line[mark.start() :]
                break
            block.depth, closed_at, opened = block.depth + 1, None, True
            if block.depth > MAX_NESTING:
                block.refuse(f"the graph is nested deeper than the limit of {MAX_NESTING}", number)
        elif mark[0] == ")" and block.depth > 0:
            block.depth -= 1
            closed_at = mark.end() if block.depth == 0 else None
    if closed_at is not None and (junk := line[closed_at:end].strip()):
        cause = 'there is a ")" too many' if opened else 'a graph begins with "("'
        block.refuse(f"{excerpt(junk, 40)} stands outside any graph; {cause}", number)
    block.lines.append(line[:end])
    return rest


def _read_metadata(comment: str, metadata: dict[str, str], references: list[str]) -> None:
    content = comment.lstrip("#").strip()
    # A sentence runs to the end of its line, whatever it holds.
    sentence = re.search(r"(?:^|\s)::(snt|tok)(?:\s+|$)", content)
    pairs = [item.split(None, 1) for item in _FIELD.split(content[: sentence.start()] if sentence else content)[1:]]
    metadata |= {key: "".join(value).strip() for key, *value in pairs}
    if sentence:
        metadata[sentence[1]] = content[sentence.end() :]
        references += [metadata["snt"]] if sentence[1] == "snt" and metadata["snt"] else []


def _unaligned(token: str) -> tuple[str, list[int]]:
    marked = _ALIGNED.fullmatch(token) if "~" in token else None
    return (marked[1], [int(word[:9]) for word in marked[2].split(",")]) if marked else (token, [])


def _unquoted(token: str) -> str:
    if not token.startswith('"'):
        return token
    return re.sub(r'\\(["\\n])', lambda escape: escape[1].replace("n", "\n"), token[1:-1])


def _jamr_alignments(comment: str, edges: list[Edge]) -> list[list[Any]]:
    """In "4-6|0.1+0.1.0", tokens 4 and 5 say the top's second child and its first. Re-entrancies have no address."""
    if "|" not in comment:
        return []
    addresses, children = {0: "0"}, Counter[int]()
    for source, _, target in edges:
        parent, child = (source, target) if source in addresses else (target, source)
        if parent in addresses and child not in addresses:
            addresses[child] = f"{addresses[parent]}.{children[parent]}"
            children[parent] += 1
    nodes = {address: node for node, address in addresses.items()}
    return [
        [nodes[address], list(range(int(start), int(end)))]
        for start, end, group in re.findall(r"\b(\d{1,3})-(\d{1,3})\|([\d.+]+)", comment)
        for address in group.split("+")
        if address in nodes
    ]


def _graph(block: _Block, options: Options, origin: str) -> Graph:
    text = "\n".join(block.lines)
    if len(text) > MAX_NODES and re.sub(_STRING, "", text).count("(") > MAX_NODES:
        raise GraphError(f"the graph has more nodes than the limit of {MAX_NODES:,}")
    kind = kind_named(block.metadata.get("kind") or options.kind or UNMARKED_KIND)
    top = penman.parse(text).node
    concepts: dict[str, str] = {}
    for variable, branches in penman.Tree(top).nodes():
        concept = next((target for role, target in branches if role == "/"), None)
        if variable in concepts and concept:
            lines = [found.start() for found in re.finditer(rf"\(\s*{re.escape(variable)}\s*/", text)]
            cause = f"the variable {variable} is declared twice, as {concepts[variable]} and as {concept}"
            block.refuse(cause, block.line + text.count("\n", 0, lines[:2][-1] if lines else 0))
            raise GraphError(cause)
        if concept:
            concepts[variable] = concept

    nodes: list[str] = []
    variables: list[str | None] = []
    index: dict[str, int] = {}
    edges: list[Edge] = []
    alignments: dict[str, list[list[Any]]] = {"node_alignments": [], "edge_alignments": []}

    def node(token: str, is_constant: bool = False) -> int:
        name, words = _unaligned(token)
        is_variable = name in concepts and not is_constant
        number = index.setdefault(name, len(nodes)) if is_variable else len(nodes)
        if number == len(nodes):
            label, concept_words = _unaligned(concepts[name]) if is_variable else (name, [])
            words = concept_words + words
            nodes.append(_unquoted(label))
            variables.append(name if is_variable else None)
        alignments["node_alignments"] += [[number, words]] if words else []
        return number

    def walk(variable: str | None, branches: list[tuple[str, Any]]) -> None:
        if variable not in concepts:
            raise GraphError(f"the variable {variable} has no concept" if variable else "the graph or a node is empty")
        for role, target in branches:
            if role == "/":
                continue
            label, words = _unaligned(role[1:])
            if target is None or not label:
                raise GraphError(f"the role {role} of {variable} has no {'value' if label else 'name'}")
            if label != JOINING_ROLE:
                is_number = isinstance(target, str) and target.isdigit() and target in concepts
                if is_number and not _TAKES_A_NUMBER.fullmatch(label) and not label.startswith("ARG"):
                    raise GraphError(f"the number {target} of {role} is also a variable; give the variables letters")
                is_constant = is_number and not label.startswith("ARG")
                ends = [node(variable), node(str(target[0]) if isinstance(target, tuple) else target, is_constant)]
                while is_inverse(label):
                    label, ends = label.removesuffix("-of"), ends[::-1]
                alignments["edge_alignments"] += [[len(edges), words]] if words else []
                edges.append(Edge(ends[0], unquote(label), ends[1]))
            if isinstance(target, tuple):
                walk(*target)
        if all(role != f":{JOINING_ROLE}" for role, _ in branches):
            node(variable)

    walk(*top)
    if not alignments["node_alignments"]:
        alignments["node_alignments"] = _jamr_alignments(block.metadata.get("alignments", ""), edges)
    own = {key: value for key, value in block.metadata.items() if key not in ("id", "kind")}
    metadata = own | {"variables": variables} | {key: value for key, value in alignments.items() if value}
    references = tuple(block.references or filter(None, [block.metadata.get("tok")]))
    graph_id = block.metadata.get("id") or None
    graph = Graph(tuple(nodes), tuple(edges), kind.name, graph_id, references, metadata=metadata, origin=origin)
    return kind.from_notation(graph)
