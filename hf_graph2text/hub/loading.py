"""Open a model by shipped name, folder or Hub id, with a short message if that fails."""

from pathlib import Path
from typing import Any

from safetensors import SafetensorError
from transformers import AutoModel, AutoProcessor, PreTrainedConfig

from ..errors import Graph2TextError
from .saving import MODEL_TYPE
from .shipped import SHIPPED, model_path


def load(name: str, **options: Any) -> tuple[Any, Any]:
    """The model and its processor. `options` are those of `from_pretrained`."""
    place = model_path(name) if name in SHIPPED else name
    if not Path(place).is_dir() and (place.count("/") != 1 or Path(place).parent.is_dir()):
        raise Graph2TextError(f"{name}: not a folder, a Hub id (owner/name) or a shipped model ({', '.join(SHIPPED)})")
    try:
        if PreTrainedConfig.get_config_dict(place)[0].get("model_type") != MODEL_TYPE:
            raise Graph2TextError("it has no config.json of an hf_graph2text model")
        model = AutoModel.from_pretrained(place, trust_remote_code=False, **options)
        return model, AutoProcessor.from_pretrained(place, trust_remote_code=False)
    except (OSError, ValueError, SafetensorError) as error:
        raise Graph2TextError(f"cannot load the model {name}: {str(error).splitlines()[0]}") from error
