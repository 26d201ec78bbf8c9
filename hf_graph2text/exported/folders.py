"""An exported folder: its manifest, its tokenizer, and a session of ONNX Runtime for each of its networks."""

import json
import os
import threading
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from ..encoding.tokenization import SavedTokenizer
from ..errors import Graph2TextError
from ..hub.saving import check_format

MANIFEST, TOKENIZER = "export.json", "tokenizer.json"
# Few enough for a batch's states to stay in the processor's cache.
_ENCODED_TOKENS = 384
_ERRORS_ONLY = 4


def cores() -> int:
    """Those that this process is to use. Launchers share them out through OMP_NUM_THREADS."""
    given = os.environ.get("OMP_NUM_THREADS", "")
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return max(1, min(int(given), usable)) if given.isdecimal() else usable


def equally_long(lengths: Sequence[int]) -> Iterator[list[int]]:
    """Batches for an encoder. With no padding, a row's result does not depend on the others."""
    alike = defaultdict(list)
    for row, length in enumerate(lengths):
        alike[length].append(row)
    for length, rows in alike.items():
        size = max(1, _ENCODED_TOKENS // length)
        yield from (rows[start : start + size] for start in range(0, len(rows), size))


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._sessions: dict[str, tuple[Any, list[str]]] = {}
        self._lock = threading.Lock()
        try:
            self.manifest: dict[str, Any] = json.loads((path / MANIFEST).read_bytes())
            check_format(self.manifest["format_version"], "export")
            self.tokenizer = SavedTokenizer((path / TOKENIZER).read_text(encoding="utf-8"), **self.manifest["tokens"])
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise self.damaged(error) from error

    def run(self, network: str, inputs: Mapping[str, np.ndarray], outputs: list[str] | None = None) -> list[np.ndarray]:
        """Inputs that the network has no use for are passed over."""
        session, names = self.session(network)
        return session.run(outputs, {name: inputs[name] for name in names})

    def session(self, network: str) -> tuple[Any, list[str]]:
        with self._lock:
            if network not in self._sessions:
                session = self._opened(self.path / f"{network}.onnx")
                self._sessions[network] = session, [given.name for given in session.get_inputs()]
        return self._sessions[network]

    def damaged(self, error: Exception) -> Graph2TextError:
        cause = " ".join(str(error).split())[:300]
        return Graph2TextError(f"cannot load the export {self.path}: {cause}")

    def _opened(self, file: Path) -> Any:
        try:
            import onnxruntime
        except ImportError:
            raise Graph2TextError("an exported model needs ONNX Runtime; run pip install onnxruntime") from None

        options = onnxruntime.SessionOptions()
        # Two threads of the caller's work at once, each on its own batch.
        options.intra_op_num_threads, options.log_severity_level = max(1, cores() - 1), _ERRORS_ONLY
        options.add_session_config_entry("session.force_spinning_stop", "1")
        # Shapes change with every call, so a plan of the memory would never be used twice.
        options.enable_mem_pattern = False
        try:
            return onnxruntime.InferenceSession(file, options, providers=["CPUExecutionProvider"])
        except Exception as error:  # Its exceptions have no base class of their own.
            raise self.damaged(error) from error
