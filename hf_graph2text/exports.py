"""Importing without paying for PyTorch, which takes seconds that reading a file or printing help should not."""

import importlib
import sys
from collections.abc import Callable, Mapping
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any


def on_first_use(package: str, modules: Mapping[str, str]) -> Callable[[str], Any]:
    """A package's `__getattr__`, which imports each name from its module when it is first asked for."""

    def attribute(name: str) -> Any:
        if name not in modules:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        return getattr(importlib.import_module(f".{modules[name]}", package), name)

    return attribute


def import_with(library: str, module: str) -> None:
    """Import one of this package's modules as soon as the library is imported: now, if it already is."""
    if library in sys.modules:
        importlib.import_module(module)
    else:
        sys.meta_path.insert(0, _ImportWatcher(library, module))


class _ImportWatcher:
    """It also waits for this package's own imports to end, since the module needs them whole. Then it is gone."""

    def __init__(self, library: str, module: str) -> None:
        self.library, self.module = library, module
        self.unfinished = 0

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        if name != self.library and not name.startswith(f"{__package__}."):
            return None
        specs = (finder.find_spec(name, path, target) for finder in sys.meta_path if finder is not self)
        spec = next(filter(None, specs), None)
        if spec and spec.loader:
            spec.loader = _WatchedLoader(spec.loader, self)  # type: ignore[assignment]
        return spec

    def import_if_ready(self) -> None:
        if not self.unfinished and self.library in sys.modules and self in sys.meta_path:
            sys.meta_path.remove(self)
            importlib.import_module(self.module)


class _WatchedLoader:
    def __init__(self, loader: Any, watcher: _ImportWatcher) -> None:
        self._loader, self._watcher = loader, watcher

    def __getattr__(self, name: str) -> Any:
        return getattr(self._loader, name)

    def exec_module(self, module: ModuleType) -> None:
        self._watcher.unfinished += 1
        try:
            self._loader.exec_module(module)
        finally:
            self._watcher.unfinished -= 1
        self._watcher.import_if_ready()
