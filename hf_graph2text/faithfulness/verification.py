"""The verdict on a text that a model has just written: rules first, and then the judge for those that pass them."""

from collections.abc import Container, Sequence
from typing import NamedTuple

from ..errors import GraphError
from ..graphs import Graph
from ..kinds import Worded
from ..language.wordings import Wordings
from .accounting import Account, account
from .surface import phrases, unknown_names
from .verdicts import EdgeScorer, Evidence, Verdict, Wording, verdict_of

# More than `check` asks, since a false alarm here only makes a text plainer.
_LEAST_BELIEF = 0.85


class Ruling(NamedTuple):
    """A text's verdict by the rules, with what the judge's opinion of it will need."""

    graph: Graph
    text: str
    worded: Worded
    account: Account
    verdict: Verdict


class Verifier:
    """
    Args:
        taught: The wordings of the model's training texts. Without them, its words cannot be accounted for.
        judge: Reads only graphs of facts.
        familiar: The predicates that a model from scratch has often seen. It knows no English beyond its corpus.
    """

    def __init__(
        self,
        wording: Wording,
        taught: Wordings | None,
        judge: EdgeScorer | None,
        familiar: Container[str] | None = None,
    ) -> None:
        self.wording, self.taught, self.judge, self.familiar = wording, taught, judge, familiar

    def rule(self, graph: Graph, worded: Worded, text: str, missing: Sequence[str]) -> Ruling:
        kind, found = self.wording.kind_of(graph), Account(set(), [], set(), [])
        mentions = kind.align(worded.graph, text, self.wording.lexicon)
        if kind.holds_facts and self.taught is not None:
            found = account(worded.graph, text, mentions, self.taught, self.familiar)
        labels = [*worded.graph.nodes, *graph.nodes, *(edge.label for edge in worded.graph.edges)]
        names = unknown_names(text, mentions, labels, self.wording.is_common_word)
        added = found.unsupported + [name for name in names if not _overlaps(name, found.taught_words)]
        added += kind.added(worded.graph, text, self.wording.lexicon)
        doubtful = [triple for edge in sorted(found.doubtful) for triple in worded.facts[edge]]
        return Ruling(graph, text, worded, found, verdict_of(missing, doubtful, phrases(text, added)))

    def judged(self, rulings: Sequence[Ruling]) -> list[Verdict]:
        if not self.judge:
            return [ruling.verdict for ruling in rulings]
        found = self.judge([(ruling.graph, ruling.text) for ruling in rulings])
        least = 0.5 if self.taught is None else _LEAST_BELIEF
        return [_with_evidence(ruling, evidence, least) for ruling, evidence in zip(rulings, found, strict=True)]


def _with_evidence(ruling: Ruling, evidence: Evidence | GraphError, least_belief: float) -> Verdict:
    if isinstance(evidence, GraphError):
        raise evidence
    _, text, worded, found, verdict = ruling
    doubtful = [
        triple
        for edge, triples in enumerate(worded.facts)
        for triple in triples
        if evidence.edges.get(triple, 1.0) < least_belief and edge not in found.taught_edges
    ]
    # Every word is accounted for, and the judge does not know the model's own ways of saying things.
    added = [] if found.taught_words else phrases(text, evidence.unsupported)
    return verdict_of(verdict["missing"], verdict["doubtful"] + doubtful, verdict["unsupported"] + added)


def _overlaps(span: tuple[int, int], others: Sequence[tuple[int, int]]) -> bool:
    return any(start < span[1] and span[0] < end for start, end in others)
