"""AMR simplified after Konstas et al. (2017), with its labels in words.

    (w / want-01 :polarity - :ARG0 (p / person :wiki - :name (n / name :op1 "Ada" :op2 "Byron")))

loses its variables, senses and wiki links, and its name becomes one node:

    want -polarity-> not,  want -ARG0-> person -name-> Ada Byron
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from ...graphs import Edge, Graph
from ...graphs.notation import given_variables
from ..wording import MONTHS, NUMBER

_SENSE = re.compile(r"(?<=[^\W\d])-\d\d+$")
_GRAMMATICAL_CONSTANTS = {"-", "+", "imperative", "interrogative", "expressive"}
_WORDS = {"i": "I", "amr-unknown": "what", "amr-choice": "choice", "date-entity": "date"}
_SIGNS = {("polarity", "-"): "not", ("polite", "+"): "please"}


def without_sense(concept: str) -> str:
    return _SENSE.sub("", concept)


def simplify(graph: Graph, in_words: bool = True) -> tuple[Graph, list[list[int]]]:
    """The simple graph, and the nodes of the given one that each of its nodes stands for.

    Its metadata lists the `values`: the nodes that are names, dates, numbers or strings. Without `in_words`, only
    senses and wiki links go.
    """
    edges = [edge for edge in graph.edges if edge.label != "wiki"]
    labels = list(map(without_sense, graph.nodes))
    members = {node: [node] for node in (0, *(end for edge in edges for end in (edge.source, edge.target)))}
    values: set[int] = set()
    if in_words:
        constants = _constants(graph)
        values = {node for node in constants if graph.nodes[node] not in _GRAMMATICAL_CONSTANTS}
        labels = [
            " ".join(graph.nodes[node].split()) if node in constants else _concept_words(label)
            for node, label in enumerate(labels)
        ]
        fields: dict[int, list[Edge]] = defaultdict(list)
        for edge in edges:
            labels[edge.target] = _SIGNS.get((edge.label, labels[edge.target]), labels[edge.target])
            fields[edge.source] += [edge] if edge.target in constants else []
        for node, own in fields.items():
            words, used = _merged(graph.nodes[node], own, labels)
            if used:
                labels[node] = words
                values.add(node)
                members[node] += [members.pop(edge.target)[0] for edge in used]
    index = {node: number for number, node in enumerate(members)}
    given: dict[int, list[int]] = defaultdict(list)
    for node, tokens in graph.metadata.get("node_alignments", ()):
        given[node] += tokens
    aligned = [[token for member in group for token in given[member]] for group in members.values()]
    simple = replace(
        graph,
        nodes=tuple(labels[node] for node in members),
        edges=tuple(Edge(index[source], label, index[target]) for source, label, target in edges if target in index),
        written=(),
        metadata={
            "values": [index[node] for node in members if node in values and labels[node]],
            "tokens": str(graph.metadata.get("tok") or graph.metadata.get("snt", "")).split(),
            "aligned_tokens": aligned if any(aligned) else None,
        },
    )
    return simple, list(members.values())


def _constants(graph: Graph) -> set[int]:
    """A graph that was not read from PENMAN has no variables to tell them by."""
    degree = [0] * len(graph.nodes)
    for source, _, target in graph.edges:
        degree[source] += 2
        degree[target] += 1
    variables = given_variables(graph)
    return {
        target
        for source, _, target in graph.edges
        if degree[target] == 1
        and target != 0
        and (
            variables[target] is None
            if variables
            else graph.nodes[source] == "name" or re.fullmatch(rf"{NUMBER}|[-+]|[A-Z].*", graph.nodes[target])
        )
    }


def _concept_words(concept: str) -> str:
    return _WORDS.get(concept) or re.sub(r"(?<=[a-z])-(?=[a-z])", " ", concept)


def _merged(concept: str, fields: Sequence[Edge], labels: Sequence[str]) -> tuple[str, list[Edge]]:
    """The words of a name or a date, and the edges that they replace."""
    if concept == "name":
        parts = sorted((e for e in fields if re.fullmatch(r"op\d{1,6}", e.label)), key=lambda e: int(e.label[2:]))
        return " ".join(labels[edge.target] for edge in parts), parts
    numbers = {edge.label: edge for edge in fields if re.fullmatch("[0-9]{1,4}", labels[edge.target])}
    if concept != "date-entity" or "month" not in numbers or not 1 <= int(labels[numbers["month"].target]) <= 12:
        year = [numbers["year"]] if concept == "date-entity" and numbers.keys() == {"year"} else []
        return "".join(labels[edge.target] for edge in year), year
    words = MONTHS[int(labels[numbers["month"].target]) - 1]
    if "day" in numbers:
        words += f" {int(labels[numbers['day'].target])}" + "," * ("year" in numbers)
    if "year" in numbers:
        words += f" {labels[numbers['year'].target]}"
    return words, [numbers[field] for field in ("year", "month", "day") if field in numbers]
