"""Split, generate and join: the one way from graphs to texts for the pipeline, the command line and evaluation."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from statistics import fmean
from typing import Any, NamedTuple

import torch

from . import decoding
from .collator import Graph2TextCollator
from .errors import Graph2TextError, GraphError
from .graphs import Graph
from .kinds import Part, kind_named
from .processing_graph2text import Graph2TextProcessor

logger = logging.getLogger(__name__)

BATCH_SIZE = 64
# Graphs are sorted by length within a window of this many batches, which bounds memory and the wait for output.
_WINDOW_BATCHES = 8

Result = dict[str, Any]


class Text(NamedTuple):
    text: str
    score: float | None
    complete: bool


@dataclass
class _Job:
    """One part of a graph. If it is said better in smaller parts, those are its `retries`."""

    part: Part
    row: dict[str, Any]
    texts: list[Text] = field(default_factory=list)
    retries: list["_Job"] = field(default_factory=list)


class Verbaliser:
    """
    Args:
        scores: Whether each result has a `score`: the mean log-probability of its tokens, as beam search ranks them.
        options: Arguments of `generate()`.
    """

    def __init__(
        self,
        model: Any,
        processor: Graph2TextProcessor,
        batch_size: int | None = None,
        scores: bool = False,
        **options: Any,
    ) -> None:
        self.model, self.processor, self.options = model, processor, options
        self.batch_size = BATCH_SIZE if batch_size is None else batch_size
        self.count = self._setting("num_return_sequences") or 1
        self.scores = scores or self.count > 1
        self.samples = bool(self._setting("do_sample"))
        beams = self._setting("num_beams")
        if min(self.batch_size, self.count, 1 if beams is None else beams) < 1:
            raise Graph2TextError("batch_size, num_beams and num_return_sequences must be at least 1")
        if self.count > (beams or 1) and not (self.samples and (beams or 1) == 1):
            raise Graph2TextError(
                f"{self.count} texts per graph need at least as many beams, or sampling with one beam"
            )
        if (self._setting("max_new_tokens") or 0) > processor.max_length:
            raise Graph2TextError(f"max_new_tokens is past the model's limit of {processor.max_length}")
        if not (self._setting("max_new_tokens") or self._setting("max_length")):
            self.options["max_length"] = processor.max_length
        self._kind = kind_named(processor.kind)
        self._collator = Graph2TextCollator(processor)

    @property
    def window_size(self) -> int:
        return self.batch_size * (1 if self.samples else _WINDOW_BATCHES)

    def __call__(self, graphs: Iterable[Graph | GraphError]) -> Iterator[list[Result] | GraphError]:
        """Each graph's results, lazily and in order. An error keeps its graph's place."""
        remaining = iter(graphs)
        while window := list(islice(remaining, self.window_size)):
            yield from self.verbalise(window)

    def verbalise(self, graphs: Sequence[Graph | GraphError]) -> list[list[Result] | GraphError]:
        plans = [self._plan(graph) for graph in graphs]
        self._run([job for plan in plans if isinstance(plan, list) for job in plan])
        pending = [job for plan in plans if isinstance(plan, list) and len(plan) > 1 for job in plan]
        while pending and self.count == 1 and not self.samples:
            for job in pending:
                if self._unsaid(job) or not job.texts[0].complete:
                    job.retries = [smaller for part in self._kind.halve(job.part) for smaller in self._jobs(part)]
            pending = [retry for job in pending for retry in job.retries]
            self._run(pending)
        return [
            plan if isinstance(plan, GraphError) else [self._joined(plan, rank) for rank in range(self.count)]
            for plan in plans
        ]

    def _setting(self, name: str) -> Any:
        layers = (self.options.get("generation_config"), self.model.generation_config)
        values = (self.options.get(name), *(getattr(layer, name, None) for layer in layers))
        return next((value for value in values if value is not None), None)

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
            return [_Job(part, self.processor.encode(part.graph))]
        except GraphError:
            if not (halves := self._kind.halve(part)):
                raise
            return [job for half in halves for job in self._jobs(half)]

    def _run(self, jobs: list[_Job]) -> None:
        # Sampling keeps the input's order, so that a seed gives what it gives in `model.generate()`.
        ordered = jobs if self.samples else sorted(jobs, key=lambda job: len(job.row["input_ids"]))
        for start in range(0, len(ordered), self.batch_size):
            batch = ordered[start : start + self.batch_size]
            inputs = {name: ids.to(self.model.device) for name, ids in self._collator([j.row for j in batch]).items()}
            sequences, scores = self._generate(inputs)
            texts = self.processor.batch_decode(sequences, graphs=[job.part.graph for job in batch])
            complete = (sequences[:, 1:] == self.processor.tokenizer.eos_token_id).any(dim=1).tolist()
            for i, text in enumerate(map(Text, texts, scores, complete)):
                batch[i // self.count].texts.append(text)

    @torch.inference_mode()
    def _generate(self, inputs: dict[str, torch.Tensor]) -> tuple[torch.Tensor, Sequence[float | None]]:
        options = {**self.options, **inputs}
        if not self.scores:
            sequences = self.model.generate(**options)
            return sequences, [None] * len(sequences)
        if search := decoding.plain_search(self.model, options.get("generation_config"), options):
            sequences, scores = decoding.search(self.model, search, **inputs)
            return sequences, scores.tolist()
        output = self.model.generate(**options, return_dict_in_generate=True, output_scores=True)
        if "sequences_scores" in output:
            return output.sequences, output.sequences_scores.tolist()
        steps = self.model.compute_transition_scores(output.sequences, output.scores, normalize_logits=True)
        ends = output.sequences[:, 1:] == self.processor.tokenizer.eos_token_id
        real = ends.cumsum(1) - ends.long() == 0
        return output.sequences, (steps.masked_fill(~real, 0).sum(1) / real.sum(1)).tolist()

    def _unsaid(self, job: _Job, rank: int = 0) -> list[str]:
        return self.processor.missing(job.part.facts, job.texts[rank].text)

    def _best(self, job: _Job) -> list[_Job]:
        smaller = [best for retry in job.retries for best in self._best(retry)]
        if not smaller or not job.texts[0].complete:
            return smaller or [job]
        return smaller if sum(len(self._unsaid(part)) for part in smaller) < len(self._unsaid(job)) else [job]

    def _joined(self, plan: list[_Job], rank: int) -> Result:
        jobs = [best for job in plan for best in self._best(job)]
        texts = [job.texts[rank] for job in jobs]
        if not all(text.complete for text in texts):
            logger.warning("%s", jobs[0].part.facts.error("the text reached the length limit and is cut short"))
        result: Result = {
            "generated_text": " ".join(text.text for text in texts),
            "missing": list(dict.fromkeys(label for job in jobs for label in self._unsaid(job, rank))),
            "segments": [
                {"text": text.text, "triples": [list(t) for t in job.part.facts.written or job.part.facts.triples]}
                for job, text in zip(jobs, texts, strict=True)
            ],
        }
        if self.scores:
            result["score"] = fmean(text.score or 0.0 for text in texts)
        return result
