"""Open a model by shipped name, folder or Hub id, with a short message if that fails."""

from pathlib import Path
from typing import Any

from safetensors import SafetensorError

from . import registration  # noqa: F401  (or loading the tokenizer asks whether to trust the folder's code)
from .configuration_graph2text import Graph2TextConfig
from .errors import Graph2TextError
from .modeling_graph2text import Graph2TextForConditionalGeneration
from .processing_graph2text import Graph2TextProcessor
from .shipped import SHIPPED, model_path


def load(name: str, **options: Any) -> tuple[Graph2TextForConditionalGeneration, Graph2TextProcessor]:
    place = model_path(name) if name in SHIPPED else name
    if not Path(place).is_dir() and (place.count("/") != 1 or Path(place).parent.is_dir()):
        raise Graph2TextError(f"{name}: not a folder, a Hub id (owner/name) or a shipped model ({', '.join(SHIPPED)})")
    try:
        if Graph2TextConfig.get_config_dict(place)[0].get("model_type") != Graph2TextConfig.model_type:
            raise Graph2TextError("it has no config.json of an hf_graph2text model")
        model = Graph2TextForConditionalGeneration.from_pretrained(place, **options)
        return model, Graph2TextProcessor.from_pretrained(place)
    except (OSError, ValueError, SafetensorError) as error:
        raise Graph2TextError(f"cannot load the model {name}: {str(error).splitlines()[0]}") from error
