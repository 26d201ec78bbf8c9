"""The models of a server, and its two sorts of work. Each is loaded once, when a graph first needs it."""

from collections.abc import Sequence
from functools import cache, partial
from typing import Any

from ..errors import GraphError
from ..exported.choosing import open_model
from ..exported.model import ExportedModel
from ..faithfulness.checking import load_judge
from ..faithfulness.verdicts import Judge, Verdict
from ..generation.calling import verbaliser_for
from ..generation.segments import Result
from ..graphs import Graph
from ..hub.shipped import default_model, language_of
from ..kinds import kind_named
from ..language.grammars import LANGUAGES

#: A kind of graph, and the language that the graph names.
Sort = tuple[str, str | None]
TRIPLES: Sort = ("triples", None)


def sort_of(graph: Graph) -> Sort:
    """Only a known language counts, or requests could fill the caches with their own."""
    return graph.kind, language if (language := language_of(graph)) in LANGUAGES else None


class Models:
    """Without a `name`, each sort of graph gets its shipped model."""

    def __init__(self, name: str | None, device: str | None, runtime: str | None = None) -> None:
        self._device, self._name = device, name
        self.name_for = cache(lambda sort: name or default_model(*sort))
        self._loaded, self.judge_of = cache(partial(open_model, device=device, runtime=runtime)), cache(self._judge)
        self._loaded(self.name_for(TRIPLES))

    def generate(self, sort: Sort, options: dict[str, Any], graphs: Sequence[Graph]) -> list[list[Result] | GraphError]:
        model, processor = (None, None) if options.get("literal") else self._loaded(self.name_for(sort))
        return list(verbaliser_for(model, processor, **options)(graphs))

    def check(self, sort: Sort, pairs: Sequence[tuple[Graph, str]]) -> list[Verdict | GraphError]:
        return self.judge_of(sort)(pairs)

    def _judge(self, sort: Sort) -> Judge:
        kind, language = sort
        model, processor = self._loaded(self._name) if self._name else (None, None)
        is_own = processor and processor.kind == kind and not kind_named(kind).holds_facts
        name = self._name if is_own and not isinstance(model, ExportedModel) else None
        return load_judge(kind, name, device=self._device, language=language)
