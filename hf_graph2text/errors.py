"""The exceptions of this package."""


class Graph2TextError(ValueError):
    """Input, a setting or a saved file that cannot be used. The message names the place and the cause.

    >>> from hf_graph2text import read_graphs
    >>> read_graphs("absent.ttl")
    Traceback (most recent call last):
    hf_graph2text.errors.Graph2TextError: absent.ttl: no such file or folder
    """


class BackboneUnavailable(Graph2TextError):
    """A shipped model's pretrained backbone can be neither found nor fetched."""


class GraphError(Graph2TextError):
    """A fault confined to one graph, so that the graphs after it can still be used."""

    def __init__(self, cause: str, graph_id: str | None = None, origin: str | None = None) -> None:
        place = ", ".join(part for part in (origin, graph_id and f"graph {graph_id}") if part)
        super().__init__(f"{place}: {cause}" if place else cause)
        self.cause = cause
        self.graph_id = graph_id
        self.origin = origin


def excerpt(value: object, length: int = 80) -> str:
    """Quote a user's value in a message without flooding the terminal."""
    text = repr(value)
    return text if len(text) <= length else text[:length] + "…"
