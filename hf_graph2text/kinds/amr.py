"""Abstract Meaning Representation."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations

from ..graphs import Edge, Graph
from ..graphs.limits import MAX_NESTING
from ..graphs.notation import given_variables
from ..language.alignment import Mention
from ..language.amr.accounting import added_words, unknowns
from ..language.amr.concept_alignment import SAID_BY_SIGNS, STRUCTURAL, align_concepts, said_concepts
from ..language.amr.concepts import simplify
from ..language.amr.negation import misplaced_negations
from ..language.english import word_table
from ..language.lexicon import Lexicon
from .base import Contrast, Kind, Part, Piece, Worded

# Concepts that a text often expresses by its grammar, or leaves understood.
_UNDERSTOOD = re.compile(r".*-91|name|person|thing|you|more|most|(have|equal)-\d+")
_ROLE_WORDS = {"ARG0": "subject", "ARG1": "object", "ARG2": "target", "ARG3": "third", "ARG4": "fourth"}
_ROLE_WORDS |= {"op": "item", "snt": "sentence", "poss": "owner", "polarity": "truth", "quant": "amount"}
_NUMBERED = re.compile(r"(ARG|op|snt)(\d{1,6})")


class Amr(Kind):
    name = "amr"
    reified = False
    anonymised = False

    def __init__(self, in_words: bool = True) -> None:
        self.in_words = in_words

    def in_format(self, version: int) -> Kind:
        return self if version > 1 else Amr(in_words=False)

    def example(self, language: str) -> str:
        return "(s / sleep-01 :ARG0 (c / cat))"

    def word(self, graph: Graph, lexicon: Lexicon) -> Worded:
        worded, members = simplify(graph, self.in_words)
        values = set(self.values(worded))
        named = {edge.source for edge in worded.edges if edge.label == "name"}
        origins = []
        for node, (words, own) in enumerate(zip(worded.nodes, members, strict=True)):
            labels = tuple(graph.nodes[member] for member in own[1:] or own)
            wordless = STRUCTURAL.fullmatch(words) or words in word_table("cues") or _UNDERSTOOD.fullmatch(labels[0])
            is_essential = node in values or words in ("not", "what", *SAID_BY_SIGNS)
            has_word = is_essential or not (wordless or node in named)
            origins.append(labels if has_word and words != "1" else ())
        return Worded(worded, tuple(origins), tuple(map(tuple, members)))

    def values(self, worded: Graph) -> Sequence[int]:
        return worded.metadata["values"]

    def linear_layout(self, worded: Graph) -> list[Piece]:
        """want subject: person Ada object: ( sing subject: same Ada truth: not)"""
        branches = _branches(worded)
        names = {e.source: e.target for e in worded.edges if e.label == "name" and not branches[e.target]}
        seen: set[int] = set()

        def write(node: int, depth: int) -> Iterator[Piece]:
            if depth > 2 * MAX_NESTING:
                raise worded.error(f"the graph is nested deeper than the limit of {MAX_NESTING}")
            if node in seen:
                yield from [Piece(node, " same")] * (worded.nodes[node] not in ("I", "you", "we"))
                yield Piece(names.get(node, node))
                return
            name = [names[node]] if node in names else []
            seen.update([node, *name])
            own = [(role, child) for role, child in branches[node] if [role, child] != ["name", *name]]
            yield from [Piece(node, " (")] * bool(own and depth)
            yield from map(Piece, [node, *name])
            for role, child in own:
                yield Piece(child, f" {_role_words(role)}:")
                yield from write(child, depth + 1)
            yield from [Piece(node, ")")] * bool(own and depth)

        return [piece for top in range(len(worded.nodes)) if top not in seen for piece in write(top, 0)]

    def align(self, worded: Graph, text: str, lexicon: Lexicon) -> list[Mention]:
        return align_concepts(worded, text)

    def expressed(self, worded: Graph, text: str, lexicon: Lexicon) -> set[int]:
        asked = unknowns(worded, text)
        said = said_concepts(worded, text) - misplaced_negations(worded, text) - asked.keys()
        return said | {node for node in asked if asked[node]}

    def added(self, worded: Graph, text: str, lexicon: Lexicon) -> list[tuple[int, int]]:
        return added_words(worded, text)

    def contrasts(self, graph: Graph) -> Iterator[Contrast]:
        """Two arguments exchanged, a negation removed, and one added at the top."""
        for (i, first), (j, second) in combinations(enumerate(graph.edges), 2):
            arguments = first.label.startswith("ARG") and second.label.startswith("ARG")
            if arguments and first.source == second.source and first.target != second.target:
                yield Contrast.of(graph, {i: first._replace(label=second.label), j: second._replace(label=first.label)})
        negations = [i for i, (_, label, value) in enumerate(graph.triples) if (label, value) == ("polarity", "-")]
        for number in negations:
            yield Contrast.of(graph, {number: None})
        if all(graph.edges[number].source != 0 for number in negations):
            variables = given_variables(graph)
            metadata = {"variables": [*variables, None]} if variables else {}
            edges = (Edge(0, "polarity", len(graph.nodes)), *graph.edges)
            yield Contrast(replace(graph, nodes=(*graph.nodes, "-"), edges=edges, metadata=metadata), ())

    def relations(self, graph: Graph) -> list[tuple[int, ...]]:
        """Who does what to whom, as in Song et al.'s Table 2."""
        objects = {edge.source: number for number, edge in enumerate(graph.edges) if edge.label == "ARG1"}
        return [(i, objects[e.source]) for i, e in enumerate(graph.edges) if e.label == "ARG0" and e.source in objects]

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


def _branches(graph: Graph) -> list[list[tuple[str, int]]]:
    """Each node's roles and children, nested as the PENMAN text had them.

    Numbered roles are put in their order, so that the order of arguments cannot suggest who did what.
    """
    branches: list[list[tuple[str, int]]] = [[] for _ in graph.nodes]
    placed = {0}
    for source, label, target in graph.edges:
        if target in placed and source not in placed:
            branches[target].append((f"{label} of", source))
        else:
            branches[source].append((label, target))
        placed |= {source, target}
    for own in branches:
        numbered = {
            slot: (found[1], int(found[2])) for slot, b in enumerate(own) if (found := _NUMBERED.fullmatch(b[0]))
        }
        in_order = [own[slot] for slot in sorted(numbered, key=numbered.__getitem__)]
        for slot, branch in zip(numbered, in_order, strict=True):
            own[slot] = branch
    return branches


def _role_words(role: str) -> str:
    label, space, inverse = role.partition(" ")
    words = _ROLE_WORDS.get(re.sub(r"^(op|snt)\d+$", r"\1", label)) or label.removeprefix("prep-").replace("-", " ")
    return words + space + inverse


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
    variables = given_variables(graph)
    metadata = {"variables": [variables[node] for node in kept]} if variables else {}
    return replace(graph, nodes=nodes, edges=renumbered, references=(), written=(), metadata=metadata)
