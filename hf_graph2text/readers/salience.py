"""The facts of a graph that a person would tell first."""

import heapq
import re
from collections import Counter, defaultdict

from ..graphs import Graph
from ..graphs.splitting import qualifiers_of
from ..language.wording import predicate_words

# The first pattern that a predicate's words match gives its worth.
_WORTH = [
    (r"^(is a|type|instance of|category|kind)$", 10),
    (
        r"\b(id|identifier|code|number(?! of)|no|sku|gtin|isbn|issn|mpn|url|uri|website|homepage|link|image|logo"
        r"|caption|signature|file|hash|uuid|created at|updated|modified|revision|time ?zone|offset|lat(itude)?"
        r"|lon(g|gitude)?|coordinates?|point|alias|nick(name)?|name|label|sex|gender|commons|template)( \d+)?$",
        0.5,
    ),
    (r"\b(occupation|profession|known for|notable|definition|description|job title|position held|subclass|broader)", 8),
    (r"\b(author|creator|director|artist|architect|manufacturer|brand|founder|developer|composer|inventor|price)\b", 7),
    (r"\b(birth|born|founded|founding|inception|established|released?|publi(shed|cation)|opened|opening)\b", 6.5),
    (r"\b(country|nationality|citizenship|location|located|city|headquarters?|capital|industry|genre|date)\b", 6),
    (r"\b(death|died|population|employer|award|team|club|part of|material|starring|owner|owned|result|family)\b", 5),
]
_USUAL_WORTH, _LONG_VALUE = 4, 200
_UNREADABLE = re.compile(r"[QP]\d+|\w+://\S+|[\da-f-]{16,}|unknown")
# Each further value of a predicate, and each further fact with the same value, is worth this share of the last.
_REPEATED, _ABOUT_ANOTHER, _POINTING = 0.45, 0.4, 0.55


def most_salient(graph: Graph, count: int) -> set[int]:
    """At most `count` edges. A statement comes with all its qualifiers or not at all, since they limit it."""
    qualifiers = qualifiers_of(graph)
    hanging = {qualifier for own in qualifiers.values() for qualifier in own}
    statements = [edge for edge in range(len(graph.edges)) if edge not in hanging]
    degrees = Counter(node for edge in statements for node in graph.edges[edge][::2])
    topic = max(dict.fromkeys([graph.edges[0].source, *degrees]), key=lambda node: degrees[node] * (1 + (node == 0)))
    worths = {edge: _worth(graph, edge, topic) for edge in statements}
    said: dict[object, int] = defaultdict(int)

    def keys(edge: int) -> list[object]:
        source, label, target = graph.edges[edge]
        return [(source if target != topic else None, label), target if target != topic else source]

    waiting, chosen = [(-worth, edge) for edge, worth in worths.items()], set[int]()
    heapq.heapify(waiting)
    while waiting and len(chosen) < count:
        earlier, edge = heapq.heappop(waiting)
        worth, own = worths[edge] * _REPEATED ** sum(said[key] for key in keys(edge)), qualifiers.get(edge, ())
        if worth < -earlier:
            heapq.heappush(waiting, (-worth, edge))
        elif len(chosen) + 1 + len(own) <= count:
            chosen |= {edge, *own}
            for key in keys(edge):
                said[key] += 1
    return chosen


def _worth(graph: Graph, edge: int, topic: int) -> float:
    source, label, target = graph.edges[edge]
    words, value = predicate_words(label).lower(), graph.nodes[target if target != topic else source]
    worth = next((worth for pattern, worth in _WORTH if re.search(pattern, words)), _USUAL_WORTH)
    if _UNREADABLE.fullmatch(value) or _UNREADABLE.fullmatch(label) or len(value) > _LONG_VALUE:
        worth /= 5
    if source == topic:
        return worth
    return min(worth, _USUAL_WORTH * 1.5) * (_POINTING if target == topic else _ABOUT_ANOTHER)
