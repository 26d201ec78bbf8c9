"""Split, generate and join: the one way from graphs to texts for the pipeline, the command line and evaluation."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from statistics import fmean
from typing import Any

from ..errors import GraphError
from ..graphs import Graph
from ..kinds import Part, kind_named
from ..processing_graph2text import Graph2TextProcessor
from .constraints import Requirements
from .search import Drafter, Task

logger = logging.getLogger(__name__)

# Graphs are sorted by length within a window of this many batches, which bounds memory and the wait for output.
_WINDOW_BATCHES = 8

Result = dict[str, Any]


@dataclass
class _Job:
    """One part of a graph. If it is said better in smaller parts, those are its `retries`."""

    part: Part
    task: Task
    retries: list["_Job"] = field(default_factory=list)


class Verbaliser:
    """
    Args:
        scores: Whether each result has a `score`: the mean log-probability of its tokens, as beam search ranks them.
        coverage: Whether the search is made to say every name and value.
        shortlist: Whether beam search scores only the processor's frequent tokens and each source's.
        anonymise: The form in which to use a dual model.
        options: Arguments of `generate()`.
    """

    def __init__(
        self,
        model: Any,
        processor: Graph2TextProcessor,
        batch_size: int | None = None,
        scores: bool = False,
        coverage: bool = True,
        shortlist: bool = False,
        anonymise: bool | None = None,
        **options: Any,
    ) -> None:
        self.processor = processor if anonymise is None else processor.in_form(anonymise)
        self._kind = kind_named(processor.kind).in_format(processor.format_version)
        self._drafter = Drafter(model, processor, batch_size, scores, coverage, shortlist, options)
        self.count, self.samples = self._drafter.count, self._drafter.samples

    @property
    def window_size(self) -> int:
        return self._drafter.batch_size * (1 if self.samples else _WINDOW_BATCHES)

    def __call__(self, graphs: Iterable[Graph | GraphError]) -> Iterator[list[Result] | GraphError]:
        """Each graph's results, lazily and in order. An error keeps its graph's place."""
        remaining = iter(graphs)
        while window := list(islice(remaining, self.window_size)):
            yield from self.verbalise(window)

    def verbalise(self, graphs: Sequence[Graph | GraphError]) -> list[list[Result] | GraphError]:
        plans = [self._plan(graph) for graph in graphs]
        self._drafter([job.task for plan in plans if isinstance(plan, list) for job in plan])
        pending = [
            job
            for plan in plans
            if isinstance(plan, list)
            for job in plan
            if len(plan) > 1 or (self._drafter.coverage and not self._drafter.is_held_short)
        ]
        while pending and self.count == 1 and not self.samples:
            for job in pending:
                if self._unsaid(job) or not job.task.drafts[0].finished:
                    job.retries = [smaller for part in self._kind.halve(job.part) for smaller in self._jobs(part)]
            pending = [retry for job in pending for retry in job.retries]
            self._drafter([job.task for job in pending])
        return [
            plan if isinstance(plan, GraphError) else [self._joined(plan, rank) for rank in range(self.count)]
            for plan in plans
        ]

    def _plan(self, graph: Graph | GraphError) -> list[_Job] | GraphError:
        if isinstance(graph, GraphError):
            return graph
        try:
            self.processor.check_kind(graph)
            return [job for part in self._kind.split(graph, self.processor.max_edges) for job in self._jobs(part)]
        except GraphError as error:
            return error

    def _jobs(self, part: Part) -> list[_Job]:
        try:
            source = self.processor.source(part.graph)
            return [_Job(part, Task(self.processor.encode_source(source), Requirements(source)))]
        except GraphError:
            if not (halves := self._kind.halve(part)):
                raise
            return [job for half in halves for job in self._jobs(half)]

    def _unsaid(self, job: _Job, rank: int = 0) -> list[str]:
        text, requirements = job.task.drafts[rank].text, job.task.requirements
        if job.part.facts is not job.part.graph:
            return self.processor.missing(job.part.facts, text)
        return requirements.source.worded.labels(requirements.unsaid(text))

    def _best(self, job: _Job) -> list[_Job]:
        smaller = [best for retry in job.retries for best in self._best(retry)]
        if not smaller or not job.task.drafts[0].finished:
            return smaller or [job]
        return smaller if sum(len(self._unsaid(part)) for part in smaller) < len(self._unsaid(job)) else [job]

    def _joined(self, plan: list[_Job], rank: int) -> Result:
        jobs = [best for job in plan for best in self._best(job)]
        texts = [job.task.drafts[rank] for job in jobs]
        if not all(text.finished for text in texts):
            logger.warning("%s", jobs[0].part.facts.error("the text reached the length limit and is cut short"))
        result: Result = {
            "generated_text": " ".join(text.text for text in texts),
            "missing": list(dict.fromkeys(label for job in jobs for label in self._unsaid(job, rank))),
            "segments": [
                {"text": text.text, "triples": [list(t) for t in job.part.facts.written or job.part.facts.triples]}
                for job, text in zip(jobs, texts, strict=True)
            ],
        }
        if self._drafter.scores:
            result["score"] = fmean(text.score or 0.0 for text in texts)
        return result
