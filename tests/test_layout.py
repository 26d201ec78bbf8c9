"""Imports point up the list of layers, never down."""

import ast
from importlib.util import resolve_name

import pytest

from .support import ROOT

PLAIN_PYTHON = ["errors", "markdown", "graphs", "language", "kinds", "readers", "report", "saving", "adapters"]
PLAIN_PYTHON += ["shipped", "cards", "publishing"]
MODEL = [
    "path_encoders",
    "auxiliary",
    "factors",
    "configuration_graph2text",
    "backbones",
    "attention",
    "losses",
    "heads",
    "decoding",
]
MODEL += ["modeling_graph2text"]
PROCESSOR = ["tokenization", "source", "views", "vocabularies", "collator", "processing_graph2text", "coverage"]
USERS = [
    "hardware",
    "drafting",
    "verbalisation",
    "judging",
    "likelihood",
    "entailment",
    "pipeline",
    "registration",
    "loading",
]
USERS += ["metrics", "corpus", "training", "cli", "__main__"]
LAYERS = [*PLAIN_PYTHON, *MODEL, *PROCESSOR, *USERS]
PACKAGE = ROOT / "hf_graph2text"
FILES = [f for f in sorted(PACKAGE.rglob("*.py")) if f != PACKAGE / "__init__.py" and "checkpoints" not in f.parts]


def imports(file):
    package = ".".join(file.relative_to(ROOT).parts[:-1])
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from ([*module.split("."), alias.name] for alias in node.names)


@pytest.mark.parametrize("layer", LAYERS)
def test_imports_point_up(layer):
    files = [file for file in FILES if file.relative_to(PACKAGE).parts[0].removesuffix(".py") == layer]
    names = [name for file in files for name in imports(file)]
    allowed = set(LAYERS[: LAYERS.index(layer) + 1]) - set(MODEL if layer in PROCESSOR else ())
    assert files and {name[1] for name in names if name[0] == "hf_graph2text"} <= allowed | {"__version__"}
    if layer in PLAIN_PYTHON:
        assert not {name[0] for name in names} & {"torch", "transformers", "datasets"}


def test_every_module_has_a_layer():
    assert {file.relative_to(PACKAGE).parts[0].removesuffix(".py") for file in FILES} == set(LAYERS)
