"""Directed label paths between all pairs of nodes (Song et al., section 3.1).

In "the boy wants the girl to eat", the walk from *boy* to *girl* goes up `ARG0` to *want*, down `ARG1` to *eat*,
and down `ARG0`. Its label path is `↑ARG0 ↓ARG1 ↓ARG0`.
"""

import re
from collections.abc import Sequence

from .graph import Edge

SAME_NODE = "<self>"
NO_PATH = "<none>"


def steps_of(path: str) -> list[str]:
    """
    >>> steps_of("↑ARG0 ↓birth place")
    ['↑ARG0', '↓birth place']
    """
    return re.split(" (?=[↑↓])", path)


def label_paths(node_count: int, edges: Sequence[Edge]) -> list[list[str]]:
    """The shortest path from each node to each other. Ties go to the first in alphabetical order of steps.

    >>> label_paths(3, [Edge(0, "ARG0", 1), Edge(0, "ARG1", 2)])[1]
    ['↑ARG0', '<self>', '↑ARG0 ↓ARG1']
    """
    steps: list[list[tuple[str, int]]] = [[] for _ in range(node_count)]
    for source, label, target in edges:
        steps[source].append((f"↓{label}", target))
        steps[target].append((f"↑{label}", source))

    rows = []
    for start in range(node_count):
        row = [NO_PATH] * node_count
        row[start] = SAME_NODE
        frontier = {start: ""}
        while frontier:
            reached: dict[int, str] = {}
            for node, path in frontier.items():
                for step, neighbour in steps[node]:
                    if row[neighbour] is NO_PATH:
                        longer = f"{path} {step}" if path else step
                        reached[neighbour] = min(longer, reached.get(neighbour, longer))
            for node, path in reached.items():
                row[node] = path
            frontier = reached
        rows.append(row)
    return rows
