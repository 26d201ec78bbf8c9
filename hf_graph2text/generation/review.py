"""From a part's hypotheses to its segments: each gets a verdict, and the first that passes is chosen."""

from collections.abc import Sequence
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
    candidates = [_candidates(part, task, verifier) for part, task in searched]
    judged = iter(_judged([candidate for own in candidates for candidate in own], verifier))
    return [Reviewed([next(judged) for _ in own], own[0].is_sound) for own in candidates]


def first_that_passes(searched: Sequence[tuple[Part, "Task"]], verifier: Verifier, polishes: bool) -> list[Reviewed]:
    """Or else the best that fails. The judge reads only as many hypotheses as it must."""
    candidates = [_candidates(part, task, verifier, polishes) for part, task in searched]
    chosen = [Reviewed([own[0].segment], False) for own in candidates]
    sound = [[candidate for candidate in own if candidate.is_sound] for own in candidates]
    # Without its wordings, what the judge alone doubts may be how a model was taught to say it. It is only reported.
    is_advice = verifier.taught is None
    for turn in range(max(map(len, sound))):
        due = [n for n, own in enumerate(sound) if turn < len(own)]
        due = [n for n in due if not (turn and chosen[n].segments[0].verdict["faithful"])]
        for number, segment in zip(due, _judged([sound[n][turn] for n in due], verifier), strict=True):
            if not turn or segment.verdict["faithful"]:
                chosen[number] = Reviewed([segment], segment.verdict["faithful"] or is_advice)
    return chosen


def _candidates(part: Part, task: "Task", verifier: Verifier | None, polishes: bool = False) -> list[_Candidate]:
    source, found = task.requirements.source, []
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
        found.append(_Candidate(segment, ruling, verdict["faithful"] and finished and not any(faults or ())))
    return found


def _judged(candidates: Sequence[_Candidate], verifier: Verifier | None) -> list[Segment]:
    if not verifier:
        return [candidate.segment for candidate in candidates]
    verdicts = verifier.judged([candidate.ruling for candidate in candidates if candidate.ruling])
    return [one.segment._replace(verdict=verdict) for one, verdict in zip(candidates, verdicts, strict=True)]
