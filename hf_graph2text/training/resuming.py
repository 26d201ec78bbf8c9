"""The checkpoints of a run: which one to go on from, and whether it is whole."""

import json
import zipfile
from pathlib import Path

from ..errors import Graph2TextError


def last_whole_checkpoint(folder: str, processes: int = 1) -> str | None:
    """The newest checkpoint that was written to its end. The trainer's state is the last file of each."""
    steps = [path.name.removeprefix("checkpoint-") for path in Path(folder).glob("checkpoint-*")]
    for step in sorted(filter(str.isdigit, steps), key=int, reverse=True):
        checkpoint = Path(folder, f"checkpoint-{step}")
        try:
            json.loads((checkpoint / "trainer_state.json").read_bytes())
        except (OSError, ValueError):
            continue
        # Other processes write their random states by themselves, perhaps later than that.
        states = list(checkpoint.glob("rng_state_*.pth"))
        if not states or (len(states) >= processes and all(map(zipfile.is_zipfile, states))):
            return str(checkpoint)
    return None


def check_resumable(checkpoint: Path) -> None:
    """Transformers would go on with a fresh optimiser, or fresh weights, and say little."""
    states = ["optimizer.pt", "scheduler.pt", *([] if any(checkpoint.glob("rng_state_*.pth")) else ["rng_state.pth"])]
    damaged = [name for name in states if not zipfile.is_zipfile(checkpoint / name)]
    if damaged := damaged + ["model.safetensors"] * (not any(checkpoint.glob("model*.safetensors"))):
        raise unusable(checkpoint, f"its {damaged[0]} is missing or cut short")
    try:
        step = json.loads((checkpoint / "trainer_state.json").read_bytes())["global_step"]
    except (OSError, ValueError, KeyError, TypeError):
        raise unusable(checkpoint, "its trainer_state.json is missing or damaged") from None
    if checkpoint.name.startswith("checkpoint-") and checkpoint.name != f"checkpoint-{step}":
        raise unusable(checkpoint, f"its trainer_state.json is that of step {step}")


def unusable(checkpoint: str | Path, cause: object) -> Graph2TextError:
    said = " ".join(str(cause).split())[:200]
    return Graph2TextError(f"cannot resume from {checkpoint}: {said}; delete that folder to go on from an earlier one")
