"""Batches for inference: rows of about one length, within a budget of padded tokens."""

from collections.abc import Iterator, Sequence


def batches_by_length(
    lengths: Sequence[int], budget: int, most_rows: int | None = None, power: int = 1, keep_order: bool = False
) -> Iterator[list[int]]:
    """The rows' numbers, short rows first. A batch costs its rows times its longest length to this `power`.

    >>> list(batches_by_length([9, 2, 3, 20], budget=10))
    [[1, 2], [0], [3]]
    """
    batch: list[int] = []
    longest = 0
    for row in range(len(lengths)) if keep_order else sorted(range(len(lengths)), key=lengths.__getitem__):
        longest = max(longest, lengths[row])
        if batch and (len(batch) == most_rows or (len(batch) + 1) * longest**power > budget):
            yield batch
            batch, longest = [], lengths[row]
        batch.append(row)
    if batch:
        yield batch
