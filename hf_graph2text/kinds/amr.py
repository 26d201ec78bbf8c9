"""Abstract Meaning Representation."""

import re
from collections import defaultdict
from dataclasses import replace

from ..graphs import Edge, Graph
from ..language import alignment
from ..language.lexicon import Lexicon
from .base import Kind, Part, Worded

_SENSE = re.compile(r"(?<=[^\W\d])-\d\d+$")
# Concepts and constants that a text expresses by its grammar, with no word of their own.
_ABSTRACT = re.compile(
    r".*-(91|entity|quantity|interval)|amr-.*|multi-sentence|name|person|thing|and|[-+]|imperative|interrogative|expressive"
)


class Amr(Kind):
    name = "amr"
    reified = False
    anonymisable = False

    def word(self, graph: Graph, lexicon: Lexicon) -> Worded:
        """Without senses and `:wiki` links, as in Song et al."""
        edges = [edge for edge in graph.edges if edge.label != "wiki"]
        kept = dict.fromkeys([0, *(end for edge in edges for end in (edge.source, edge.target))])
        index = {node: number for number, node in enumerate(kept)}
        named = {edge.source for edge in edges if edge.label == "name"}
        worded = replace(
            graph,
            nodes=tuple(_SENSE.sub("", graph.nodes[node]) for node in kept),
            edges=tuple(Edge(index[source], label, index[target]) for source, label, target in edges),
            written=(),
        )
        silent = named | {node for node in kept if _ABSTRACT.fullmatch(graph.nodes[node])}
        return Worded(worded, tuple(() if node in silent else (graph.nodes[node],) for node in kept))

    def align(self, worded: Graph, text: str, lexicon: Lexicon) -> list[alignment.Mention]:
        return alignment.align(worded.nodes, text, lexicon.aliases)

    def expressed(self, worded: Graph, text: str, lexicon: Lexicon) -> set[int]:
        # A concept is a stem, so a word that begins as it does says it, and says every node with that concept.
        said = {worded.nodes[mention.node] for mention in self.align(worded, text, lexicon)}
        return {node for node, label in enumerate(worded.nodes) if label in said}

    def split(self, graph: Graph, max_edges: int) -> list[Part]:
        whole = Part(graph, graph)
        return (self.halve(whole) if len(graph.edges) > max_edges else []) or [whole]

    def halve(self, part: Part) -> list[Part]:
        """The sentences of a `multi-sentence`, in their order. Every edge but the `:snt` ones is in one."""
        graph = part.graph
        roots = [edge for edge in graph.edges if edge.source == 0]
        if graph.nodes[0] != "multi-sentence" or not roots or not all(_is_sentence(edge) for edge in roots):
            return []
        owner = {edge.target: number for number, edge in enumerate(roots)}
        # Edges come in the order of the PENMAN text, so each belongs to the sentence that was opened last.
        groups: dict[int, list[int]] = defaultdict(list)
        current = 0
        for number, edge in enumerate(graph.edges):
            if edge.source == 0:
                current = owner[edge.target]
            else:
                groups[current].append(number)
        order = sorted(range(len(roots)), key=lambda number: int(roots[number].label[3:]))
        sentences = [_rooted(graph, roots[number].target, groups[number]) for number in order]
        return [Part(sentence, sentence) for sentence in sentences]


def _is_sentence(edge: Edge) -> bool:
    return bool(re.fullmatch(r"snt\d{1,6}", edge.label)) and edge.target != 0


def _rooted(graph: Graph, top: int, edge_numbers: list[int]) -> Graph:
    """A sentence's graph. A named thing from another sentence brings its name along."""
    edges = [graph.edges[number] for number in edge_numbers]
    ends = {top} | {end for edge in edges for end in (edge.source, edge.target)}
    names = [edge for edge in graph.edges if edge.label == "name" and edge.source in ends and edge.target not in ends]
    borrowed = {edge.target for edge in names}
    edges += names + [edge for edge in graph.edges if edge.source in borrowed]
    kept = dict.fromkeys([top, *(end for edge in edges for end in (edge.source, edge.target))])
    index = {node: number for number, node in enumerate(kept)}
    renumbered = tuple(Edge(index[source], label, index[target]) for source, label, target in edges)
    nodes = tuple(graph.nodes[node] for node in kept)
    return replace(graph, nodes=nodes, edges=renumbered, references=(), written=(), metadata={})
