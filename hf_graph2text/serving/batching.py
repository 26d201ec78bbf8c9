"""Requests that arrive together are worked on together, in one thread, so that they share the model's batches."""

import asyncio
from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from typing import Any, NamedTuple

_ROUND_ITEMS = 128

Work = Callable[[Sequence[Any]], Sequence[Any]]


class QueueFull(Exception):
    pass


class _Request(NamedTuple):
    key: Hashable
    work: Work
    items: Sequence[Any]
    reply: asyncio.Future


class Batcher:
    """It never waits for company: a round takes whatever came while the last one ran."""

    def __init__(self, most_items: int) -> None:
        self.most_items, self.items = most_items, 0
        self._waiting: list[_Request] = []
        self._thread = ThreadPoolExecutor(1)
        self._worker: asyncio.Task | None = None

    async def __call__(self, key: Hashable, work: Work, items: Sequence[Any]) -> list[Any]:
        """`work` gives a result for each item. Requests with equal keys have to have the same."""
        if self.items + len(items) > self.most_items:
            raise QueueFull
        self.items += len(items)
        self._waiting.append(request := _Request(key, work, items, asyncio.get_running_loop().create_future()))
        if not self._worker or self._worker.done():
            self._worker = asyncio.create_task(self._work())
        return await asyncio.shield(request.reply)

    async def _work(self) -> None:
        while self._waiting:
            taken, items = self._next_round()
            try:
                results = iter(await asyncio.get_running_loop().run_in_executor(self._thread, taken[0].work, items))
            except Exception as error:
                for request in taken:
                    request.reply.set_exception(error)
            else:
                for request in taken:
                    request.reply.set_result(list(islice(results, len(request.items))))
            self.items -= len(items)

    def _next_round(self) -> tuple[list[_Request], list[Any]]:
        """The oldest request, and those like it."""
        taken: list[_Request] = []
        items: list[Any] = []
        left = []
        for request in self._waiting:
            if not taken or (request.key == taken[0].key and len(items) + len(request.items) <= _ROUND_ITEMS):
                taken.append(request)
                items += request.items
            else:
                left.append(request)
        self._waiting = left
        return taken, items
