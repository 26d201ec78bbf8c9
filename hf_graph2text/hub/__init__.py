"""Checkpoints as files: finding, assembling, loading, describing, exporting and uploading them."""

from ..exports import on_first_use

_MODULES = {"export": "exporting", "markdown_table": "markdown", "atomically": "adapters"}
_MODULES |= {"FORMAT_VERSION": "saving", "check_format": "saving"}
__all__ = list(_MODULES)
__getattr__ = on_first_use(__name__, _MODULES)
