"""The graph type and the algorithms on it."""

from .graph import Edge, Graph, Triple
from .notation import to_penman

__all__ = ["Edge", "Graph", "Triple", "to_penman"]
