"""Depth-first walks, and the bracketed linearisation that Loss 2 rebuilds (Song et al., section 4.2)."""

import random
import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

import penman
from penman.tree import Node

from .graph import Graph


class Step(NamedTuple):
    """One edge of a walk. `parent` is the end that the walk came from; `new` says if `child` is first met here."""

    edge: int
    parent: int
    child: int
    new: bool


class Symbol(NamedTuple):
    """One item of a linearisation. `number` indexes the graph's nodes or edges."""

    type: Literal["(", ")", "node", "edge", "inverse"]
    number: int = -1


def depth_first(graph: Graph, rng: random.Random | None = None, first: int = 0) -> Iterator[tuple[int, list[Step]]]:
    """Each connected part's root and its edges in depth-first order. With `rng`, children come in random order."""
    outgoing: list[list[tuple[int, int]]] = [[] for _ in graph.nodes]
    incoming: list[list[tuple[int, int]]] = [[] for _ in graph.nodes]
    for index, (source, _, target) in enumerate(graph.edges):
        outgoing[source].append((index, target))
        incoming[target].append((index, source))
    if rng:
        for children in outgoing:
            rng.shuffle(children)

    seen: set[int] = set()
    walked: set[int] = set()
    for root in (first, *range(len(graph.nodes))):
        if root in seen:
            continue
        seen.add(root)
        steps = []
        stack = [(root, iter(outgoing[root] + incoming[root]))]
        while stack:
            parent, remaining = stack[-1]
            edge, child = next(remaining, (-1, -1))
            if edge < 0:
                stack.pop()
            elif edge not in walked:
                walked.add(edge)
                steps.append(Step(edge, parent, child, child not in seen))
                if child not in seen:
                    seen.add(child)
                    stack.append((child, iter(outgoing[child] + incoming[child])))
        yield root, steps


def linearise(graph: Graph, rng: random.Random | None = None) -> list[Symbol]:
    """Nodes, edges and brackets in PENMAN order. As in Konstas et al. (2017), a leaf has no brackets."""
    symbols = []
    for root, steps in depth_first(graph, rng):
        parents = {step.parent for step in steps}
        branches: dict[int, Node] = {root: (f"n{root}", [])}
        for edge, parent, child, new in steps:
            role = f":e{edge}" if graph.edges[edge].source == parent else f":e{edge}-of"
            nested = new and child in parents
            target = branches.setdefault(child, (f"n{child}", [])) if nested else f"n{child}"
            branches[parent][1].append((role, target))
        for item in re.findall(r"[()]|[ne]\d+|-of", penman.format(penman.Tree(branches[root]), indent=None)):
            if item[0] in "ne":
                symbols.append(Symbol("node" if item[0] == "n" else "edge", int(item[1:])))
            else:
                symbols.append(Symbol("inverse" if item == "-of" else item))
    return symbols
