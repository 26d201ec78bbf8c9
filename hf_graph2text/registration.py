"""Importing this module tells Transformers about the classes and the pipeline."""

from transformers import AutoConfig, AutoModel, AutoModelForSeq2SeqLM, AutoProcessor
from transformers.pipelines import PIPELINE_REGISTRY

from .configuration_graph2text import Graph2TextConfig
from .hub.shipped import model_path
from .modeling_graph2text import Graph2TextForConditionalGeneration
from .pipeline import Graph2TextPipeline
from .processing_graph2text import Graph2TextProcessor

AutoConfig.register(Graph2TextConfig.model_type, Graph2TextConfig, exist_ok=True)
AutoModel.register(Graph2TextConfig, Graph2TextForConditionalGeneration, exist_ok=True)
AutoModelForSeq2SeqLM.register(Graph2TextConfig, Graph2TextForConditionalGeneration, exist_ok=True)
AutoProcessor.register(Graph2TextConfig, Graph2TextProcessor, exist_ok=True)
PIPELINE_REGISTRY.register_pipeline(
    "graph-to-text",
    pipeline_class=Graph2TextPipeline,
    pt_model=AutoModelForSeq2SeqLM,
    # Importing must not download anything, so this is the model that needs no backbone.
    default={"model": (model_path("kg-en-compact"), "main")},
    type="text",
)
