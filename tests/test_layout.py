"""Imports point up the list of layers, never down, and no two modules need each other."""

import ast
import importlib
import inspect
import re
from graphlib import TopologicalSorter
from importlib.util import resolve_name

import pytest

import hf_graph2text
from hf_graph2text import metrics

from .support import ROOT, python

PLAIN_PYTHON = ["errors", "exports", "atomic", "locking", "graphs", "language", "kinds", "readers"]
MODEL = ["modules", "auxiliary", "path_encoders", "configuration_graph2text", "modeling_graph2text"]
PROCESSOR = ["encoding", "collator", "processing_graph2text"]
USERS = ["exported", "faithfulness", "generation", "pipeline", "registration", "metrics", "corpus", "training"]
LAYERS = [*PLAIN_PYTHON, "hub", *MODEL, *PROCESSOR, *USERS, "serving", "cli", "__main__"]
PACKAGE = ROOT / "hf_graph2text"
MODULES = {
    ".".join(file.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): file
    for file in sorted(PACKAGE.rglob("*.py"))
    if file != PACKAGE / "__init__.py" and "checkpoints" not in file.parts
}


def imports(file, nodes=ast.walk):
    package = ".".join(file.relative_to(ROOT).parts[:-1])
    for node in nodes(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{a.name}" if f"{module}.{a.name}" in MODULES else module for a in node.names)


@pytest.mark.parametrize("layer", LAYERS)
def test_imports_point_up(layer):
    names = [
        name.split(".") for module, file in MODULES.items() if module.split(".")[1] == layer for name in imports(file)
    ]
    allowed = set(LAYERS[: LAYERS.index(layer) + 1]) - set(MODEL if layer in PROCESSOR else ())
    assert {name[1] for name in names if name[0] == "hf_graph2text" and name[1:]} <= allowed
    if layer in PLAIN_PYTHON:
        assert not {name[0] for name in names} & {"torch", "transformers", "datasets"}


def test_no_modules_import_each_other():
    needs = {module: set(imports(file, ast.iter_child_nodes)) & MODULES.keys() for module, file in MODULES.items()}
    assert len(list(TopologicalSorter(needs).static_order())) == len(MODULES)


def test_every_layer_is_in_the_manuals_tree():
    tree = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    assert {module.split(".")[1] for module in MODULES} == set(LAYERS)
    assert [layer for layer in LAYERS[:-1] if not re.search(rf"\b{layer}(/|\.py)", tree)] == []


def test_the_scripts_use_only_what_packages_export():
    for file in (ROOT / "training").rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.ImportFrom) and (node.module or "").startswith("hf_graph2text"):
                package = importlib.import_module(node.module)
                for name in (alias.name for alias in node.names):
                    assert name in getattr(package, "__all__", ["main"]) and getattr(package, name), (file, name)


def test_every_public_class_has_an_example():
    public = [getattr(package, name) for package in (hf_graph2text, metrics) for name in package.__all__]
    assert [item for item in public if inspect.isclass(item) and ">>>" not in item.__doc__] == []


@pytest.mark.parametrize(
    "script",
    [
        "import sys, hf_graph2text; assert 'torch' not in sys.modules; import transformers",
        "import transformers, hf_graph2text",
        "import sys; sys.argv = ['hf-graph2text', 'inspect']; from hf_graph2text import Graph2TextConfig",
    ],
)
def test_importing_registers_the_classes_in_any_order(script):
    python("-c", f"{script}; from transformers import AutoConfig; AutoConfig.for_model('graph2text')")
