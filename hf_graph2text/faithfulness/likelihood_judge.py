"""A judge that asks a graph-to-text model which graph a text says.

The model finds a text likelier under the graph that it really says. So each edge is set against contrasts: the same
graph with that edge turned round, hung from another node, or with its value exchanged for another. If "London was born
in Ada" is likelier under a contrast than under the given graph, the edge is doubtful. The text is the same on both
sides, so its fluency cancels out.

The biaffine head is asked too, but it reads decoder states that have attended to a graph, and favours that graph's
arcs whatever the text says. So it scores both sides' arcs under both graphs: the favour cancels, and the text decides.
"""

import math
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from statistics import fmean
from typing import Any, NamedTuple

import torch

from ..collator import Graph2TextCollator
from ..errors import GraphError
from ..graphs import Graph, Triple
from ..kinds import Kind, Part
from ..language.lexicon import Lexicon
from ..language.sentences import sentence_spans
from ..modules.batches import batches_by_length
from ..processing_graph2text import Graph2TextProcessor
from .verdicts import Evidence

_BATCH_TOKENS = 2000
# An edge is doubtful once a contrast is this many nats ahead, and by a share of the text's own surprisal, since a model
# is less sure about texts unlike its own. The scale sets how fast belief falls.
_TOLERANCE, _TOLERATED_SHARE, _SCALE = 1.5, 0.03, 2.0
_ARC_WEIGHT, _PERPLEXITY_WEIGHT = 0.15, 0.1
_SENTENCES_OF_A_NODE = 50

Arc = tuple[int, int, int]


class _Dispute(NamedTuple):
    """The edges that a contrast contradicts, the arcs that only the given graph has, and the contrast's own."""

    edges: list[Triple]
    own_arcs: list[Arc]
    contrast_arcs: list[Arc]


class _Trial(NamedTuple):
    """The rows of a small graph and of its contrasts. A row's `arcs` are those to score under it."""

    rows: list[dict[str, Any]]
    disputes: list[_Dispute]


class _LogProbs(NamedTuple):
    text: float
    arcs: dict[Arc, float]


class Likelihood:
    def __init__(self, model: Any, processor: Graph2TextProcessor) -> None:
        self.model, self.processor = model, processor
        self._kind = processor.own_kind
        self._collator = Graph2TextCollator(processor)

    def __call__(self, pairs: Sequence[tuple[Graph, str]]) -> list[Evidence | GraphError]:
        plans = [self._plan(graph, text) for graph, text in pairs]
        rows = [row for plan in plans if isinstance(plan, list) for trial in plan for row in trial.rows]
        log_probs = iter(self._log_probs(rows))
        return [plan if isinstance(plan, GraphError) else _evidence(plan, log_probs) for plan in plans]

    def _plan(self, graph: Graph, text: str) -> list[_Trial] | GraphError:
        try:
            self.processor.check_kind(graph)
            parts, text = self._kind.split(graph, self.processor.max_edges), " ".join(text.split())
            sentences = _Sentences(self._kind, graph, text, self.processor.lexicon)
            return [trial for part in parts for trial in self._trials(part, sentences, len(parts) == 1)]
        except GraphError as error:
            return error

    def _trials(self, part: Part, sentences: "_Sentences", is_whole: bool) -> list[_Trial]:
        graph = part.facts
        halves = self._kind.halve(part) if len(graph.edges) > self.processor.max_edges else []
        if not halves:
            try:
                return [self._trial(graph, sentences.text if is_whole else sentences.about(graph))]
            except GraphError:
                if not (halves := self._kind.halve(part)):
                    raise
        return [trial for half in halves for trial in self._trials(half, sentences, False)]

    def _trial(self, graph: Graph, text: str) -> _Trial:
        own = self.processor.encode_for_scoring(graph, text)
        rows, disputes = [own], []
        for contrast in self._kind.contrasts(graph):
            rows.append(row := self.processor.encode_for_scoring(contrast.graph, text))
            ours, theirs = (sorted(set(a["arcs"]) - set(b["arcs"])) for a, b in ((own, row), (row, own)))
            if self.model.triple_head is None or len(ours) != len(theirs) or len(own["labels"]) != len(row["labels"]):
                ours, theirs = [], []
            disputes.append(_Dispute([graph.triples[edge] for edge in contrast.disputed], ours, theirs))
            row["arcs"] = ours + theirs
        own["arcs"] = sorted({arc for row in rows[1:] for arc in row["arcs"]})
        return _Trial(rows, disputes)

    def _log_probs(self, rows: Sequence[dict[str, Any]]) -> list[_LogProbs]:
        sizes = [max(len(row["input_ids"]), len(row["labels"])) for row in rows]
        found: dict[int, _LogProbs] = {}
        for members in batches_by_length(sizes, _BATCH_TOKENS):
            found |= zip(members, self._batch_log_probs([rows[i] for i in members]), strict=True)
        return [found[i] for i in range(len(rows))]

    @torch.inference_mode()
    def _batch_log_probs(self, rows: Sequence[dict[str, Any]]) -> list[_LogProbs]:
        batch = {name: ids.to(self.model.device) for name, ids in self._collator(rows).items()}
        labels, arcs, _ = (batch.pop(name) for name in ("labels", "arcs", "graph_labels"))
        inputs = self.model.prepare_decoder_input_ids_from_labels(labels)
        output = self.model(**batch, decoder_input_ids=inputs, use_cache=False, output_hidden_states=True)
        logits = output.logits.flatten(0, 1).float()
        texts = -torch.nn.functional.cross_entropy(logits, labels.flatten(), reduction="none").view_as(labels).sum(1)
        of_arcs = iter(
            self.model.triple_head.log_probs(output.decoder_hidden_states[-1], labels >= 0, arcs).tolist()
            if arcs.numel()
            else ()
        )
        return [
            _LogProbs(text, {arc: next(of_arcs) for arc in row["arcs"]})
            for row, text in zip(rows, texts.tolist(), strict=True)
        ]


def _evidence(trials: list[_Trial], log_probs: Iterator[_LogProbs]) -> Evidence:
    edges: dict[Triple, float] = {}
    fit, per_token = 1.0, []
    for trial in trials:
        own = next(log_probs)
        per_token.append(own.text / len(trial.rows[0]["labels"]))
        for dispute in trial.disputes:
            contrast = next(log_probs)
            ours, theirs = (sum(own.arcs[arc] + contrast.arcs[arc] for arc in arcs) for arcs in dispute[1:])
            lead = own.text - contrast.text + _ARC_WEIGHT * (ours - theirs)
            belief = (1 + math.tanh((lead + _TOLERANCE - _TOLERATED_SHARE * own.text) / _SCALE / 2)) / 2
            edges |= {triple: min(belief, edges.get(triple, 1.0)) for triple in dispute.edges}
            fit = fit if dispute.edges else min(fit, belief)
    return Evidence(edges, fit * math.exp(_PERPLEXITY_WEIGHT * fmean(per_token or [0])))


class _Sentences:
    """A long text's sentences, with the words of the nodes that each mentions."""

    def __init__(self, kind: Kind, graph: Graph, text: str, lexicon: Lexicon) -> None:
        self.text, self._kind, self._lexicon = text, kind, lexicon
        worded = kind.word(graph, lexicon).graph
        mentions = kind.align(worded, text, lexicon)
        self._spans = sentence_spans(text, mentions)
        self._having: dict[str, dict[int, None]] = defaultdict(dict)
        for mention in mentions:
            self._having[worded.nodes[mention.node]][bisect_right(self._spans, (mention.start, math.inf)) - 1] = None

    def about(self, part: Graph) -> str:
        """For each edge, the first of the sentences that mention most of its two ends, its target first."""
        chosen = set()
        for source, _, target in self._kind.word(part, self._lexicon).graph.triples:
            ends = (self._having[target], self._having[source])
            tried = sorted({number for end in ends for number in islice(end, _SENTENCES_OF_A_NODE)})
            chosen |= {max(tried, key=lambda number: [number in end for end in ends])} if tried else set()
        return "".join(self.text[slice(*self._spans[number])] for number in sorted(chosen)).strip()
