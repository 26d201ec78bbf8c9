"""What every saved model and processor shares: a format version, and a stub for `trust_remote_code=True`."""

from os import PathLike
from pathlib import Path

from ..errors import Graph2TextError

FORMAT_VERSION = 4
MODEL_TYPE, JUDGE_TYPE = "graph2text", "graph2text-judge"
STUB_MODULE = "auto_graph2text"
STUB = '''"""For loading this folder with trust_remote_code=True. The code is in the hf_graph2text package."""

from hf_graph2text import Graph2TextConfig, Graph2TextForConditionalGeneration, Graph2TextProcessor  # noqa: F401
'''


def write_stub(folder: str | PathLike) -> None:
    Path(folder).mkdir(parents=True, exist_ok=True)
    Path(folder, f"{STUB_MODULE}.py").write_text(STUB, encoding="utf-8")


def check_format(version: int, what: str) -> None:
    if version > FORMAT_VERSION:
        raise Graph2TextError(
            f"this {what} is saved in format {version}, and this release reads up to {FORMAT_VERSION}; "
            "upgrade hf_graph2text"
        )


class KeepsItsCode:
    """Stops Transformers from copying this package's source into a folder that was loaded through the stub."""

    @classmethod
    def register_for_auto_class(cls, auto_class: object = None) -> None:
        return None
