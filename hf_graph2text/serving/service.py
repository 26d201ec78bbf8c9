"""From a request's graphs to their results, by way of the queue."""

import json
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import islice
from typing import Any

from ..errors import Graph2TextError, GraphError
from ..graphs import Graph
from ..readers.input_file import Entry
from ..readers.objects import as_graphs
from .batching import Batcher
from .bodies import MOST_EDGES, MOST_GRAPHS, MOST_WAITING_GRAPHS, Reading
from .models import Models, Sort, sort_of


class Service:
    def __init__(self, models: Models) -> None:
        self.models, self.batcher = models, Batcher(MOST_WAITING_GRAPHS)

    async def generate(self, entries: Sequence[Entry], options: dict[str, Any]) -> list[Any]:
        def work(sort: Sort) -> Any:
            return partial(self.models.generate, sort, options)

        return await self._by_sort(json.dumps(options, sort_keys=True), work, entries, entries)

    async def check(self, entries: Sequence[Entry], texts: Sequence[str]) -> list[Any]:
        if len(entries) != len(texts):
            raise Graph2TextError(f"got {len(entries)} graphs and {len(texts)} texts; give one text per graph")
        pairs = list(zip(entries, texts, strict=True))
        return await self._by_sort("check", lambda sort: partial(self.models.check, sort), entries, pairs)

    async def _by_sort(
        self, key: str, work: Callable[[Sort], Any], entries: Sequence[Entry], items: Sequence[Any]
    ) -> list[Any]:
        """An error keeps its place."""
        results: list[Any] = list(entries)
        sorts = [sort_of(entry) if isinstance(entry, Graph) else None for entry in entries]
        for sort in filter(None, dict.fromkeys(sorts)):
            places = [place for place, own in enumerate(sorts) if own == sort]
            found = await self.batcher((key, sort), work(sort), [items[place] for place in places])
            for place, result in zip(places, found, strict=True):
                results[place] = result
        return results


def entries_of(inputs: list[Any], reading: Reading) -> list[Entry]:
    options = reading.model_dump(include=Reading.model_fields.keys() - {"on_error"}, exclude_none=True)
    found = within_limits(as_graphs(inputs, **options)[0])
    return unless_skipped(found, reading)


def within_limits(entries: Iterable[Entry]) -> list[Entry]:
    found = list(islice(entries, MOST_GRAPHS + 1))
    if len(found) > MOST_GRAPHS or sum(len(entry.edges) for entry in found if isinstance(entry, Graph)) > MOST_EDGES:
        raise Graph2TextError(f"the limit of a request is {MOST_GRAPHS} graphs, with {MOST_EDGES:,} edges in all")
    return found


def unless_skipped(results: list[Any], reading: Reading) -> list[Any]:
    for result in results:
        if isinstance(result, GraphError) and reading.on_error == "stop":
            raise result
    return results
