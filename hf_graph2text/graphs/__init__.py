"""The graph type and the algorithms on it."""

from .graph import Edge, Graph, Triple

__all__ = ["Edge", "Graph", "Triple"]
