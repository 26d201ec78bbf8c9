"""The models of a server, and its two sorts of work. Each is loaded once, when a graph first needs it."""

from collections.abc import Sequence
from functools import cache, partial
from typing import Any

from ..errors import GraphError
from ..exported.choosing import open_model
from ..exported.model import ExportedModel
from ..faithfulness.checking import load_judge
from ..faithfulness.verdicts import Judge, Verdict
from ..generation.segments import Result
from ..generation.verbaliser import Verbaliser
from ..graphs import Graph
from ..hub.shipped import default_model
from ..kinds import kind_named


class Models:
    """Without a `name`, each kind of graph gets its shipped model."""

    def __init__(self, name: str | None, device: str | None, runtime: str | None = None) -> None:
        self._device, self._name = device, name
        self.name_for = cache(lambda kind: name or default_model(kind))
        self._loaded, self.judge_of = (
            cache(partial(open_model, device=device, runtime=runtime)),
            cache(self._load_judge),
        )
        self._loaded(self.name_for("triples"))

    def generate(self, kind: str, options: dict[str, Any], graphs: Sequence[Graph]) -> list[list[Result] | GraphError]:
        if options.get("literal"):
            return list(Verbaliser(templates=options.get("templates"))(graphs))
        search = {name: value for name, value in options.items() if name not in ("literal", "output_scores")}
        model, processor = self._loaded(self.name_for(kind))
        return list(Verbaliser(model, processor, scores=options.get("output_scores", False), **search)(graphs))

    def check(self, kind: str, pairs: Sequence[tuple[Graph, str]]) -> list[Verdict | GraphError]:
        return self.judge_of(kind)(pairs)

    def _load_judge(self, kind: str) -> Judge:
        is_own = self._name and not kind_named(kind).holds_facts and self._loaded(self._name)[1].kind == kind
        is_own = is_own and not isinstance(self._loaded(self._name)[0], ExportedModel)
        return load_judge(kind, self._name if is_own else None, device=self._device)
