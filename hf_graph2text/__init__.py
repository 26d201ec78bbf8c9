"""Graph-to-text generation for Hugging Face Transformers. Importing registers the Auto classes and the pipeline."""

import importlib
import os
import sys
from typing import TYPE_CHECKING, Any

from .errors import Graph2TextError
from .graphs import Graph
from .readers import read_graphs
from .shipped import model_path

if TYPE_CHECKING:
    from .auxiliary import AuxiliaryLoss
    from .collator import Graph2TextCollator
    from .configuration_graph2text import Graph2TextConfig
    from .modeling_graph2text import Graph2TextForConditionalGeneration, Graph2TextOutput
    from .path_encoders import PathEncoder
    from .pipeline import Graph2TextPipeline
    from .processing_graph2text import Graph2TextProcessor
    from .training.trainer import Graph2TextTrainer

__version__ = "0.1.0"
__all__ = [
    "AuxiliaryLoss",
    "Graph",
    "Graph2TextCollator",
    "Graph2TextConfig",
    "Graph2TextError",
    "Graph2TextForConditionalGeneration",
    "Graph2TextOutput",
    "Graph2TextPipeline",
    "Graph2TextProcessor",
    "Graph2TextTrainer",
    "PathEncoder",
    "model_path",
    "read_graphs",
]

_LOADED_ON_USE = {
    "AuxiliaryLoss": "auxiliary",
    "Graph2TextCollator": "collator",
    "Graph2TextConfig": "configuration_graph2text",
    "Graph2TextForConditionalGeneration": "modeling_graph2text",
    "Graph2TextOutput": "modeling_graph2text",
    "Graph2TextPipeline": "pipeline",
    "Graph2TextProcessor": "processing_graph2text",
    "Graph2TextTrainer": "training.trainer",
    "PathEncoder": "path_encoders",
}


def __getattr__(name: str) -> Any:
    if name not in _LOADED_ON_USE:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f".{_LOADED_ON_USE[name]}", __name__), name)


def _runs_as_command() -> bool:
    program = os.path.basename(sys.argv[0]).removesuffix(".exe") if sys.argv else ""
    return program == "hf-graph2text" or (program == "-m" and sys.orig_argv[-len(sys.argv)] == __name__)


# Registering imports torch, which takes seconds. The command line does it only for the commands that run a model.
if not _runs_as_command():
    from . import registration  # noqa: F401
