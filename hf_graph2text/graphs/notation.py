"""Write a graph of any kind in PENMAN notation, so that it reads back as the same graph."""

import heapq
import re
from typing import Any
from urllib.parse import quote

import penman

from .graph import Graph
from .limits import MAX_NESTING

#: PENMAN has one top, so the parts of a disconnected graph hang from a node of their own by this role.
JOINING_ROLE = "separate-part"
#: What PENMAN holds unless a comment says otherwise.
UNMARKED_KIND = "amr"


def is_inverse(role: str) -> bool:
    """
    >>> [is_inverse(role) for role in ("ARG0-of", "consist-of", "consist-of-of", "prep-instead-of", "prep-with-of")]
    [True, False, True, False, True]
    """
    whole = r"consist-of|prep-(on-behalf|out|instead|in-front|on-top|because|in-spite|in-place|in-case|outside)-of"
    return role.endswith("-of") and not re.fullmatch(whole, role)


def to_penman(graph: Graph) -> str:
    touching: list[list[int]] = [[] for _ in graph.nodes]
    for number, (source, _, target) in enumerate(graph.edges):
        touching[source].append(number)
        touching[target].append(number)
    variables = _variables(graph, touching)
    trees: dict[int, tuple[str, list[tuple[str, Any]]]] = {}
    depths: dict[int, int] = {}
    written: set[int] = set()
    waiting: list[int] = []

    def place(node: int, depth: int) -> Any:
        if depth >= MAX_NESTING:
            raise graph.error(f"as PENMAN it is nested deeper than the limit of {MAX_NESTING}")
        depths[node] = depth
        if (variable := variables[node]) is None:
            return _token(graph.nodes[node], r"[-+]|-?\d[\d.]*|imperative|interrogative|expressive")
        trees[node] = (variable, [("/", _token(graph.nodes[node], r'[^\s"()/:~#]+'))])
        for name, value in graph.features[node].items() if graph.features else ():
            trees[node][1].append((f":{name}", _token(value, r"(?!n\d+$)[\w-]+")))
        for edge in touching[node]:
            heapq.heappush(waiting, edge)
        return trees[node]

    # Taking the earliest edge that touches the tree keeps the layout of a graph that was read from PENMAN.
    tops = []
    for node in range(len(graph.nodes)):
        if node not in depths and variables[node]:
            tops.append(place(node, 1))
        while waiting:
            if (edge := heapq.heappop(waiting)) in written:
                continue
            written.add(edge)
            source, label, target = graph.edges[edge]
            parent, role, child = (source, "", target) if source in trees else (target, "-of", source)
            branch = variables[child] if child in depths else place(child, depths[parent] + 1)
            trees[parent][1].append((f":{_role(label)}{role}", branch))
    top = tops[0] if len(tops) == 1 else ("parts", [("/", "graph"), *((f":{JOINING_ROLE}", top) for top in tops)])
    fields = [("id", graph.id), ("kind", graph.kind != UNMARKED_KIND and graph.kind)]
    fields += [("language", graph.metadata.get("language")), *(("snt", text) for text in graph.references)]
    comments = [f"# ::{key} {' '.join(value.split())}\n" for key, value in fields if value]
    return "".join(comments) + penman.format(penman.Tree(top), indent=3, compact=bool(graph.features))


def given_variables(graph: Graph) -> list[str | None]:
    """Each node's variable in its PENMAN text, and None for a constant. Empty if the graph does not have them all."""
    given = graph.metadata.get("variables")
    return given if isinstance(given, list) and len(given) == len(graph.nodes) else []


def _variables(graph: Graph, touching: list[list[int]]) -> list[str | None]:
    """The file's own where the graph has them. None stands for a constant."""
    if given := given_variables(graph):
        named = [name for name in given if name is not None]
        sources = {edge.source for edge in graph.edges}
        leaves = all(len(touching[i]) == 1 and i not in sources for i, name in enumerate(given) if name is None)
        if leaves and all(re.fullmatch(r"[\w.-]+", str(name)) for name in named) and len(set(named)) == len(named):
            return given
    return [f"n{number}" for number in range(len(graph.nodes))]


def _token(label: str, bare: str) -> str:
    if re.fullmatch(bare, label):
        return label
    return '"' + label.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n") + '"'


def _role(label: str) -> str:
    escaped = re.sub(r'[\s"()/:#%]', lambda character: quote(character[0], safe=""), label).replace("~", "%7E")
    return escaped.replace("-", "%2D") if is_inverse(escaped) or escaped == JOINING_ROLE else escaped
