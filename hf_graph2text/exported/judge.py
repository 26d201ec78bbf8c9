"""An exported judge's network."""

from collections.abc import Sequence
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np

from .folders import Folder, equally_long


class ExportedJudge:
    device = "cpu"

    def __init__(self, path: Path) -> None:
        self.folder = Folder(path)
        self.config = SimpleNamespace(**self.folder.manifest["thresholds"])

    def read(self, rows: Sequence[Any]) -> list[tuple[list[float], list[float]]]:
        """As `JudgeModel.read`."""
        found = {}
        for members in equally_long([len(row.ids) for row in rows]):
            ids, roles, relations = zip(
                *((rows[n].ids, rows[n].roles, rows[n].relations) for n in members), strict=True
            )
            inputs = {"input_ids": ids, "role_ids": roles, "relation_ids": relations}
            [logits] = self.folder.run("judge", {name: np.array(given, np.int64) for name, given in inputs.items()})
            for number, (of_facts, of_words) in zip(members, logits.transpose(0, 2, 1), strict=True):
                marks = rows[number].fact_tokens
                found[number] = ((marks * of_facts).sum(1) / marks.sum(1).clip(min=1)).tolist(), of_words.tolist()
        return [found[number] for number in range(len(rows))]
