"""Judge whether a text says its graph: which nodes it lacks, which edges are doubtful, and what it adds."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol
from unicodedata import normalize

from ..errors import GraphError
from ..graphs import Graph, Triple
from ..processing_graph2text import Graph2TextProcessor
from .surface import unsupported

_SHARE_IF_UNSAID, _SHARE_FOR_EACH_ADDITION = 0.1, 0.6


class Evidence(NamedTuple):
    """How far the text states each edge, and how far it fits the graph in other ways, from 0 to 1."""

    edges: dict[Triple, float]
    fit: float = 1.0


class EdgeScorer(Protocol):
    def __call__(self, pairs: Sequence[tuple[Graph, str]]) -> Sequence[Evidence | GraphError]: ...


class Judge:
    """The processor finds the nodes in a text, and the scorer weighs the edges."""

    def __init__(self, processor: Graph2TextProcessor, scorer: EdgeScorer) -> None:
        self.processor, self.scorer = processor, scorer

    def __call__(self, pairs: Sequence[tuple[Graph, str]]) -> list[dict[str, Any] | GraphError]:
        """For each graph and text: `missing`, `doubtful`, `unsupported` and `score`."""
        pairs = [(graph, normalize("NFC", text)) for graph, text in pairs]
        return [
            evidence if isinstance(evidence, GraphError) else self._verdict(graph, text, evidence)
            for (graph, text), evidence in zip(pairs, self.scorer(pairs), strict=True)
        ]

    def _verdict(self, graph: Graph, text: str, evidence: Evidence) -> dict[str, Any]:
        kind, lexicon = self.processor.kind_of(graph), self.processor.lexicon
        worded = kind.word(graph, lexicon)
        unsaid = worded.wanted - kind.expressed(worded.graph, text, lexicon)
        absent = {member for node in unsaid for member in worded.members[node]}
        beliefs = [
            evidence.edges.get(triple, 1.0) * _SHARE_IF_UNSAID ** len(absent & {edge.source, edge.target})
            for edge, triple in zip(graph.edges, graph.triples, strict=True)
        ]
        labels = [*worded.graph.nodes, *graph.nodes, *(edge.label for edge in worded.graph.edges)]
        added = unsupported(text, kind.align(worded.graph, text, lexicon), labels, self.processor.is_common_word)
        overall = beliefs or [_SHARE_IF_UNSAID ** len(unsaid)]
        # Between the product, which long texts could never reach, and the mean, which would hide one wrong fact.
        score = (
            math.prod(belief ** len(overall) ** -0.5 for belief in overall)
            * evidence.fit
            * _SHARE_FOR_EACH_ADDITION ** len(added)
        )
        return {
            "missing": worded.labels(unsaid),
            "doubtful": [
                list(t) for t in dict.fromkeys(t for t, p in zip(graph.triples, beliefs, strict=True) if p < 0.5)
            ],
            "unsupported": added,
            "score": float(f"{score:.6g}") if text.strip() else 0.0,
        }
