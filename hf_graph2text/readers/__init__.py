"""Files and Python objects to graphs, one module a format."""

from .files import read_graphs

__all__ = ["read_graphs"]
