"""Judge whether a text says its graph: which nodes it lacks, which edges are doubtful, and what it adds."""

import math
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, Protocol
from unicodedata import normalize

from ..errors import GraphError
from ..graphs import Graph, Triple
from ..kinds import Kind
from ..language.lexicon import Lexicon
from .surface import Span, phrases, unknown_names

_SHARE_IF_UNSAID, _SHARE_FOR_EACH_ADDITION = 0.1, 0.6

Verdict = dict[str, Any]


class Evidence(NamedTuple):
    """How far the text states each edge, and how far it fits the graph in other ways, from 0 to 1.

    `unsupported` are places in the text, and `paraphrased` are labels that it says in other words.
    """

    edges: dict[Triple, float]
    fit: float = 1.0
    unsupported: tuple[Span, ...] = ()
    paraphrased: frozenset[str] = frozenset()


class EdgeScorer(Protocol):
    def __call__(self, pairs: Sequence[tuple[Graph, str]]) -> Sequence[Evidence | GraphError]: ...


class Wording(Protocol):
    """How labels are put into words. A processor is one."""

    @property
    def lexicon(self) -> Lexicon: ...
    def kind_of(self, graph: Graph) -> Kind: ...
    def is_common_word(self, word: str) -> bool: ...


def verdict_of(missing: Iterable[str], doubtful: Iterable[Sequence[str]], unsupported: Iterable[str]) -> Verdict:
    found: Verdict = {
        "missing": list(dict.fromkeys(missing)),
        "doubtful": list(map(list, dict.fromkeys(map(tuple, doubtful)))),
        "unsupported": list(dict.fromkeys(unsupported)),
    }
    return found | {"faithful": not any(found.values())}


class Judge:
    """The processor finds the nodes in a text, and the scorer weighs the edges."""

    def __init__(self, processor: Wording, scorer: EdgeScorer) -> None:
        self.processor, self.scorer = processor, scorer

    def __call__(self, pairs: Sequence[tuple[Graph, str]]) -> list[Verdict | GraphError]:
        """For each graph and text: `missing`, `doubtful`, `unsupported`, `faithful` and `score`."""
        pairs = [(graph, normalize("NFC", text)) for graph, text in pairs]
        return [
            evidence if isinstance(evidence, GraphError) else self._verdict(graph, text, evidence)
            for (graph, text), evidence in zip(pairs, self.scorer(pairs), strict=True)
        ]

    def _verdict(self, graph: Graph, text: str, evidence: Evidence) -> Verdict:
        kind, lexicon = self.processor.kind_of(graph), self.processor.lexicon
        worded = kind.word(graph, lexicon)
        unsaid = {n for n in kind.unsaid(worded, text, lexicon) if not evidence.paraphrased >= set(worded.origins[n])}
        absent = {member for node in unsaid for member in worded.members[node]}
        beliefs = [
            evidence.edges.get(triple, 1.0) * _SHARE_IF_UNSAID ** len(absent & {edge.source, edge.target})
            for edge, triple in zip(graph.edges, graph.triples, strict=True)
        ]
        labels = [*worded.graph.nodes, *graph.nodes, *(edge.label for edge in worded.graph.edges)]
        names = unknown_names(text, kind.align(worded.graph, text, lexicon), labels, self.processor.is_common_word)
        separate = list(dict.fromkeys(text[start:end] for start, end in names))
        words = [*evidence.unsupported, *kind.added(worded.graph, text, lexicon)]
        added = phrases(text, [*names, *words]) if words else separate
        overall = beliefs or [_SHARE_IF_UNSAID ** len(unsaid)]
        # Between the product, which long texts could never reach, and the mean, which would hide one wrong fact.
        score = (
            math.prod(belief ** len(overall) ** -0.5 for belief in overall)
            * evidence.fit
            * _SHARE_FOR_EACH_ADDITION ** len(added)
        )
        doubtful = [triple for triple, belief in zip(graph.triples, beliefs, strict=True) if belief < 0.5]
        verdict = verdict_of(worded.labels(unsaid), doubtful, added)
        return verdict | {"score": float(f"{score:.6g}") if text.strip() else 0.0}
