"""From a part's hypotheses to its segments: each gets a verdict, and the first that passes is chosen."""

from collections.abc import Iterator, Sequence
from itertools import chain
from operator import attrgetter
from typing import TYPE_CHECKING, NamedTuple

from ..faithfulness.verdicts import verdict_of
from ..faithfulness.verification import Ruling, Verifier
from ..kinds import Part
from .polish import polished
from .segments import Segment

if TYPE_CHECKING:
    from .search import Task


class Reviewed(NamedTuple):
    segments: list[Segment]
    passes: bool


class _Candidate(NamedTuple):
    segment: Segment
    ruling: Ruling | None
    is_sound: bool


def every_hypothesis(searched: Sequence[tuple[Part, "Task"]], verifier: Verifier | None) -> list[Reviewed]:
    """The hypotheses in the search's order, whatever their verdicts."""
    candidates = [list(_candidates(part, task, verifier)) for part, task in searched]
    judged = iter(_judged([candidate for own in candidates for candidate in own], verifier))
    return [Reviewed([next(judged) for _ in own], own[0].is_sound) for own in candidates]


def first_that_passes(searched: Sequence[tuple[Part, "Task"]], verifier: Verifier, polishes: bool) -> list[Reviewed]:
    """Or else the best that fails. The rules and the judge read only as many hypotheses as they must."""
    chosen, waiting = [], {}
    for number, (part, task) in enumerate(searched):
        first = next(rest := _candidates(part, task, verifier, polishes))
        chosen.append(Reviewed([first.segment], False))
        waiting[number] = filter(attrgetter("is_sound"), chain([first], rest))
    # Without its wordings, what the judge alone doubts may be how a model was taught to say it. It is only reported.
    is_advice, is_first_turn = verifier.taught is None, True
    while due := {number: candidate for number, own in waiting.items() if (candidate := next(own, None))}:
        judged = dict(zip(due, _judged(list(due.values()), verifier), strict=True))
        for number, segment in judged.items():
            if is_first_turn or segment.verdict["faithful"]:
                chosen[number] = Reviewed([segment], segment.verdict["faithful"] or is_advice)
        waiting, is_first_turn = {n: waiting[n] for n in due if not judged[n].verdict["faithful"]}, False
    return chosen


def _candidates(part: Part, task: "Task", verifier: Verifier | None, polishes: bool = False) -> Iterator[_Candidate]:
    source = task.requirements.source
    worded = source.worded if part.facts is part.graph else source.kind.word(part.facts, source.lexicon)
    is_known = worded is source.worded
    for text, score, finished, faults, _ in task.hypotheses:
        text = polished(text, worded.graph) if polishes and finished else text
        missing = worded.labels(
            task.requirements.unsaid(text) if is_known else source.kind.unsaid(worded, text, source.lexicon)
        )
        ruling = verifier.rule(part.facts, worded, text, missing) if verifier else None
        verdict = ruling.verdict if ruling else verdict_of(missing, (), ())
        segment = Segment(part.facts, text, "model", verdict, score, finished)
        yield _Candidate(segment, ruling, verdict["faithful"] and finished and not any(faults or ()))


def _judged(candidates: Sequence[_Candidate], verifier: Verifier | None) -> list[Segment]:
    if not verifier:
        return [candidate.segment for candidate in candidates]
    verdicts = verifier.judged([candidate.ruling for candidate in candidates if candidate.ruling])
    return [one.segment._replace(verdict=verdict) for one, verdict in zip(candidates, verdicts, strict=True)]
