"""The kinds of graph, one module each."""

from ..errors import Graph2TextError
from .amr import Amr
from .base import Kind, Part, Piece, Worded
from .deep_syntax import DeepSyntax
from .triples import Triples

KINDS: dict[str, Kind] = {kind.name: kind for kind in (Triples(), Amr(), DeepSyntax())}

__all__ = ["KINDS", "Kind", "Part", "Piece", "Worded", "kind_named"]


def kind_named(name: str) -> Kind:
    if name not in KINDS:
        raise Graph2TextError(f"unknown kind of graph {name!r}; the kinds are {', '.join(KINDS)}")
    return KINDS[name]
