"""Judge whether a text says its graph.

A model that has learned to write from graphs finds a text likelier under the graph that it really says. So each edge
is set against rivals: the same graph with that edge turned round, hung from another node, or with its value exchanged
for another. If "London was born in Ada" is likelier under a rival than under the given graph, the edge is doubtful.

The text is the same on both sides, so its fluency cancels out. The auxiliary heads are not asked: they read decoder
states that have attended to the graph, and can rebuild it whatever the text says.
"""

import math
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import fmean
from typing import Any, NamedTuple, Protocol

import torch

from .collator import Graph2TextCollator
from .errors import GraphError
from .graphs import Graph, Triple
from .kinds import Part, kind_named
from .language.lexicon import Lexicon
from .language.slips import unsupported
from .processing_graph2text import Graph2TextProcessor

_BATCH_TOKENS = 2000
# An edge is doubtful once a rival makes the text this many nats likelier, and by a share of the text's own
# surprisal, since a model is less sure about texts unlike its own. The scale sets how fast belief falls.
_TOLERANCE, _TOLERATED_SHARE, _SCALE = 1.5, 0.03, 2.0
_SHARE_IF_UNSAID, _SHARE_FOR_EACH_ADDITION, _LIKELIHOOD_WEIGHT = 0.1, 0.6, 0.1


class Evidence(NamedTuple):
    """How far the text states each edge, and how far it fits the graph in other ways, from 0 to 1."""

    edges: dict[Triple, float]
    fit: float = 1.0


class Witness(Protocol):
    def __call__(self, pairs: Sequence[tuple[Graph, str]]) -> Sequence[Evidence | GraphError]: ...


class Judge:
    """The processor finds the nodes in a text, and the witness weighs the edges."""

    def __init__(self, processor: Graph2TextProcessor, witness: Witness) -> None:
        self.processor, self.witness = processor, witness

    def __call__(self, pairs: Sequence[tuple[Graph, str]]) -> list[dict[str, Any] | GraphError]:
        """For each graph and text: `missing`, `doubtful`, `unsupported` and `score`."""
        return [
            evidence if isinstance(evidence, GraphError) else self._verdict(graph, text, evidence)
            for (graph, text), evidence in zip(pairs, self.witness(pairs), strict=True)
        ]

    def _verdict(self, graph: Graph, text: str, evidence: Evidence) -> dict[str, Any]:
        kind, lexicon = kind_named(graph.kind), self.processor.lexicon
        worded = kind.word(graph, lexicon)
        said = kind.expressed(worded.graph, text, lexicon)
        unsaid = [node for node, labels in enumerate(worded.origins) if labels and node not in said]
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
            "score": round(score, 6) if text.strip() else 0.0,
        }


class _Trial(NamedTuple):
    """The rows of a small graph and of its rivals, and the edges that each rival disputes."""

    rows: list[dict[str, Any]]
    disputed: list[list[Triple]]


class Likelihood:
    """The witness of a graph-to-text model."""

    def __init__(self, model: Any, processor: Graph2TextProcessor) -> None:
        self.model, self.processor = model, processor
        self._kind, self._collator = kind_named(processor.kind), Graph2TextCollator(processor)

    def __call__(self, pairs: Sequence[tuple[Graph, str]]) -> list[Evidence | GraphError]:
        plans = [self._plan(graph, text) for graph, text in pairs]
        rows = [row for plan in plans if isinstance(plan, list) for trial in plan for row in trial.rows]
        log_probs = iter(self._log_probs(rows))
        return [plan if isinstance(plan, GraphError) else self._evidence(plan, log_probs) for plan in plans]

    def _plan(self, graph: Graph, text: str) -> list[_Trial] | GraphError:
        try:
            self.processor.check_kind(graph)
            parts = self._kind.split(graph, self.processor.max_edges)
            return [trial for part in parts for trial in self._trials(part, " ".join(text.split()), len(parts) == 1)]
        except GraphError as error:
            return error

    def _trials(self, part: Part, text: str, is_whole: bool) -> list[_Trial]:
        graph = part.facts
        said = text if is_whole else _sentences_about(graph, text, self.processor.lexicon)
        halves = self._kind.halve(part) if len(graph.edges) > self.processor.max_edges else []
        if not halves:
            try:
                rivals = list(self._kind.rivals(graph))
                rows = [self.processor.encode_for_scoring(each, said) for each in (graph, *(r.graph for r in rivals))]
                return [_Trial(rows, [[graph.triples[edge] for edge in rival.disputed] for rival in rivals])]
            except GraphError:
                if not (halves := self._kind.halve(part)):
                    raise
        return [trial for half in halves for trial in self._trials(half, text, False)]

    @torch.inference_mode()
    def _log_probs(self, rows: Sequence[dict[str, Any]]) -> list[float]:
        sizes = [max(len(row["input_ids"]), len(row["labels"])) for row in rows]
        order, found = sorted(range(len(rows)), key=lambda i: -sizes[i]), [0.0] * len(rows)
        start = 0
        while start < len(order):
            members = order[start : start + max(1, _BATCH_TOKENS // sizes[order[start]])]
            batch = {
                name: ids.to(self.model.device) for name, ids in self._collator([rows[i] for i in members]).items()
            }
            labels, _, _ = (batch.pop(name) for name in ("labels", "arcs", "graph_labels"))
            inputs = self.model.prepare_decoder_input_ids_from_labels(labels)
            logits = self.model(**batch, decoder_input_ids=inputs, use_cache=False).logits
            losses = torch.nn.functional.cross_entropy(logits.flatten(0, 1).float(), labels.flatten(), reduction="none")
            for member, loss in zip(members, losses.view_as(labels).sum(1).tolist(), strict=True):
                found[member] = -loss
            start += len(members)
        return found

    def _evidence(self, trials: list[_Trial], log_probs: Iterator[float]) -> Evidence:
        edges: dict[Triple, float] = {}
        fit, per_token = 1.0, []
        for trial in trials:
            own = next(log_probs)
            per_token.append(own / len(trial.rows[0]["labels"]))
            for disputed in trial.disputed:
                belief = (1 + math.tanh((own - next(log_probs) + _TOLERANCE - _TOLERATED_SHARE * own) / _SCALE / 2)) / 2
                edges |= {triple: min(belief, edges.get(triple, 1.0)) for triple in disputed}
                fit = fit if disputed else min(fit, belief)
        return Evidence(edges, fit * math.exp(_LIKELIHOOD_WEIGHT * fmean(per_token)))


def _sentences_about(part: Graph, text: str, lexicon: Lexicon) -> str:
    """For each edge of the part, the first of the sentences that mention most of its two ends, its target first."""
    kind = kind_named(part.kind)
    worded = kind.word(part, lexicon)
    mentions = kind.align(worded.graph, text, lexicon)
    # An initial or an abbreviation within a name does not end a sentence.
    gaps = [gap.end() for gap in re.finditer(r"[.!?]\W*? (?=\W?[^\Wa-z])", text)]
    cuts = [0, *(gap for gap in gaps if not any(m.start < gap < m.end for m in mentions)), len(text)]
    sentences = list(pairwise(cuts))
    nodes = [{m.node for m in mentions if start <= m.start < end} for start, end in sentences]
    chosen = set()
    for source, _, target in worded.graph.edges:
        worth = [2 * (target in said) + (source in said) for said in nodes]
        chosen |= {worth.index(max(worth))} if max(worth) else set()
    return "".join(text[slice(*sentences[number])] for number in sorted(chosen)).strip()
