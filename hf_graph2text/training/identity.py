"""What makes a run the same run: its data and its settings, which `recipe.json` keeps in its folder."""

import hashlib
import json
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from ..atomic import atomically
from ..errors import Graph2TextError
from ..graphs import Graph
from ..hub.saving import FORMAT_VERSION, check_format
from .recipe import Recipe

_RECORD = "recipe.json"
_WRITTEN_BY_A_RUN = ("README.md", "config.json", "*_config.json", "tokenizer.json", "*.safetensors", "checkpoint-*")
# These change how long a run goes on, where, and what it reports, but not what it has learned so far.
_FREE = re.compile(
    r"max_steps|num_train_epochs|(logging|log|save|eval|hub|dataloader|ddp|torch|per_device_eval)_.*|report_to|run_name"
    r"|disable_tqdm|push_to_hub|use_cpu|bf16|fp16|tf32|(gradient|activation)_checkpointing.*|path|max_dev_graphs"
)


def digest_of(graphs: Iterable[Graph]) -> str:
    digest = hashlib.sha256()
    for graph in graphs:
        content = [graph.kind, graph.nodes, graph.edges, graph.features, graph.references, graph.metadata]
        digest.update(json.dumps(content).encode())
    return digest.hexdigest()[:32]


def check_output(output: Path, recipe: Recipe, data_digest: str | None = None) -> None:
    """Refuse a folder that holds anything but this run. Without the digest, the data is not compared."""
    if output.is_file():
        raise Graph2TextError(f"{output}: it is a file; --output names a folder")
    found = [path.name for pattern in (*_WRITTEN_BY_A_RUN, _RECORD) for path in output.glob(pattern)]
    try:
        record = json.loads((output / _RECORD).read_bytes()) if found else {}
        if found:
            check_format(record["format_version"], "run")
        earlier = _settings(record["recipe"]) if found else {}
    except Graph2TextError:
        raise
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        cause = f"its {found[0]} is of no run that a whole {_RECORD} describes"
        raise Graph2TextError(f"{output}: {cause}, and would be replaced; choose another --output") from None
    if not set(found) - {_RECORD}:
        return
    now = _settings(_without_secrets(recipe))
    changed = [key for key in sorted(now.keys() | earlier.keys()) if now.get(key) != earlier.get(key)]
    # Format 3's digest also covered the source code, so only the path tells of its data.
    if "data" not in record:
        changed += ["data.path"] * (record["recipe"]["data"].get("path") != recipe["data"].get("path"))
    elif data_digest and record["data"] != data_digest:
        changed.append("data")
    if changed:
        raise Graph2TextError(
            f"{output} holds a run with other {', '.join(changed[:5])}; choose another --output, or give the same"
        )


def claim(output: Path, recipe: Recipe, data_digest: str) -> None:
    record = {"format_version": FORMAT_VERSION, "data": data_digest, "recipe": _without_secrets(recipe)}
    with atomically(output / _RECORD) as draft:
        draft.write_text(json.dumps(record, indent=2))


def _without_secrets(recipe: Recipe) -> Recipe:
    """As JSON gives it back."""
    kept = {section: {k: v for k, v in own.items() if not k.endswith("hub_token")} for section, own in recipe.items()}
    return json.loads(json.dumps(kept, default=str))


def _settings(recipe: Recipe) -> dict[str, Any]:
    return {
        f"{section}.{key}": value
        for section, own in recipe.items()
        for key, value in own.items()
        if section not in ("card", "generation") and not (section in ("training", "data") and _FREE.fullmatch(key))
    }
