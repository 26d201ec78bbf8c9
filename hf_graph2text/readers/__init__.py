"""Files and Python objects to graphs, one module a format."""

from ..exports import on_first_use
from .files import read_graphs

__all__ = ["read_graphs", "trees_in"]
__getattr__ = on_first_use(__name__, {"trees_in": "conllu_text"})
