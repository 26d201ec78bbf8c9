"""The texts of encoded graphs: a plain search, and then constrained ones for the few whose drafts have faults."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import torch
from transformers import LogitsProcessorList

from ..collator import Graph2TextCollator
from ..errors import Graph2TextError
from ..modules import beam_search
from ..processing_graph2text import Graph2TextProcessor
from .constraints import Constraints, CoverageGuide, Faults, Requirements

BATCH_SIZE = 64
# Attention grows with the square of a source, so long ones go in smaller batches, or they would take gigabytes.
_TOKEN_PAIRS_A_GRAPH = 72**2
# Gently at first, which keeps most of the model's own wording.
_REWARDS = (3.5, 12.0)


class Draft(NamedTuple):
    text: str
    score: float | None
    finished: bool
    faults: Faults | None


@dataclass(eq=False)
class Task:
    row: dict[str, Any]
    requirements: Requirements
    drafts: list[Draft] = field(default_factory=list)
    #: The values that any draft has left out, and the tokens of the first.
    left_out: set[int] = field(default_factory=set)
    length: int = 0


class Drafter:
    """Fills each task's `drafts` with its best `count` texts. `options` are arguments of `generate()`."""

    def __init__(
        self,
        model: Any,
        processor: Graph2TextProcessor,
        batch_size: int | None,
        scores: bool,
        coverage: bool,
        shortlist: bool,
        options: dict[str, Any],
    ) -> None:
        self.model, self.options, self.coverage = model, options, coverage
        if shortlist and not processor.shortlist:
            raise Graph2TextError("this model has no shortlist; only those on a pretrained backbone need one")
        self._shortlist = processor.shortlist if shortlist else None
        self.batch_size = BATCH_SIZE if batch_size is None else batch_size
        self.count = self._setting("num_return_sequences") or 1
        self.scores = scores or self.count > 1
        self.samples = bool(self._setting("do_sample"))
        self._beams = 1 if self._setting("num_beams") is None else self._setting("num_beams")
        if min(self.batch_size, self.count, self._beams) < 1:
            raise Graph2TextError("batch_size, num_beams and num_return_sequences must be at least 1")
        if self.count > self._beams and not (self.samples and self._beams == 1):
            raise Graph2TextError(
                f"{self.count} texts per graph need at least as many beams, or sampling with one beam"
            )
        if (self._setting("max_new_tokens") or 0) > processor.max_length:
            raise Graph2TextError(f"max_new_tokens is past the model's limit of {processor.max_length}")
        if not (self._setting("max_new_tokens") or self._setting("max_length")):
            self.options["max_length"] = processor.max_length
        self.is_held_short = (
            self._setting("max_new_tokens") or self._setting("max_length") or 0
        ) < processor.max_length
        self._collator, self._end = Graph2TextCollator(processor), processor.tokenizer.eos_token_id

    def __call__(self, tasks: Sequence[Task]) -> None:
        for reward in (None, *_REWARDS) if self.coverage else (None,):
            for batch in self._batches(tasks):
                self._draft(batch, reward)
            tasks = [task for task in tasks if any(d.faults and d.faults.need_constraints for d in task.drafts)]

    def _setting(self, name: str) -> Any:
        layers = (self.options.get("generation_config"), self.model.generation_config)
        values = (self.options.get(name), *(getattr(layer, name, None) for layer in layers))
        return next((value for value in values if value is not None), None)

    def _batches(self, tasks: Sequence[Task]) -> Iterator[list[Task]]:
        batch: list[Task] = []
        longest = 0
        # Sampling keeps the input's order, so that a seed gives what it gives in `model.generate()`.
        for task in tasks if self.samples else sorted(tasks, key=lambda task: len(task.row["input_ids"])):
            length = len(task.row["input_ids"])
            pairs = (len(batch) + 1) * max(longest, length) ** 2
            if batch and (
                len(batch) == self.batch_size or pairs > max(self.batch_size, BATCH_SIZE) * _TOKEN_PAIRS_A_GRAPH
            ):
                yield batch
                batch, longest = [], 0
            batch.append(task)
            longest = max(longest, length)
        if batch:
            yield batch

    def _draft(self, tasks: list[Task], reward: float | None) -> None:
        guide = None
        if reward is not None:
            guide = CoverageGuide(
                [Constraints(task.requirements, task.left_out, reward, task.length) for task in tasks], self._end
            )
        inputs = {name: ids.to(self.model.device) for name, ids in self._collator([t.row for t in tasks]).items()}
        sequences, scores = self._search(inputs, guide)
        rows, each = sequences[:, 1:].tolist(), len(sequences) // len(tasks)
        for number, task in enumerate(tasks):
            own = slice(number * each, (number + 1) * each)
            drafts = self._read(task, rows[own], scores[own], guide.constraints[number] if guide else None)
            if self.coverage:
                task.left_out |= task.requirements.unsaid(drafts[0].text) & task.requirements.values
                drafts = self._best(task.drafts, drafts)
                for draft in drafts:
                    task.left_out |= task.requirements.unsaid(draft.text) & task.requirements.values
            task.drafts = drafts[: self.count]

    def _read(
        self, task: Task, rows: list[list[int]], scores: Sequence[float | None], constraints: Constraints | None
    ) -> list[Draft]:
        """The rows as drafts, until there are enough without faults."""
        drafts: list[Draft] = []
        for row, score in zip(rows, scores, strict=True):
            finished = self._end in row
            tokens = tuple(row[: row.index(self._end) + 1] if finished else row)
            task.length = task.length or min(len(tokens), 2 * len(task.row["input_ids"]) + 8)
            finished &= not constraints or len(tokens) <= constraints.patience
            # A sample's score is normalised step by step, and has no reward to take back.
            if constraints and score is not None and not self.samples:
                penalty = self._setting("length_penalty")
                score -= constraints.earned(tokens) / len(tokens) ** (1.0 if penalty is None else penalty)
            text = task.requirements.source.text(tokens)
            faults = task.requirements.faults(text, finished, tokens) if self.coverage else None
            drafts.append(Draft(text, score, finished, faults))
            if not constraints and sum(not any(draft.faults or ()) for draft in drafts) == self.count:
                break
        return drafts

    def _best(self, earlier: list[Draft], later: list[Draft]) -> list[Draft]:
        if self.samples:
            # A sample keeps its place unless the one drawn under constraints is better.
            return [
                min(pair, key=lambda draft: draft.faults or ()) for pair in zip(earlier or later, later, strict=True)
            ]
        ranked = sorted(earlier + later, key=lambda draft: (draft.faults, -(draft.score or 0)))
        first = {draft.text: draft for draft in reversed(ranked)}
        return sorted(ranked, key=lambda draft: draft is not first[draft.text])[: self.count]

    @torch.inference_mode()
    def _search(self, inputs: dict[str, Any], guide: CoverageGuide | None) -> tuple[torch.Tensor, Sequence[Any]]:
        options = {**self.options, **inputs}
        if self.coverage and not self.samples:
            options["num_return_sequences"] = self._beams
        if search := beam_search.plain_search(self.model, options.get("generation_config"), options):
            steer, shortlist = (guide.steer, None) if guide else (None, self._shortlist)
            sequences, scores = beam_search.search(self.model, search, guide=steer, shortlist=shortlist, **inputs)
            return sequences, scores.tolist()
        if guide:
            options["logits_processor"] = LogitsProcessorList([*(options.get("logits_processor") or ()), guide])
        if not self.scores:
            sequences = self.model.generate(**options)
            return sequences, [None] * len(sequences)
        output = self.model.generate(**options, return_dict_in_generate=True, output_scores=True)
        if "sequences_scores" in output:
            return output.sequences, output.sequences_scores.tolist()
        steps = self.model.compute_transition_scores(output.sequences, output.scores, normalize_logits=True)
        ends = output.sequences[:, 1:] == self._end
        real = ends.cumsum(1) - ends.long() == 0
        return output.sequences, (steps.masked_fill(~real, 0).sum(1) / real.sum(1)).tolist()
