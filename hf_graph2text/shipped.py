"""The models that come with the package."""

from pathlib import Path

from .errors import Graph2TextError

#: The kind of graph that each model reads. The first of a kind is its default.
SHIPPED = {"kg-en-compact": "triples"}


def model_path(name: str) -> str:
    """The checkpoint folder of a shipped model, for `from_pretrained` and `pipeline`."""
    if name not in SHIPPED:
        raise Graph2TextError(f"no shipped model is named {name!r}; the shipped models are {', '.join(SHIPPED)}")
    return str(Path(__file__).parent / "checkpoints" / name)


def default_model(kind: str) -> str:
    for name, model_kind in SHIPPED.items():
        if model_kind == kind:
            return name
    raise Graph2TextError(f"no shipped model reads {kind} graphs; train one, and name its folder with --model")
