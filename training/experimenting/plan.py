"""An experiment's YAML file: tables of systems. A system inherits the settings of its table, and that the file's."""

import hashlib
import json
import runpy
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml

from hf_graph2text import Graph, Graph2TextError, read_graphs
from hf_graph2text.training import Recipe, load_recipe

_OF_A_TABLE = ("columns", "baseline", "plot", "systems")


@dataclass(frozen=True)
class System:
    """
    Attributes:
        train, test: Paths inside the data folder. `test` may be a glob pattern.
        options: What overrides the recipe.
        search: The options of the pipeline.
        categories, every: Score only these WebNLG categories, and only every so many graphs.
        protocol, judge: Those of the metrics.
        paper: The published figures.
    """

    name: str
    recipe: Path
    train: str
    test: str
    options: dict[str, Any] = field(default_factory=dict)
    seeds: list[int] = field(default_factory=lambda: [1])
    search: dict[str, Any] = field(default_factory=dict)
    categories: list[str] | None = None
    every: int = 1
    protocol: str | None = None
    judge: str | None = None
    paper: str = ""

    @property
    def runs(self) -> list["Run"]:
        return [Run(self, seed) for seed in self.seeds]

    @property
    def scoring(self) -> dict[str, Any]:
        return {key: getattr(self, key) for key in ("test", "categories", "every", "search", "protocol", "judge")}

    def graphs(self, data: Path) -> list[Graph]:
        graphs = read_graphs(sorted(data.glob(self.test)) or data / self.test)
        return [g for g in graphs if not self.categories or g.metadata["category"] in self.categories][:: self.every]


@dataclass(frozen=True)
class Run:
    """Its names follow from its settings, so equal systems share their work and a changed one is trained anew."""

    system: System
    seed: int

    def recipe(self, data: Path = Path()) -> Recipe:
        own = {"training.seed": self.seed, "data.path": (data / self.system.train).as_posix()}
        return load_recipe(self.system.recipe, self.system.options | own)

    @property
    def model_name(self) -> str:
        return f"{Path(self.system.train).stem}-{digest(self.recipe() | {'card': None})}"

    @property
    def name(self) -> str:
        return f"{self.model_name}-{digest(self.system.scoring)}"


@dataclass(frozen=True)
class Table:
    """`baseline` names the system that the others are compared with, and `plot` a setting to plot BLEU against."""

    name: str
    columns: list[str]
    systems: dict[str, System]
    baseline: str | None = None
    plot: str | None = None


def digest(settings: object) -> str:
    return hashlib.sha256(json.dumps(settings, sort_keys=True).encode()).hexdigest()[:8]


def read_plan(path: Path, paper_size: bool = False) -> list[Table]:
    plan, tables = _read(path), []
    for name, own in plan.pop("tables").items():
        shared = _merged(plan, own)
        table = {key: shared.pop(key) for key in _OF_A_TABLE if key in shared}
        systems = {}
        for label, settings in table["systems"].items():
            settings = _merged(shared, settings or {})
            larger = settings.pop("paper_size", {})
            try:
                systems[str(label)] = System(str(label), **settings | (larger if paper_size else {}))
            except TypeError as error:
                raise Graph2TextError(f"{path}: {name}, {label}: {error}") from None
        tables.append(Table(name, **table | {"systems": systems}))
    return tables


def _read(path: Path) -> dict[str, Any]:
    plan = _with_paths(yaml.safe_load(path.read_bytes()), path.parent)
    for module in plan.pop("imports", ()):
        runpy.run_path(str(path.parent / module))
    return _merged(_read(path.parent / plan.pop("extends")), plan) if "extends" in plan else plan


def _with_paths(settings: Any, folder: Path) -> Any:
    if not isinstance(settings, dict):
        return settings
    return {key: folder / value if key == "recipe" else _with_paths(value, folder) for key, value in settings.items()}


def _merged(first: Any, second: Any) -> Any:
    if not (isinstance(first, dict) and isinstance(second, dict)):
        return second
    return first | {key: _merged(first.get(key), value) for key, value in second.items()}
