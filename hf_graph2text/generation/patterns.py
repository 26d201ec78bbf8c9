"""Say a table's row as an earlier one was said, with its own names and numbers in their places."""

import re
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from ..faithfulness.verification import Verifier
from ..graphs import Graph
from ..kinds import Worded
from ..language.wording import MONTHS
from .polish import polished
from .segments import Segment
from .templates import Templates

_MOST_PATTERNS = 50_000


class _Pattern(NamedTuple):
    """`pieces` are runs of text and the numbers of worded nodes. A segment that no model wrote has none."""

    edges: list[int]
    pieces: list[str | int]
    score: float | None


class Patterns:
    """The rules verify every text. The judge has read only the one that its pattern was made of."""

    def __init__(self, verifier: Verifier, templates: Templates) -> None:
        self._verifier, self._templates = verifier, templates
        self._known: dict[Hashable, list[_Pattern]] = {}

    def __contains__(self, key: Hashable) -> bool:
        return key in self._known

    def key(self, facts: Graph) -> Hashable:
        worded = self._worded(facts).graph
        return facts.edges, worded.edges, tuple(map(_shape, worded.nodes))

    def learn(self, facts: Graph, segments: Sequence[Segment]) -> None:
        worded, numbers = self._worded(facts).graph, {triple: n for n, triple in enumerate(facts.triples)}
        patterns = []
        for segment in segments:
            pieces = self._pieces(worded, segment) if segment.by == "model" else []
            if pieces is None or not segment.verdict["faithful"]:
                return
            patterns.append(_Pattern([numbers[triple] for triple in segment.facts.triples], pieces, segment.score))
        if len(self._known) < _MOST_PATTERNS:
            self._known[self.key(facts)] = patterns

    def segments(self, facts: Graph) -> list[Segment]:
        """Empty if there is no pattern for these facts, or its text does not pass."""
        nodes, found = self._worded(facts).graph.nodes, []
        for edges, pieces, score in self._known.get(self.key(facts), ()):
            own = facts.subgraph(edges)
            if not pieces:
                found += self._templates.segments(own)
                continue
            worded, wording = self._worded(own), self._verifier.wording
            text = polished(
                "".join(piece if isinstance(piece, str) else nodes[piece] for piece in pieces), worded.graph
            )
            missing = worded.labels(wording.kind_of(own).unsaid(worded, text, wording.lexicon))
            verdict = self._verifier.rule(own, worded, text, missing).verdict
            if not verdict["faithful"]:
                return []
            found.append(Segment(own, text, "model", verdict, score))
        return found

    def _worded(self, facts: Graph) -> Worded:
        return self._verifier.wording.kind_of(facts).word(facts, self._verifier.wording.lexicon)

    def _pieces(self, worded: Graph, segment: Segment) -> list[str | int] | None:
        """None if a name is said in other words than its own, which would not suit the next."""
        wording, text, position = self._verifier.wording, segment.text, 0
        pieces: list[str | int] = []
        for node, start, end, _ in wording.kind_of(segment.facts).align(worded, text, wording.lexicon):
            if _shape(worded.nodes[node]) != worded.nodes[node]:
                if text[start:end] != worded.nodes[node]:
                    return None
                pieces += [text[position:start], node]
                position = end
        return [*pieces, text[position:]]


def _shape(words: str) -> str:
    """What a sentence's grammar can depend on. A lower-case value is a word of the sentence, and stands for itself.

    >>> [_shape(words) for words in ("Alder Lamp", "1.2 kg", "1", "1904", "May 4, 1990", "oak", "Ann and Bo")]
    ['<name>', '<number> kg', '1', '<year>', '<month> <number>, <year>', 'oak', '<names>']
    """
    if words[0].isupper() and not re.match(rf"({'|'.join(MONTHS)}) \d", words):
        return f"{'The ' * words.startswith('The ')}<name{'s' * (' and ' in words)}>"
    words = re.sub(r"\b(1\d|20)\d\d\b(?![.,]\d)", "<year>", re.sub(rf"^({'|'.join(MONTHS)})", "<month>", words))
    return words if re.match(r"[01]( |$)", words) else re.sub(r"\d+([.,]\d+)*", "<number>", words)
