"""Graph-to-text generation for Hugging Face Transformers. Importing registers the Auto classes and the pipeline."""

from typing import TYPE_CHECKING

from .errors import Graph2TextError
from .exports import import_with, on_first_use
from .graphs import Graph
from .hub.shipped import model_path
from .readers import read_graphs

if TYPE_CHECKING:
    from .auxiliary import AuxiliaryLoss
    from .collator import Graph2TextCollator
    from .configuration_graph2text import Graph2TextConfig
    from .faithfulness.checking import check
    from .generation.calling import generate
    from .hub.loading import load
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
    "check",
    "generate",
    "load",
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
    "check": "faithfulness.checking",
    "generate": "generation.calling",
    "load": "hub.loading",
}


__getattr__ = on_first_use(__name__, _LOADED_ON_USE)
import_with("transformers", f"{__name__}.registration")
