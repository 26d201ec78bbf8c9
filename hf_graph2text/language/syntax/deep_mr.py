"""Deep meaning representations: their roles, their features, and the one order in which a model sees them.

(n0 / parler :pos VERB :mood ind :tense pres
   :arg0 (n1 / elle :pos PRON :gender fem :number sing :person 3)
   :arg2 (n2 / bateau :pos NOUN :det def :prep de))
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from ...errors import excerpt
from ...graphs import Edge, Graph
from ...graphs.limits import MAX_NESTING
from .trees import TAGS

KIND = "deep-syntax"
ROLES = ("arg0", "arg1", "arg2", "comp", "quant", "name", "compound", "attr", "mod", "appos", "rel", "conj", "aside")
#: Among these, the order of siblings is part of the meaning.
ORDERED_ROLES = ("conj", "name")
_YES = ("yes",)
#: Each feature with its values. Those without any hold words.
FEATURES: dict[str, tuple[str, ...]] = {
    "pos": tuple(sorted(TAGS)),
    "gender": ("masc", "fem", "neut"),
    "number": ("sing", "plur"),
    "person": ("1", "2", "3"),
    "degree": ("cmp", "sup"),
    "det": ("def", "indef", "part", "dem", "poss"),
    "possessor": tuple(person + number for number in ("sing", "plur") for person in "123"),
    "quantifier": (),
    "form": ("inf", "part"),
    "mood": ("ind", "sub", "cnd", "imp"),
    "tense": ("pres", "past", "imp", "fut"),
    "aspect": ("perfect", "progressive", "perfect-progressive"),
    "voice": ("passive",),
    "copula": _YES,
    "reflexive": _YES,
    "modal": (),
    "expletive": (),
    "polarity": ("neg", "particle"),
    "prep": (),
    "conjunction": (),
    "via": (),
    "enclosed": ("brackets", "quotes"),
    "force": ("question", "exclamation"),
}


def canonical(graph: Graph) -> tuple[Graph, list[int]]:
    """The checked graph in depth-first order, and the old number of each node.

    Siblings are sorted by what they say, so that nothing is left of the order of a sentence's words.
    """
    features = [_checked(graph, node) for node in range(len(graph.nodes))]
    branches = _branches(graph)

    def arranged(node: int, depth: int) -> tuple[Any, ...]:
        """Sorts the branches below the node, and gives a key of all that they say."""
        if depth >= MAX_NESTING:
            raise graph.error(f"the graph is nested deeper than the limit of {MAX_NESTING}")
        keyed = [(arranged(b[1], depth + 1) if b[2] else (graph.nodes[b[1]], [], []), b) for b in branches[node]]
        keyed.sort(key=lambda item: (ROLES.index(item[1][0]), () if item[1][0] in ORDERED_ROLES else item[0]))
        branches[node] = [branch for _, branch in keyed]
        return graph.nodes[node], list(features[node].items()), [(branch[0], key) for key, branch in keyed]

    def walk(node: int) -> Iterator[Edge]:
        for role, child, is_own in branches[node]:
            yield Edge(node, role, child)
            yield from walk(child) if is_own else ()

    arranged(0, 0)
    edges = list(walk(0))
    order = list(dict.fromkeys([0, *(edge.target for edge in edges)]))
    number = {old: new for new, old in enumerate(order)}
    metadata = {key: value for key, value in graph.metadata.items() if key != "variables"}
    if metadata.get("words"):
        metadata["words"] = _renumbered_words(graph, number)
    return replace(
        graph,
        nodes=tuple(graph.nodes[node] for node in order),
        edges=tuple(Edge(number[source], role, number[target]) for source, role, target in edges),
        features=tuple(features[node] for node in order),
        metadata=metadata,
    ), order


def parents(graph: Graph) -> dict[int, Edge]:
    """In a canonical graph, the edge that each node but the top hangs from."""
    return {edge.target: edge for edge in reversed(graph.edges) if edge.target}


def _renumbered_words(graph: Graph, number: dict[int, int]) -> list[dict[str, Any]]:
    """The JSON reader keeps numbers as they were written, so they come as text."""
    try:
        words = sorted(
            (int(w["start"]), int(w["end"]), number[int(w["node"])], w["tag"]) for w in graph.metadata["words"]
        )
    except (TypeError, ValueError, KeyError):
        raise graph.error('its "words" do not fit its nodes') from None
    return [{"node": node, "start": start, "end": end, "tag": str(tag)} for start, end, node, tag in words]


def _checked(graph: Graph, node: int) -> dict[str, str]:
    given, lemma = dict(graph.features[node]) if graph.features else {}, graph.nodes[node]
    if not lemma.strip():
        raise graph.error("a node has an empty lemma")
    verbal = given.keys() & {"mood", "tense", "form"} and "copula" not in given
    guess = "VERB" if verbal else "NUM" if lemma[0].isdigit() else "PROPN" if lemma[0].isupper() else "NOUN"
    given.setdefault("pos", guess)
    for name, value in given.items():
        if name not in FEATURES:
            raise graph.error(f"{excerpt(name)} is not a feature; the features are {', '.join(FEATURES)}")
        if values := FEATURES[name]:
            given[name] = value.upper() if name == "pos" else value.lower()
        if not value.strip() or (values and given[name] not in values):
            wanted = f"one of {', '.join(values)}" if values else "a word"
            raise graph.error(f"the {name} of {excerpt(lemma)} is {excerpt(value)}, and must be {wanted}")
    return {name: given[name] for name in FEATURES if name in given}


def _branches(graph: Graph) -> list[list[tuple[str, int, bool]]]:
    """Each node's roles and children, and whether the child hangs from it or is only referred to."""
    outgoing: list[list[tuple[str, int]]] = [[] for _ in graph.nodes]
    for source, label, target in graph.edges:
        if label.lower() not in ROLES:
            known = f"the roles are {', '.join(ROLES)}, and the features are {', '.join(FEATURES)}"
            raise graph.error(f"{excerpt(label)} is neither a role nor a feature with a plain value; {known}")
        outgoing[source].append((label.lower(), target))
    branches: list[list[tuple[str, int, bool]]] = [[] for _ in graph.nodes]
    placed, waiting = {0}, [0]
    while waiting:
        for node in waiting:
            for role, child in outgoing[node]:
                branches[node].append((role, child, child not in placed))
                waiting += [child] * (child not in placed)
                placed.add(child)
        # What PENMAN writes with an inverse role is a relative clause.
        clauses = {source: target for source, _, target in graph.edges if source not in placed and target in placed}
        for clause, antecedent in clauses.items():
            branches[antecedent].append(("rel", clause, True))
        placed.update(waiting := list(clauses))
    if len(placed) < len(graph.nodes):
        raise graph.error("a deep meaning representation must be connected")
    return branches
