"""Upload a checkpoint to the Hugging Face Hub, in one commit, with a short message if that fails."""

import json
import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ..errors import Graph2TextError
from ..kinds import kind_named
from .cards import CARD, Record, Terms, model_card
from .saving import STUB, STUB_MODULE, check_format

PROCESSOR_FILES = ("processor_config.json", "tokenizer.json", "tokenizer_config.json")
# A run's folder also has checkpoints, local paths and perhaps a token, none of which is to be published.
_MODEL_FILES = ("config.json", "generation_config.json", "model*.safetensors", "model.safetensors.index.json")
_LOADED_PLACE = re.compile(r'^(verbalise = pipeline\("graph-to-text", model=).*\)$', re.MULTILINE)


def publish(folder: Path, repo_id: str, private: bool | None = None, token: Any = None, **commit: Any) -> Any:
    """Nothing in the folder changes. `commit` holds options of `create_commit`, whose result is returned."""
    import huggingface_hub as hub

    if absent := [name for name in (*_MODEL_FILES[:3:2], *PROCESSOR_FILES) if not any(folder.glob(name))]:
        raise Graph2TextError(f"{folder}: not a whole checkpoint; it lacks {', '.join(absent).replace('*', '')}")
    files: dict[str, Path | bytes] = {
        f.name: f for name in (*_MODEL_FILES, *PROCESSOR_FILES) for f in folder.glob(name)
    }
    card = (folder / CARD).read_text(encoding="utf-8-sig") if (folder / CARD).exists() else card_of(folder)
    with hub_errors(repo_id, token):
        api = hub.HfApi(token=token)
        repo_id = api.create_repo(repo_id, private=private, exist_ok=True).repo_id
        if commit.get("revision") and not commit["revision"].startswith("refs/pr"):
            api.create_branch(repo_id, branch=commit["revision"], exist_ok=True)
        files[CARD] = _LOADED_PLACE.sub(lambda line: f'{line[1]}"{repo_id}")', card).encode()
        files[f"{STUB_MODULE}.py"] = STUB.encode()
        commit["commit_message"] = commit.get("commit_message") or "Upload the model, its processor and its card"
        return api.create_commit(repo_id, [hub.CommitOperationAdd(*file) for file in files.items()], **commit)


def publish_model(
    model: Any, processor: Any, repo_id: str, max_shard_size: Any = "50GB", tags: Any = None, **options: Any
) -> Any:
    """The card has no scores, since nothing says that the weights are still those that were scored."""
    import huggingface_hub as hub

    with tempfile.TemporaryDirectory() as draft:
        folder = Path(draft)
        model.save_pretrained(folder, max_shard_size=max_shard_size)
        if processor is not None:
            processor.save_pretrained(folder)
        else:
            _copy_processor(model, folder, options.get("token"))
        card = hub.ModelCard(card_of(folder, repo_id.rpartition("/")[2]))
        card.data["tags"] += [tags] if isinstance(tags, str) else tags or []
        card.save(folder / CARD)
        return publish(folder, repo_id, **options)


def _copy_processor(model: Any, folder: Path, token: Any) -> None:
    """From the folder, or the revision on the Hub, that the model was loaded from."""
    import huggingface_hub as hub

    origin, place = model.name_or_path, model.loaded_at
    try:
        for name in PROCESSOR_FILES if origin else ():
            local = Path(origin, place.get("subfolder") or "", name)
            file = local if Path(origin).is_dir() else hub.hf_hub_download(origin, name, token=token, **place)
            shutil.copyfile(file, folder / name)
    except (OSError, ValueError, hub.errors.EntryNotFoundError):
        origin = None
    if not origin:
        raise Graph2TextError("the model cannot be used without its processor; pass that as processor=")


def card_of(folder: Path, name: str | None = None, record: Record | None = None) -> str:
    """The card of a saved checkpoint."""
    try:
        config, processor = (json.loads((folder / name).read_bytes()) for name in ("config.json", PROCESSOR_FILES[0]))
        version, kind = config["format_version"], kind_named(processor["kind"])
    except (ValueError, KeyError, TypeError):
        raise Graph2TextError(f"{folder}: its settings are not those of an hf_graph2text model") from None
    check_format(version, "model")
    language = (processor.get("morphology") or {}).get("language", "")
    terms = Terms(language=language).inherited_by(Terms(**config.get("terms") or {}))
    return model_card(name or folder.resolve().name, str(folder), kind.name, kind.example(language), terms, record)


@contextmanager
def hub_errors(repo_id: str, token: Any) -> Iterator[None]:
    import huggingface_hub as hub

    if not isinstance(token, str) and (token is False or not hub.get_token()):
        raise Graph2TextError("pushing needs a Hugging Face token that may write; run hf auth login, or set HF_TOKEN")
    try:
        yield
    except Graph2TextError:
        raise
    except Exception as error:  # The Hub's client raises those of its HTTP library too.
        status = getattr(getattr(error, "response", None), "status_code", None)
        cause = " ".join((getattr(error, "server_message", None) or str(error) or type(error).__name__).split())[:300]
        advice = "check that your token may write there" if status in (401, 403) else "nothing local has changed"
        raise Graph2TextError(f"cannot push to {repo_id}: {cause}; {advice}") from error
