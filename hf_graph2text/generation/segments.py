"""The pieces of a text, each with the facts that it says, and the result that they make together."""

from collections.abc import Sequence
from statistics import fmean
from typing import Any, Literal, NamedTuple

from ..faithfulness.verdicts import Verdict, verdict_of
from ..graphs import Graph

Result = dict[str, Any]


class Segment(NamedTuple):
    facts: Graph
    text: str
    by: Literal["model", "template", "literal"]
    verdict: Verdict
    score: float | None = None
    finished: bool = True


def joined(segments: Sequence[Segment], texts: Sequence[str], verified: bool, scored: bool) -> Result:
    """`texts` are those of the segments, each with the space that goes before it."""
    keys = ("missing", "doubtful", "unsupported")
    verdict = verdict_of(*([item for segment in segments for item in segment.verdict[key]] for key in keys))
    result: Result = {"generated_text": "".join(texts)} | (verdict if verified else {"missing": verdict["missing"]})
    result["segments"] = [
        {"text": text.lstrip(), "triples": list(map(list, s.facts.written or s.facts.triples)), "by": s.by}
        | ({"lines": list(s.facts.lines)} if s.facts.lines else {})
        for s, text in zip(segments, texts, strict=True)
    ]
    if scored:
        result["score"] = fmean([s.score or 0.0 for s in segments if s.by == "model"] or [0.0])
    return result


def faults_of(verdict: Verdict) -> str:
    """In words. Empty if the text is faithful, as far as it was checked."""
    notes = {
        "missing": verdict["missing"],
        "doubtful": [" | ".join(triple) for triple in verdict.get("doubtful", ())],
        "not in the graph": verdict.get("unsupported"),
    }
    return "  ".join(" ".join(f"{title}: {'; '.join(items)}".split()) for title, items in notes.items() if items)


def unjudged(error: Exception) -> Verdict:
    """What stands in the place of a text that cannot be judged."""
    return verdict_of((), (), ()) | {"faithful": False, "score": None, "error": str(error)}


def failure(error: Exception) -> Result:
    """What stands in the place of a graph that cannot be used."""
    return {"generated_text": "", **verdict_of((), (), ()), "faithful": False, "segments": [], "error": str(error)}
