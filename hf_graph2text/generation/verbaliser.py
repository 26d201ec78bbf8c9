"""The one loop from graphs to texts: plan parts, search, check, and retry what fails.

A part whose hypotheses all fail takes the next step that is open to it:

    facts           a greedy draft -> beams -> finish the names that it began -> halve it -> a literal sentence
    other graphs    reward the names that it left out, gently and then firmly -> halve it

Facts that can be neither halved nor replaced, as in sampling, are rewarded too. PyTorch is imported only with a model.
"""

import logging
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from itertools import islice
from typing import TYPE_CHECKING, Any

from ..errors import Graph2TextError, GraphError
from ..faithfulness.verification import Verifier
from ..graphs import Graph
from ..graphs.splitting import qualifiers_of
from ..kinds import Part, kind_named
from .paragraphs import flowing
from .patterns import Patterns
from .review import every_hypothesis, first_that_passes
from .segments import Result, Segment, joined
from .templates import Templates

if TYPE_CHECKING:
    from ..encoding.graph_encoding import GraphEncoding
    from .search import Task

logger = logging.getLogger(__name__)

# Graphs are sorted by length within a window of this many batches, which bounds memory and the wait for output.
_WINDOW_BATCHES = 8
_WINDOW_WITHOUT_A_MODEL, _LITERAL_GROUP = 512, 3
# Gently at first, which keeps most of the model's own wording.
_REWARDS = (3.5, 12.0)
# The mean log-probability of a draft that stands. Below it, beams often find a truer text than one that passes.
_SURE_DRAFT = -0.15
# Of kg-en's drafts for more facts, so few stand that they cost more than they save.
_MOST_DRAFTED_FACTS = 2


@dataclass
class _Job:
    """One part of a graph. `texts` has the segments of each text that is wanted, and `retries` say the part anew."""

    part: Part
    task: "Task | None" = None
    texts: list[list[Segment]] = field(default_factory=list)
    retries: list["_Job"] = field(default_factory=list)
    may_halve: bool = False
    passes: bool = False


class Verbaliser:
    """Without a model, it writes templates and literal sentences.

    Args:
        scores: Whether each result has a `score`: the mean log-probability of its tokens, as beam search ranks them.
        coverage: Whether a text that fails is tried again, or only reported.
        shortlist: Whether a search scores only the processor's frequent tokens and each source's. By default it does
            for a model that has no wordings of its own.
        anonymise: The form in which to use a dual model.
        verify: Whether texts are checked for more than their names and values.
        templates: A YAML file, or a mapping, from predicates to sentences.
        reuse_patterns: Whether facts like earlier ones are said in the same words, without the model.
        options: Arguments of `generate()`.
    """

    def __init__(
        self,
        model: Any = None,
        processor: "GraphEncoding | None" = None,
        batch_size: int | None = None,
        scores: bool = False,
        coverage: bool = True,
        shortlist: bool | None = None,
        anonymise: bool | None = None,
        verify: bool = True,
        templates: Any = None,
        reuse_patterns: bool = False,
        **options: Any,
    ) -> None:
        self._templates = templates if isinstance(templates, Templates) else Templates(templates)
        self._kind, self._max_edges, self._search, self._verifier = kind_named("triples"), _LITERAL_GROUP, None, None
        self.count, self.samples, self.window_size = 1, False, _WINDOW_WITHOUT_A_MODEL
        self._verify, self._coverage, self._is_english = verify, coverage, True
        self._patterns: Patterns | None = None
        if processor is None:
            return
        from .search import Search

        processor = processor if anonymise is None else processor.in_form(anonymise)
        self._search = search = Search(model, processor, batch_size, scores, coverage, shortlist, options)
        self._kind, self._max_edges = processor.own_kind, processor.max_edges
        self.count, self.samples = search.count, search.samples
        self.window_size = search.batch_size * (1 if self.samples else _WINDOW_BATCHES)
        self._is_english = ((search.model.terms or {}).get("language") or "en").startswith("en")
        if self._templates and not self._kind.holds_facts:
            raise Graph2TextError(f"templates are for triples, and the model reads {self._kind.name}")
        if verify:
            from ..faithfulness.checking import verifying_judge

            # Only a model on a pretrained backbone has a shortlist. The others are promised to need no network.
            is_judged = self._kind.holds_facts and self._is_english
            judge = verifying_judge(model, may_fetch=bool(processor.shortlist)) if is_judged else None
            familiar = None if processor.shortlist else frozenset(processor.arc_labels)
            self._verifier = Verifier(processor, processor.wordings if self._is_english else None, judge, familiar)
        if reuse_patterns:
            if not (self._verifier and self._falls_back):
                raise Graph2TextError("patterns are reused only for one verified English text of each graph of triples")
            self._patterns = Patterns(self._verifier, self._templates)

    def __call__(self, graphs: Iterable[Graph | GraphError]) -> Iterator[list[Result] | GraphError]:
        """Each graph's results, lazily and in order. An error keeps its graph's place."""
        remaining = iter(graphs)
        while window := list(islice(remaining, self.window_size)):
            yield from self.verbalise(window)

    def verbalise(self, graphs: Sequence[Graph | GraphError]) -> list[list[Result] | GraphError]:
        plans = [self._plan(graph) for graph in graphs]
        pending = [job for plan in plans if isinstance(plan, list) for job in plan if job.task]
        self._write(self._without_a_pattern(pending, self._patterns) if self._patterns else pending)
        return [
            plan if isinstance(plan, GraphError) else [self._result(plan, rank) for rank in range(self.count)]
            for plan in plans
        ]

    def _write(self, jobs: list[_Job]) -> None:
        workers = min(len(jobs), self._search.model.workers) if self._search else 0
        if workers < 2:
            return self._settle(jobs)
        # One thread's verification, which is Python, runs while the other's network does.
        with ThreadPoolExecutor(workers) as pool:
            list(pool.map(self._settle, (jobs[first::workers] for first in range(workers))))

    def _settle(self, pending: list[_Job]) -> None:
        while pending and self._search:
            self._search([job.task for job in pending if job.task], self._search.beams if self._chooses else self.count)
            self._review(pending)
            pending = [retry for job in pending for retry in self._retries(job) if retry.task]

    def _without_a_pattern(self, jobs: list[_Job], patterns: Patterns) -> list[_Job]:
        """The model writes the first job of each new sort, and those that its pattern then does not suit are left."""
        keyed = [(patterns.key(job.part.facts), job) for job in jobs]
        first = {key: job for key, job in reversed(keyed) if key not in patterns}
        self._write(list(first.values()))
        for job in first.values():
            patterns.learn(job.part.facts, self._best(job, 0))
        others = [job for key, job in keyed if first.get(key) is not job]
        for job in others:
            job.texts = [patterns.segments(job.part.facts)]
        return [job for job in others if not job.texts[0]]

    @property
    def _is_single(self) -> bool:
        return self.count == 1 and not self.samples

    @property
    def _chooses(self) -> bool:
        """Whether a hypothesis that fails verification gives way to the next."""
        return bool(self._verifier) and self._coverage and self._is_single and self._kind.holds_facts

    @property
    def _falls_back(self) -> bool:
        return self._chooses and self._is_english and not (self._search and self._search.is_held_short)

    def _plan(self, graph: Graph | GraphError) -> list[_Job] | GraphError:
        if isinstance(graph, GraphError):
            return graph
        try:
            if self._search:
                self._search.processor.check_kind(graph)
            elif not kind_named(graph.kind).holds_facts:
                raise graph.error(f"its kind is {graph.kind}, and literal sentences are for triples")
            parts = self._kind.split(graph, self._max_edges)
            jobs = [job for part in parts for job in self._templated(part)]
        except GraphError as error:
            return error
        is_free = self._search and self._coverage and not self._search.is_held_short
        for job in jobs:
            job.may_halve = self._is_single and bool(is_free or len(jobs) > 1)
        return jobs

    def _templated(self, part: Part) -> list[_Job]:
        """The part's facts that have templates or that the model cannot read, and the rest, the earlier in front."""
        if not self._search:
            return [self._written(part)]
        facts = part.facts
        own = [edge for edge in range(len(facts.edges) if self._templates else 0) if self._templates.of(facts, edge)]
        own += self._kind.misread(facts) if self._falls_back else []
        if not own:
            return self._jobs(part)
        qualifiers = qualifiers_of(facts)
        own = sorted({*own, *(qualifier for edge in own for qualifier in qualifiers.get(edge, ()))})
        rest = sorted(set(range(len(facts.edges))).difference(own))
        written = [self._written(Part(facts, facts.subgraph(own)))]
        parts = self._kind.split(facts.subgraph(rest), self._max_edges) if rest else []
        others = [job for other in parts for job in self._jobs(other)]
        return others + written if 0 in rest else written + others

    def _written(self, part: Part) -> _Job:
        return _Job(part, texts=[self._templates.segments(part.facts)] * self.count, passes=True)

    def _jobs(self, part: Part) -> list[_Job]:
        """A part that is too long for the model is halved until it fits."""
        try:
            task = self._search.task(part.graph) if self._search else None
        except GraphError:
            if halves := self._kind.halve(part):
                return [job for half in halves for job in self._jobs(half)]
            if self._falls_back:
                return [self._written(part)]
            raise
        if task and self._search:
            has_beams = self._search.has_usual_beams and self._search.beams > 1
            task.is_draft = self._chooses and has_beams and len(part.graph.edges) <= _MOST_DRAFTED_FACTS
        return [_Job(part, task, may_halve=True)]

    def _review(self, jobs: Sequence[_Job]) -> None:
        searched = [(job.part, job.task) for job in jobs if job.task]
        if self._chooses and self._verifier:
            found = first_that_passes(searched, self._verifier, polishes=self._is_english)
        else:
            found = every_hypothesis(searched, self._verifier)
        for job, (segments, passes) in zip(jobs, found, strict=True):
            job.texts, job.passes = [[segment] for segment in segments], passes

    def _retries(self, job: _Job) -> list[_Job]:
        assert job.task
        task, [first] = job.task, job.texts[0]
        if task.is_draft and not (job.passes and first.verdict["faithful"] and (first.score or 0) > _SURE_DRAFT):
            task.is_draft, task.hypotheses, task.plain, task.length = False, [], None, 0
            return [job]
        faults = [hypothesis.faults for hypothesis in task.hypotheses[: self.count] if hypothesis.faults]
        splits = self._kind.holds_facts and job.may_halve and self._coverage
        if splits and job.passes:
            return []
        if splits:
            if task.reward is None and faults[0].garbled:
                task.reward = 0.0
                return [job]
            job.retries = self._halves(job) or ([self._written(job.part)] if self._falls_back else [])
            if job.retries:
                return job.retries
        if any(fault.need_constraints for fault in faults) and (task.reward or 0) < _REWARDS[-1]:
            task.reward = next(reward for reward in _REWARDS if reward > (task.reward or 0))
            return [job]
        if job.may_halve and not splits and (first.verdict["missing"] or not first.finished):
            job.retries = self._halves(job)
        return job.retries

    def _halves(self, job: _Job) -> list[_Job]:
        return [smaller for part in self._kind.halve(job.part) for smaller in self._jobs(part)]

    def _best(self, job: _Job, rank: int) -> list[Segment]:
        own, smaller = job.texts[rank], [segment for retry in job.retries for segment in self._best(retry, rank)]
        if not smaller or not own[0].finished or (self._kind.holds_facts and self._coverage):
            return smaller or own
        return smaller if sum(len(s.verdict["missing"]) for s in smaller) < len(own[0].verdict["missing"]) else own

    def _result(self, plan: list[_Job], rank: int) -> Result:
        segments = [segment for job in plan for segment in self._best(job, rank)]
        if not all(segment.finished for segment in segments):
            logger.warning("%s", segments[0].facts.error("the text reached the length limit and is cut short"))
        texts = flowing(segments, uses_pronouns=self._falls_back)
        return joined(segments, texts, self._verify, bool(self._search and self._search.scores))
