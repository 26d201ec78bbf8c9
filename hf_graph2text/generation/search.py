"""One round of search: the hypotheses of encoded graphs, plain or under constraints."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..encoding.graph_encoding import GraphEncoding
from ..errors import Graph2TextError
from ..exported.model import ExportedModel
from ..graphs import Graph
from ..modules import beam_search
from ..modules.batches import batches_by_length
from .constraints import Constraints, CoverageGuide, Faults, Requirements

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
    #: Whether the next search is greedy, whatever the number of beams.
    is_draft: bool = False


def _is_strained(forced: Hypothesis, plain: Hypothesis, requirements: Requirements) -> bool:
    if not plain.finished:
        return False
    gained = len(requirements.unsaid(plain.text) - requirements.unsaid(forced.text))
    is_unlikely = plain.log_prob - forced.log_prob > requirements.source.kind.nats_for_a_node * max(1, gained)
    return is_unlikely or requirements.has_words_from_nowhere(forced.text, plain.text)


def _beams_for(own: dict[str, Any], options: dict[str, Any], coverage: bool) -> dict[str, int]:
    """Sampling takes one. Several texts take spare ones, since two beams can be spelled the same once restored."""
    wanted, usual = options.get("num_return_sequences") or 1, own.get("num_beams") or 1
    if options.get("do_sample"):
        return {"num_beams": 1}
    is_search = wanted > 1 and not own.get("do_sample")
    return {"num_beams": max(usual, wanted * (2 if coverage else 1))} if is_search else {}


class Search:
    """Leaves each task with its best hypotheses so far. `options` are arguments of `generate()`."""

    def __init__(
        self,
        model: Any,
        processor: GraphEncoding,
        batch_size: int | None,
        scores: bool,
        coverage: bool,
        shortlist: bool | None,
        options: dict[str, Any],
    ) -> None:
        self._has_dropout = getattr(model, "training", False)
        if not isinstance(model, ExportedModel):
            from .torch_model import TorchModel

            model = TorchModel(model, processor.tokenizer)
        self.model, self.processor, self.options, self.coverage = model, processor, options, coverage
        if shortlist and not processor.shortlist:
            raise Graph2TextError("this model has no shortlist; only those on a pretrained backbone need one")
        # A model that has wordings of its own may have words for them that an earlier release did not list.
        is_listed = processor.wordings == {} if shortlist is None else shortlist
        self._shortlist = processor.shortlist if is_listed else None
        self.batch_size = model.batch_size if batch_size is None else batch_size
        self.has_usual_beams = "num_beams" not in options and "generation_config" not in options
        if self.has_usual_beams:
            options |= _beams_for(model.generation_settings, options, coverage)
        self._settings = settings = beam_search.settings_of(model.generation_settings, options)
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
        self._end = processor.tokenizer.eos_token_id

    def task(self, graph: Graph) -> Task:
        source = self.processor.source(graph)
        return Task(self.processor.encode_source(source), Requirements(source))

    def __call__(self, tasks: Sequence[Task], keep: int) -> None:
        budget = max(self.batch_size, self.model.batch_size) * _TOKEN_PAIRS_A_GRAPH
        for sort in ((True, True), (True, False), (False, False)):
            alike = [task for task in tasks if (task.reward is None, task.is_draft) == sort]
            lengths = [len(task.row["input_ids"]) for task in alike]
            # Sampling keeps the input's order, so that a seed gives what it gives in `model.generate()`.
            for batch in batches_by_length(lengths, budget, self.batch_size, power=2, keep_order=self.samples):
                self._write([alike[number] for number in batch], keep)

    def _write(self, tasks: list[Task], keep: int) -> None:
        constraints = [
            Constraints(task.requirements, task.left_out if task.reward else (), task.reward, task.length)
            for task in tasks
            if task.reward is not None
        ]
        sequences, scores = self._search(tasks, CoverageGuide(constraints, self._end) if constraints else None)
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

    def _search(self, tasks: Sequence[Task], guide: CoverageGuide | None) -> tuple[Any, Sequence[Any]]:
        rows, greedy = [task.row for task in tasks], {"num_beams": 1, "num_return_sequences": 1}
        how = beam_search.plain_search(self._settings | (greedy if tasks[0].is_draft else {}))
        if not how or self._has_dropout:
            return self.model.generate(rows, self.options, guide, self.scores)
        decoder = self.model.decoder(rows, None if guide else self._shortlist)
        sequences, scores = beam_search.search(decoder, len(rows), how, guide)
        return sequences, scores.tolist()
