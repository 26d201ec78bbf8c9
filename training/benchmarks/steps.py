"""The time of a training step."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from .measuring import seconds

_WARM_UP = 3


def step_times(trainers: Sequence[Any], steps: int) -> list[float]:
    """The mean seconds of each trainer's step, optimiser included. They take turns, so that a slow spell slows all."""
    streams, turns = list(map(_steps, trainers)), []
    for _ in range(_WARM_UP + steps):
        work = [partial(_step, trainer, next(stream)) for trainer, stream in zip(trainers, streams, strict=True)]
        work[0]()  # or the first model would compile this batch's bf16 kernels for the others
        turns.append(list(map(seconds, work)))
    return [sum(times[_WARM_UP:]) / steps for times in zip(*turns, strict=True)]


def _steps(trainer: Any) -> Iterator[list[Any]]:
    loader, batches = trainer.get_train_dataloader(), []
    while True:
        for batch in loader:
            batches.append({name: tensor.to(trainer.args.device) for name, tensor in batch.items()})
            if len(batches) == trainer.args.gradient_accumulation_steps:
                yield batches
                batches = []


def _step(trainer: Any, batches: list[Any]) -> None:
    import torch

    for batch in batches:
        with torch.autocast(trainer.args.device.type, torch.bfloat16, enabled=trainer.args.bf16):
            loss = trainer.compute_loss(trainer.model.train(), batch)
        loss.backward()
    norm = torch.nn.utils.clip_grad_norm_(trainer.model.parameters(), 1.0)
    trainer.create_optimizer().step()
    trainer.model.zero_grad()
    norm.item()  # waits for a GPU
