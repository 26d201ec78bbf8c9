"""Cut a large graph of triples into small, connected groups, in an order that reads as a description.

A subject's facts come together: what it is, its beginning, the rest by related predicates, its end, and then the
facts that point at it. Edges that repeat a predicate count as one fact. The subjects follow in depth-first order.
"""

import math
import re
from collections import defaultdict
from functools import lru_cache

from .graph import Graph
from .traversal import depth_first

_LONGEST_LIST = 6
QUALIFIER = re.compile(r"^as (.+), ")
# The first that a predicate's words match gives its stage. Those of one pattern stay together.
_TOPICS = [
    (r"^(is a|type|instance ?of|description)$", 0),
    (r"^(definition|category|occupation|profession|job title|subclass of|broader|known for|genre|industry)$", 1),
    (
        r"^(brand|manufacturer|author|creator|director|artist|architect|developer|nationality|country of citizenship)$",
        1,
    ),
    (r"birth|born|found(ed|ing|er|ation)|establish|inception", 2),
    (r"death|died|dissol|buried|burial", 4),
    (r"\b(spouse|married|child|children|father|mother|sibling|relative)\b", 3),
    (r"\b(educated|education|alma mater|degree|doctoral)\b", 3),
    (r"\b(width|height|depth|length|weight|mass|size|diameter|volume)\b", 3),
    (r"\b(price|cost|stock|availability|discount|seller)\b", 3),
    (r"\b(ratings?|reviews?)\b", 3),
    (r"\b(location|located|city|region|country|address|latitude|longitude)\b", 3),
    (r"\b(telephone|phone|email|website|homepage|url|id|identifier|sku|isbn)\b", 5),
]
_MIDDLE_STAGE = 3

Fact = list[int]


def is_connected(graph: Graph) -> bool:
    return sum(1 for _ in depth_first(graph)) == 1


def qualifiers_of(graph: Graph) -> dict[int, tuple[int, ...]]:
    """The edges that say more about a statement, by its edge. Each goes with the last such statement before it.

    >>> qualifiers_of(Graph.from_triples([("Ida", "employer", "Norvik"), ("Norvik", "as employer, until", "1999")]))
    {0: (1,)}
    """
    found: dict[int, list[int]] = defaultdict(list)
    if any(edge.label.startswith("as ") for edge in graph.edges):
        latest = {(target, _words(label)): edge for edge, (_, label, target) in reversed(list(enumerate(graph.edges)))}
        for edge, (source, label, target) in enumerate(graph.edges):
            qualifier = QUALIFIER.match(label)
            if qualifier and not label.startswith("as as ") and (source, _words(qualifier[1])) in latest:
                found[latest[source, _words(qualifier[1])]].append(edge)
            latest[target, _words(label)] = edge
    return {statement: tuple(edges) for statement, edges in found.items()}


def is_qualified(graph: Graph, fact: Fact) -> bool:
    return graph.edges[fact[0]].label != graph.edges[fact[-1]].label


@lru_cache(maxsize=4096)
def _words(label: str) -> str:
    return re.sub(r"_|(?<=[a-z])(?=[A-Z])", " ", label).lower()


def gather(graph: Graph) -> list[Fact]:
    """Edges that one clause can say: those of one subject and predicate, or of lone subjects with the same object.

    Exact duplicates are left out. A node that has other facts stays out of lists, so that those still join it.
    A statement with its qualifiers is one fact too, since it may be false without them.
    """
    qualified = [[statement, *own] for statement, own in qualifiers_of(graph).items()]
    apart = {edge for fact in qualified for edge in fact}
    distinct = {edge: index for index, edge in reversed(list(enumerate(graph.edges))) if index not in apart}
    degree: dict[int, int] = defaultdict(int)
    for source, _, target in distinct:
        degree[source] += 1
        degree[target] += 1
    sources = {edge.source for edge in distinct}
    alike: dict[tuple, Fact] = defaultdict(list)
    for index in sorted(distinct.values()):
        source, label, target = graph.edges[index]
        if degree[source] == 1 and degree[target] > 1:
            alike[None, label, target].append(index)
        else:
            alike[source, label, target if target in sources and degree[source] <= degree[target] else None].append(
                index
            )
    facts = [chunk for edges in alike.values() for chunk in _even_chunks(edges, _LONGEST_LIST)]
    return sorted(facts + qualified) if qualified else facts


def related_groups(graph: Graph, size: int) -> list[list[int]]:
    """Edge indices, in groups of at most `size` facts that share a node. Every distinct edge is in one group."""
    facts = gather(graph)
    own_facts: dict[int, int] = defaultdict(int)
    for fact in facts:
        own_facts[graph.edges[fact[0]].source] += 1
    about: dict[int, list[Fact]] = defaultdict(list)
    pointing: dict[tuple[int, str], list[Fact]] = defaultdict(list)
    for fact in facts:
        source, label, target = graph.edges[fact[0]]
        several_subjects = graph.edges[fact[-1]].source != source and not is_qualified(graph, fact)
        if several_subjects or (own_facts[source] == 1 and own_facts[target] > 1):
            pointing[target, label].append(fact)
        else:
            about[source].append(fact)

    groups: dict[int, list[list[int]]] = defaultdict(list)
    for subject, own in about.items():
        groups[subject] += _packed(graph, _in_telling_order(graph, own), size)
    for (target, _), incoming in pointing.items():
        groups[target] += incoming
    return [group for node in _visiting_order(graph, own_facts) for group in groups[node]]


def _visiting_order(graph: Graph, own_facts: dict[int, int]) -> list[int]:
    """Depth first, from the first subject or from the one that it points at, if that has far more to say."""
    first = graph.edges[0]
    top = first.target if own_facts[first.target] > 2 * own_facts[first.source] + 2 else first.source
    order = [top]
    for root, steps in depth_first(graph, first=top):
        order += [root, *(step.child for step in steps)]
    return list(dict.fromkeys(order))


def _in_telling_order(graph: Graph, facts: list[Fact]) -> list[Fact]:
    first_seen: dict[str, int] = {}

    def place(fact: Fact) -> tuple[int, int, bool]:
        label = graph.edges[fact[0]].label
        topic, stage = next((pair for pair in _TOPICS if re.search(pair[0], _words(label))), (None, _MIDDLE_STAGE))
        topic = topic or _words(label).partition(" ")[0]
        return stage, first_seen.setdefault(topic, len(first_seen)), bool(re.search(r"(\b|_)end|End", label))

    return sorted(facts, key=place)


def _packed(graph: Graph, facts: list[Fact], size: int) -> list[list[int]]:
    """Even groups. A long list, or a qualified statement, makes a sentence of its own."""
    groups: list[list[int]] = []
    run: list[Fact] = []
    for fact in [*facts, None]:
        if fact is not None and len(fact) <= _LONGEST_LIST // 2 and not is_qualified(graph, fact):
            run.append(fact)
            continue
        groups += [[edge for member in chunk for edge in member] for chunk in _even_chunks(run, size)]
        groups += [fact] if fact else []
        run = []
    return groups


def _even_chunks(items: list, size: int) -> list[list]:
    count = math.ceil(len(items) / size)
    return [items[math.ceil(i * len(items) / count) : math.ceil((i + 1) * len(items) / count)] for i in range(count)]
