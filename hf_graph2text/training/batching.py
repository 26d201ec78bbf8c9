"""Batches of about the same number of tokens, from graphs of about the same length."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from torch.utils.data import DataLoader

from ..collator import targets_of
from ..encoding.padding import IGNORED

_BUCKET_RATIO = 1.12


def row_sizes(row: Mapping[str, Any]) -> list[int]:
    """The length of the source, the length of the longest target, and the number of targets."""
    lengths = [len(labels) for labels, _, _ in targets_of(row)]
    return [len(row["input_ids"]), max(lengths), len(lengths)]


class TokenBudgetSampler:
    """Every epoch has the same number of batches, and the seed and the epoch decide them, so a run can resume.

    A graph costs the tokens of its source or of its padded targets, whichever is more. Batches average `max_tokens`.
    """

    def __init__(self, sizes: Sequence[Sequence[int]], max_tokens: int, seed: int) -> None:
        self.source, self.target, texts = np.asarray(sizes).T
        self.costs = np.maximum(self.source, self.target * texts)
        self.count = min(len(self.costs), math.ceil(self.costs.sum() / max_tokens))
        self.seed, self.epoch = seed, 0

    def set_epoch(self, epoch: int) -> None:
        self.epoch = epoch

    def __len__(self) -> int:
        return self.count

    def __iter__(self) -> Iterator[list[int]]:
        rng = np.random.default_rng([self.seed, self.epoch])
        buckets = np.floor(np.log(self.target) / np.log(_BUCKET_RATIO) + rng.random())
        # Sources grow in one bucket and shrink in the next, so that a batch across two has similar ones.
        direction = np.where(buckets % 2, -1, 1)
        order = np.lexsort((direction * self.source * rng.uniform(0.95, 1.05, len(buckets)), buckets))
        total = self.costs[order].cumsum()
        steps = np.arange(1, self.count)
        cuts = np.searchsorted(total, total[-1] * steps / self.count) + 1
        # No batch may be empty, even beside a graph that is larger than the budget.
        cuts = np.minimum(np.maximum.accumulate(cuts - steps), len(order) - self.count) + steps
        batches = np.split(order, cuts)
        return (batches[i].tolist() for i in rng.permutation(self.count))


class EpochLoader(DataLoader):
    batch_sampler: TokenBudgetSampler

    def set_epoch(self, epoch: int) -> None:
        self.batch_sampler.set_epoch(epoch)


class ShareCollator:
    """Collates one process's share of a batch, so that any number of processes take the same steps."""

    def __init__(self, collator: Any, rank: int, processes: int) -> None:
        self.collator, self.rank, self.processes = collator, rank, processes

    def __call__(self, rows: Sequence[Mapping[str, Any]]) -> Any:
        # A process with no share still has to take part in the backward pass.
        idle = {**rows[0], "labels": [IGNORED], "arcs": [], "graph_labels": [IGNORED]}
        return self.collator(rows[self.rank :: self.processes] or [idle])
