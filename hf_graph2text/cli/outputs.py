"""The files that a command writes."""

from collections.abc import Sequence
from pathlib import Path

from ..errors import Graph2TextError


def check_output(name: str | None, others: Sequence[str | None]) -> None:
    """Before any work, so that none is lost and no input is overwritten."""
    if not name:
        return
    output = Path(name).resolve()
    if any(output.is_relative_to(Path(other).resolve()) for other in others if other and other != "-"):
        raise Graph2TextError(f"{name}: the output is one of the inputs, or in an input folder, or another output")
    if output.is_dir() or not output.parent.is_dir():
        raise Graph2TextError(f"{name}: the output must be a file in a folder that exists")
