"""The saved results: for each run its scores as JSON and its texts, which outlive the checkpoints."""

import json
import lzma
from pathlib import Path
from typing import Any

from hf_graph2text.hub import FORMAT_VERSION, atomically, check_format

from .plan import Run, Table, digest


class Results:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def read(self, name: str) -> dict[str, Any]:
        file = self.folder / f"{name}.json"
        found = json.loads(file.read_bytes()) if file.exists() else {}
        check_format(found.get("format_version", FORMAT_VERSION), "result")
        return found

    def add(self, name: str, entries: dict[str, Any]) -> None:
        whole = {"format_version": FORMAT_VERSION} | self.read(name) | entries
        self._write(f"{name}.json", f"{json.dumps(whole, ensure_ascii=False, indent=1)}\n".encode())

    def texts(self, run: Run) -> list[str] | None:
        file = self.folder / f"{run.name}.texts.json.xz"
        return json.loads(lzma.decompress(file.read_bytes())) if file.exists() else None

    def add_texts(self, run: Run, texts: list[str]) -> None:
        self._write(f"{run.name}.texts.json.xz", lzma.compress(json.dumps(texts, ensure_ascii=False).encode()))

    def _write(self, name: str, content: bytes) -> None:
        with atomically(self.folder / name) as draft:
            draft.write_bytes(content)


def baseline_of(run: Run, table: Table) -> Run | None:
    """The baseline's run with the same seed."""
    if table.baseline in (None, run.system.name):
        return None
    return Run(table.systems[str(table.baseline)], run.seed)


def timing_name(table: Table) -> str:
    """Times compare only within one measurement, so another system means measuring all again."""
    return f"step-times-{digest([system.runs[0].model_name for system in table.systems.values()])}"
