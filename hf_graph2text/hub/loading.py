"""Open a model by shipped name, folder or Hub id, with a short message if that fails."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from transformers import AutoModel, AutoProcessor, PreTrainedConfig
from transformers.utils import logging as reporting

from ..errors import Graph2TextError
from .publishing import PROCESSOR_FILES
from .saving import JUDGE_TYPE, MODEL_TYPE
from .shipped import NAMES, model_path

_MOST_SPARE_TOKENS = 128


def load(name: str, **options: Any) -> tuple[Any, Any]:
    """The model and the processor of a shipped name, a folder or a Hub id. `options` are those of `from_pretrained`.

    >>> model, processor = load("kg-en-compact")
    >>> processor.kind
    'triples'
    """
    place = place_of(str(name))
    with loading_errors(f"the model {name}"):
        if (found := model_type(place)) != MODEL_TYPE:
            cause = "it is a judge, and writes no text" if found == JUDGE_TYPE else None
            raise Graph2TextError(cause or "it has no config.json of an hf_graph2text model")
        if Path(place).is_dir():
            _check_files(Path(place))
        model, report = AutoModel.from_pretrained(place, trust_remote_code=False, output_loading_info=True, **options)
        if not options and (odd := sorted({*report["missing_keys"], *report["unexpected_keys"]})):
            raise Graph2TextError(f"its weights are not those of its config.json, as {odd[0]} shows")
        processor = AutoProcessor.from_pretrained(place, trust_remote_code=False)
        check_pair(model, processor)
        return model, processor


def check_pair(model: Any, processor: Any) -> None:
    """Files of two models can load together, and then write nonsense."""
    config, tokens, own = model.config, len(processor.tokenizer), processor.model_settings
    spare = config.backbone_config.vocab_size - tokens
    # A pretrained table has spare rows, and so has one that is padded to a round size.
    may_be_larger = processor.shortlist or config.backbone_config.vocab_size % 8 == 0
    ends = model.generation_config.eos_token_id
    misfits = {
        "tokenizer.json": not 0 <= spare <= _MOST_SPARE_TOKENS * bool(may_be_larger)
        or (config.placeholder_token_ids or own["placeholder_token_ids"]) != own["placeholder_token_ids"],
        "processor_config.json": config.num_paths < own["num_paths"]
        or (config.factors or None) != own["factors"]
        or bool(config.placeholder_token_ids) > bool(own["placeholder_token_ids"]),
        "generation_config.json": processor.tokenizer.eos_token_id not in (ends if isinstance(ends, list) else [ends]),
    }
    for file in filter(misfits.get, misfits):
        raise Graph2TextError(f"its {file} does not fit its config.json; one of its files is another model's")


def _check_files(folder: Path) -> None:
    """Transformers passes over some that are missing or cut short."""
    for name in ("generation_config.json", *PROCESSOR_FILES):
        try:
            json.loads((folder / name).read_bytes())
        except (OSError, ValueError):
            raise Graph2TextError(f"its {name} is missing or damaged") from None


def place_of(name: str) -> str:
    place = model_path(name) if name in NAMES else name
    if not Path(place).is_dir() and (place.count("/") != 1 or Path(place).parent.is_dir()):
        raise Graph2TextError(f"{name}: not a folder, a Hub id (owner/name) or a shipped model ({', '.join(NAMES)})")
    return place


def model_type(place: str) -> str | None:
    return PreTrainedConfig.get_config_dict(place)[0].get("model_type")


@contextmanager
def loading_errors(what: str) -> Iterator[None]:
    """Transformers' own report would fill the screen before the one line."""
    verbosity = reporting.get_verbosity()
    reporting.set_verbosity_error()
    # Its own switch would also hide the progress of a download.
    hook = reporting.set_tqdm_hook(lambda bar, args, kwargs: bar(*args, **{**kwargs, "disable": True}))
    try:
        yield
    except Exception as error:  # A damaged file brings many kinds of exception out of the libraries.
        cause = (str(error).strip() or type(error).__name__).splitlines()[0]
        cause = "its weights do not have the shapes of its config.json" if "mismatched_sizes" in cause else cause
        raise Graph2TextError(f"cannot load {what}: {cause[:300]}") from error
    finally:
        reporting.set_verbosity(verbosity)
        reporting.set_tqdm_hook(hook)
