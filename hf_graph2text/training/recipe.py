"""Recipes: YAML files of settings in sections, checked before any work starts."""

import dataclasses
import difflib
import inspect
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import yaml
from transformers import CONFIG_MAPPING, GenerationConfig, TrainingArguments

from ..configuration_graph2text import Graph2TextConfig
from ..errors import Graph2TextError, excerpt
from ..hub.cards import Terms
from ..modules.backbones import FAMILIES
from ..processing_graph2text import Graph2TextProcessor
from .augmentation import Augmentation

BUILT_IN = Path(__file__).parents[1] / "recipes"

TRAINER_SETTINGS = {"max_tokens": 0, "muon": False, "lora_rank": 0, "sampled_tokens": 0}

Recipe = dict[str, dict[str, Any]]


@dataclasses.dataclass(frozen=True)
class DataSettings:
    """
    Attributes:
        path: A folder with `train` and `dev`, or a file or folder that a dev set is held out from.
        model: A checkpoint to start from, which then supplies the processor and the shapes.
        splits: A glob pattern for the folder, somewhere inside `path`, that has the training and dev data.
        aligned_splits: Likewise for copies of those graphs with alignments, which take their places by id.
        leave_out_categories: WebNLG categories to keep out of training and dev.
        complete_references_only: Whether to train only on the texts that express every node.
        max_dev_graphs: How many dev graphs, evenly spread, are scored during training.
    """

    path: str | None = None
    model: str | None = None
    leave_out_categories: list[str] = dataclasses.field(default_factory=list)
    complete_references_only: bool = False
    max_dev_graphs: int | None = None
    splits: str | None = None
    aligned_splits: str | None = None


def load_recipe(name: str | Path, overrides: Mapping[str, Any] | None = None) -> Recipe:
    """A built-in recipe or a YAML file. An override is `section.key`, or a key that only one section has."""
    built_in = {path.stem: path for path in sorted(BUILT_IN.glob("*.yaml"))}
    path = built_in.get(str(name), Path(name))
    if not path.is_file():
        raise Graph2TextError(f"{name}: no such recipe; give a YAML file, or one of {', '.join(built_in)}")
    recipe = _read(path, ())
    overrides = {option.replace("-", "_"): value for option, value in (overrides or {}).items()}
    pretrained = overrides.get("backbone.pretrained", overrides.get("pretrained", recipe["backbone"].get("pretrained")))
    defaults = _defaults(*(FAMILIES if pretrained else [recipe["backbone"].get("model_type", "pegasus")]))
    for option, value in overrides.items():
        section, _, key = option.rpartition(".")
        owners = (
            [section]
            if section
            else [s for s in defaults if key in recipe[s]] or [s for s in defaults if key in defaults[s]]
        )
        if len(owners) > 1:
            raise Graph2TextError(f"--{option} is ambiguous; write {' or '.join(f'--{s}.{key}' for s in owners)}")
        if not owners or key not in defaults.get(owners[0], ()):
            known = [known for keys in defaults.values() for known in keys]
            raise Graph2TextError(f"unknown option --{option}{_suggestion(key, known)}")
        recipe[owners[0]][key] = value
    for section, settings in recipe.items():
        for key, value in settings.items():
            if key not in defaults[section]:
                raise Graph2TextError(f"{path}: unknown key {key!r} in {section}{_suggestion(key, defaults[section])}")
            settings[key] = _checked(value, defaults[section][key], f"{path}: {section}.{key}")
    return recipe


def _read(path: Path, parents: tuple[Path, ...]) -> Recipe:
    if path.resolve() in parents:
        raise Graph2TextError(f"{path}: the recipe extends itself")
    try:
        content = yaml.safe_load(path.read_bytes())
    except OSError as error:
        raise Graph2TextError(f"{path}: {error.strerror}") from None
    except yaml.YAMLError as error:
        raise Graph2TextError(f"{path}: not valid YAML: {' '.join(str(error).split())}") from None
    if not isinstance(content, dict):
        raise Graph2TextError(f"{path}: a recipe is a mapping of sections, such as data and training")
    recipe: Recipe = {section: {} for section in _defaults("pegasus")}
    if parent := content.pop("extends", None):
        built_in = BUILT_IN / f"{parent}.yaml"
        recipe = _read(built_in if built_in.is_file() else path.parent / str(parent), (*parents, path.resolve()))
    for section, settings in content.items():
        if section not in recipe:
            raise Graph2TextError(f"{path}: unknown section {section!r}; the sections are {', '.join(recipe)}")
        if not isinstance(settings, dict | None):
            raise Graph2TextError(f"{path}: the section {section} must hold keys and values")
        recipe[section] |= settings or {}
    if isinstance(data := (content.get("data") or {}).get("path"), str):
        recipe["data"]["path"] = str(path.parent / data)
    return recipe


def _defaults(*backbones: str) -> dict[str, dict[str, Any]]:
    """Each section's keys, with their default values."""
    shapes: dict[str, Any] = {}
    for backbone in backbones:
        if not isinstance(backbone, str) or backbone not in CONFIG_MAPPING:
            raise Graph2TextError(f"unknown backbone model_type {backbone!r}")
        shapes |= _fields(CONFIG_MAPPING[backbone])
    learned = ("self", "tokenizer", "graphs", "settings", "paths", "arc_labels", "aliases", "common_nouns")
    processor = {
        name: parameter.default
        for function in (Graph2TextProcessor.__init__, Graph2TextProcessor.fit)
        for name, parameter in inspect.signature(function).parameters.items()
        if name not in (*learned, "format_version", "backbone", "compose_paths", "shortlist", "factors", "morphology")
    }
    derived = ("backbone_config", "num_paths", "num_arc_labels", "placeholder_token_ids", "format_version")
    own = Graph2TextConfig.__annotations__.keys() - {*derived, "separate_output_layer", "factors", "terms"}
    return {
        "data": _fields(DataSettings),
        "processor": processor,
        "backbone": {**shapes, "model_type": "pegasus", "pretrained": ""},
        "model": {name: default for name, default in _fields(Graph2TextConfig).items() if name in own},
        "augmentation": _fields(Augmentation),
        "training": {**_fields(TrainingArguments), **TRAINER_SETTINGS},
        "generation": {**GenerationConfig._get_default_generation_params(), "max_new_tokens": 0},
        "card": _fields(Terms),
    }


def _fields(cls: Any) -> dict[str, Any]:
    return {
        field.name: field.default if field.default_factory is dataclasses.MISSING else field.default_factory()
        for field in dataclasses.fields(cls)
    }


def _checked(value: Any, default: Any, place: str) -> Any:
    """YAML reads 1e-3 as text and `no` as false, so a value is brought to the type of its default."""
    if value is None or default is None:
        return value
    if isinstance(default, str):
        return "no" if value is False else value
    if isinstance(default, list):
        return value if isinstance(value, list) else str(value).split(",")
    if isinstance(default, bool):
        if not isinstance(value, bool) and value != "never":
            raise Graph2TextError(f"{place} must be true or false, not {excerpt(value)}")
    elif isinstance(default, int | float):
        try:
            number = float(str(value))
        except ValueError:
            raise Graph2TextError(f"{place} must be a number, not {excerpt(value)}") from None
        return int(number) if isinstance(default, int) and number.is_integer() else number
    return value


def _suggestion(key: object, known: Any) -> str:
    close = difflib.get_close_matches(str(key), list(known), n=1)
    return f"; did you mean {close[0]}?" if close else ""
