"""One graph and one text as token ids: the source, the target, and the two views that the auxiliary losses rebuild.

For (*Elder Pier*, *material*, *oak*) and "Elder Pier is made of oak.", anonymised:

    source    <name0> Elder Pier <predicate0> material <name1> oak
    target    <name0> is made of <name1> . </s>
    view 1    an arc from the state that reads <name0> to the state that reads <name1>, labelled "material"
    view 2    <open> <name0> <predicate0> <name1> <close> </s>
"""

import random
from collections.abc import Iterator, Sequence
from itertools import product

from ..graphs import Edge, Graph
from ..graphs.traversal import linearise
from ..kinds import Piece
from ..language.alignment import Mention
from ..language.anonymisation import Placeholder, Span, Substitution
from .tokenization import TokenCodec

COMPOUND = "<compound>"
# The words beside a placeholder only hint at what it is. The placeholder restores the whole name.
_HINT_TOKENS = 16


def encoder_edges(graph: Graph, reified: bool) -> tuple[int, Sequence[Edge]]:
    """The node count and edges that paths run over. Reified, edge `i` is the node `len(graph.nodes) + i`."""
    if not reified:
        return len(graph.nodes), graph.edges
    edges = []
    for predicate, (subject, _, value) in enumerate(graph.edges, len(graph.nodes)):
        edges += [Edge(predicate, "subject", subject), Edge(predicate, "object", value)]
    return len(graph.nodes) + len(graph.edges), edges


def source_tokens(
    graph: Graph,
    pieces: Sequence[Piece],
    substitution: Substitution,
    codec: TokenCodec,
    repeat_words: bool,
    hinted: bool,
) -> tuple[list[int], list[int]]:
    """The token ids, and the node that each belongs to."""
    ids = list(codec.before)
    owners = [pieces[0].node] * len(ids)
    seen = set()
    for node, text in pieces:
        if text is not None:
            tokens = codec.spell(text)[0]
        else:
            if node < len(graph.nodes):
                words, placeholder = graph.nodes[node], substitution.nodes.get(node)
            else:
                words = graph.edges[node - len(graph.nodes)].label
                placeholder = substitution.predicates.get(words)
            tokens = [codec.placeholders[placeholder]] if placeholder else []
            if node not in seen or (repeat_words and not placeholder):
                seen.add(node)
                tokens += codec.marks["list"] if words in graph.lists else []
                tokens += codec.label(words)[: _HINT_TOKENS * hinted if placeholder else None]
        ids += tokens
        owners += [node] * len(tokens)
    return ids + codec.after, owners + [pieces[0].node] * len(codec.after)


def target_tokens(text: str, spans: Sequence[Span], codec: TokenCodec) -> tuple[list[int], list[tuple[int, int]]]:
    """The token ids, and the characters of the text that each covers. A placeholder implies the space before it."""
    ids = list(codec.before)
    offsets = [(0, 0)] * len(ids)
    spaced, position = " " + text, -1
    for start, end, placeholder in [*spans, (len(text), len(text), None)]:
        between = spaced[position + 1 : start + 1]
        tokens, covered = codec.spell(between.removesuffix(" ") if placeholder else between)
        ids += tokens
        offsets += [(position + left, position + right) for left, right in covered]
        if placeholder:
            ids.append(codec.placeholders[placeholder])
            offsets.append((start, end))
        position = end
    return [*ids, codec.end], offsets


def arcs(
    graph: Graph, mentions: Sequence[Mention], offsets: Sequence[tuple[int, int]]
) -> Iterator[tuple[int, int, str]]:
    """View 1, as (head, modifier, label). Positions are those of the decoder states that read the words."""
    first_tokens: dict[int, list[int]] = {}
    for node, start, end, _ in mentions:
        tokens = [i for i, (left, right) in enumerate(offsets, 1) if left < end and right > start]
        first_tokens.setdefault(node, []).extend(tokens[:1])
        yield from ((tokens[0], token, COMPOUND) for token in tokens[1:])
    for source, label, target in graph.edges:
        pairs = [(h, m) for h, m in product(first_tokens.get(source, ()), first_tokens.get(target, ())) if h != m]
        if pairs:
            yield *min(pairs, key=lambda pair: abs(pair[0] - pair[1])), label


def linearised_tokens(
    graph: Graph, substitution: Substitution, codec: TokenCodec, edge_labels: bool, rng: random.Random | None
) -> list[int]:
    """View 2."""

    def tokens(words: str, placeholder: Placeholder | None) -> list[int]:
        return [codec.placeholders[placeholder]] if placeholder else codec.label(words)

    ids: list[int] = []
    for symbol, number in linearise(graph, rng):
        if symbol == "node":
            ids += tokens(graph.nodes[number], substitution.nodes.get(number))
        elif symbol == "edge":
            label = graph.edges[number].label
            ids += tokens(label, substitution.predicates.get(label)) if edge_labels else []
        elif symbol != "inverse" or edge_labels:
            ids += codec.marks[symbol]
    return [*ids, codec.end]
