"""One round of search: the hypotheses of encoded graphs, plain or under constraints."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import torch
from transformers import LogitsProcessorList

from ..collator import Graph2TextCollator
from ..errors import Graph2TextError
from ..graphs import Graph
from ..modules import beam_search
from ..modules.batches import batches_by_length
from ..processing_graph2text import Graph2TextProcessor
from .constraints import Constraints, CoverageGuide, Faults, Requirements

BATCH_SIZE = 64
# Attention grows with the square of a source, so long ones go in smaller batches, or they would take gigabytes.
_TOKEN_PAIRS_A_GRAPH = 72**2


class Hypothesis(NamedTuple):
    text: str
    score: float | None
    finished: bool
    faults: Faults | None
    log_prob: float = 0.0


@dataclass(eq=False)
class Task:
    """With a `reward`, the next search is constrained. Zero only makes it finish the names that it begins."""

    row: dict[str, Any]
    requirements: Requirements
    reward: float | None = None
    hypotheses: list[Hypothesis] = field(default_factory=list)
    #: The values that any hypothesis has left out, and the tokens of the first.
    left_out: set[int] = field(default_factory=set)
    length: int = 0
    #: The first hypothesis of the search without constraints.
    plain: Hypothesis | None = None


def _is_strained(forced: Hypothesis, plain: Hypothesis, requirements: Requirements) -> bool:
    if not plain.finished:
        return False
    gained = len(requirements.unsaid(plain.text) - requirements.unsaid(forced.text))
    is_unlikely = plain.log_prob - forced.log_prob > requirements.source.kind.nats_for_a_node * max(1, gained)
    return is_unlikely or requirements.has_words_from_nowhere(forced.text, plain.text)


def _beams_for(model: Any, options: dict[str, Any], coverage: bool) -> dict[str, int]:
    """Sampling takes one. Several texts take spare ones, since two beams can be spelled the same once restored."""
    wanted, usual = options.get("num_return_sequences") or 1, model.generation_config.num_beams or 1
    if options.get("do_sample"):
        return {"num_beams": 1}
    is_search = wanted > 1 and not model.generation_config.do_sample
    return {"num_beams": max(usual, wanted * (2 if coverage else 1))} if is_search else {}


class Search:
    """Leaves each task with its best hypotheses so far. `options` are arguments of `generate()`."""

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
        self.model, self.processor, self.options, self.coverage = model, processor, options, coverage
        if shortlist and not processor.shortlist:
            raise Graph2TextError("this model has no shortlist; only those on a pretrained backbone need one")
        self._shortlist = processor.shortlist if shortlist else None
        self.batch_size = BATCH_SIZE if batch_size is None else batch_size
        if "num_beams" not in options and "generation_config" not in options:
            options |= _beams_for(model, options, coverage)
        self._settings = settings = beam_search.settings_of(model, options)
        self.count, self.beams = settings.get("num_return_sequences", 1), settings.get("num_beams", 1)
        self.scores, self.samples = scores or self.count > 1, bool(settings.get("do_sample"))
        if min(self.batch_size, self.count, self.beams) < 1:
            raise Graph2TextError("batch_size, num_beams and num_return_sequences must be at least 1")
        if self.count > self.beams and not (self.samples and self.beams == 1):
            raise Graph2TextError(
                f"{self.count} texts per graph need at least as many beams, or sampling with one beam"
            )
        limit = "max_new_tokens" if settings.get("max_new_tokens") else "max_length"
        if not settings.get(limit):
            settings[limit] = options[limit] = processor.max_length
        if limit == "max_new_tokens" and settings[limit] > processor.max_length:
            raise Graph2TextError(f"{limit} is past the model's limit of {processor.max_length}")
        self.is_held_short = settings[limit] < processor.max_length
        if coverage and not self.samples:
            settings["num_return_sequences"] = options["num_return_sequences"] = self.beams
        self._collator, self._end = Graph2TextCollator(processor), processor.tokenizer.eos_token_id

    def task(self, graph: Graph) -> Task:
        source = self.processor.source(graph)
        return Task(self.processor.encode_source(source), Requirements(source))

    def __call__(self, tasks: Sequence[Task], keep: int) -> None:
        budget = max(self.batch_size, BATCH_SIZE) * _TOKEN_PAIRS_A_GRAPH
        for is_plain in (True, False):
            alike = [task for task in tasks if (task.reward is None) == is_plain]
            lengths = [len(task.row["input_ids"]) for task in alike]
            # Sampling keeps the input's order, so that a seed gives what it gives in `model.generate()`.
            for batch in batches_by_length(lengths, budget, self.batch_size, power=2, keep_order=self.samples):
                self._draft([alike[number] for number in batch], keep)

    def _draft(self, tasks: list[Task], keep: int) -> None:
        constraints = [
            Constraints(task.requirements, task.left_out if task.reward else (), task.reward, task.length)
            for task in tasks
            if task.reward is not None
        ]
        inputs = {name: ids.to(self.model.device) for name, ids in self._collator([t.row for t in tasks]).items()}
        sequences, scores = self._search(inputs, CoverageGuide(constraints, self._end) if constraints else None)
        rows, each = sequences[:, 1:].tolist(), len(sequences) // len(tasks)
        for number, task in enumerate(tasks):
            own = slice(number * each, (number + 1) * each)
            found = self._read(task, rows[own], scores[own], constraints[number] if constraints else None, keep)
            if self.coverage:
                first, found = found[0], self._best(task.hypotheses, found)[:keep]
                for hypothesis in (first, *found[: self.count]):
                    task.left_out |= task.requirements.unsaid(hypothesis.text) & task.requirements.values
            task.hypotheses = found[:keep]

    def _read(
        self,
        task: Task,
        rows: list[list[int]],
        scores: Sequence[float | None],
        constraints: Constraints | None,
        enough: int,
    ) -> list[Hypothesis]:
        """The rows as hypotheses, until there are enough without faults."""
        found: list[Hypothesis] = []
        for row, score in zip(rows, scores, strict=True):
            finished = self._end in row
            tokens = tuple(row[: row.index(self._end) + 1] if finished else row)
            task.length = task.length or min(len(tokens), 2 * len(task.row["input_ids"]) + 8)
            finished &= not constraints or len(tokens) <= constraints.patience
            # A sample's score is normalised step by step, and has no reward to take back.
            if constraints and score is not None and not self.samples:
                score -= constraints.earned(tokens) / len(tokens) ** self._settings.get("length_penalty", 1.0)
            text = task.requirements.source.text(tokens)
            faults = task.requirements.faults(text, finished, tokens) if self.coverage else None
            log_prob = (score or 0.0) * len(tokens) ** self._settings.get("length_penalty", 1.0)
            one = Hypothesis(text, score, finished, faults, log_prob)
            task.plain = task.plain or one
            if faults and task.reward and not self.samples:
                one = one._replace(faults=faults._replace(strained=_is_strained(one, task.plain, task.requirements)))
            found.append(one)
            if not constraints and sum(not any(hypothesis.faults or ()) for hypothesis in found) == enough:
                break
        return found

    def _best(self, earlier: list[Hypothesis], later: list[Hypothesis]) -> list[Hypothesis]:
        if self.samples:
            # A sample keeps its place unless the one drawn under constraints is better.
            return [min(pair, key=lambda one: one.faults or ()) for pair in zip(earlier or later, later, strict=True)]
        ranked = sorted(earlier + later, key=lambda one: (one.faults, -(one.score or 0)))
        first = {one.text: one for one in reversed(ranked)}
        return sorted(ranked, key=lambda one: one is not first[one.text])

    @torch.inference_mode()
    def _search(self, inputs: dict[str, Any], guide: CoverageGuide | None) -> tuple[torch.Tensor, Sequence[Any]]:
        if plain := beam_search.plain_search(self.model, {**self._settings, **inputs}):
            steer, shortlist = (guide.steer, None) if guide else (None, self._shortlist)
            sequences, scores = beam_search.search(self.model, plain, guide=steer, shortlist=shortlist, **inputs)
            return sequences, scores.tolist()
        options = {**self.options, **inputs}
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
