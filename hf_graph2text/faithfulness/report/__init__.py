"""One self-contained web page that shows each graph beside its text, worst first."""

import json
import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Mapping
from importlib.resources import files
from itertools import pairwise
from pathlib import Path
from string import Template
from typing import Any

from ...errors import GraphError
from ...graphs import Graph
from ...kinds import Kind
from ...language.lexicon import Lexicon


def _place_of(words: str, text: str) -> re.Match[str] | None:
    return re.search(rf"(?<!\w){re.escape(words)}(?!\w)", text)


class Report:
    def __init__(self) -> None:
        self.entries: list[dict[str, Any]] = []

    def add(self, graph: Graph, text: str, verdict: Mapping[str, Any], kind: Kind, lexicon: Lexicon) -> None:
        worded = kind.word(graph, lexicon)
        mentions = kind.align(worded.graph, text, lexicon)
        added = [found.span() for words in verdict["unsupported"] if (found := _place_of(words, text))]
        spans = [*added, *((mention.start, mention.end) for mention in mentions)]
        cuts = sorted({0, len(text), *(place for span in spans for place in span)})
        # Pieces and not offsets, because JavaScript counts characters differently.
        nodes: dict[int, list[int]] = defaultdict(list)
        for mention in mentions:
            for start in cuts[bisect_left(cuts, mention.start) : bisect_left(cuts, mention.end)]:
                nodes[start] += worded.members[mention.node]
        marked = {cut for start, end in added for cut in cuts[bisect_left(cuts, start) : bisect_left(cuts, end)]}
        pieces = [(text[start:end], nodes[start], start in marked) for start, end in pairwise(cuts)]
        doubtful = set(map(tuple, verdict["doubtful"]))
        self.entries.append(
            {
                "name": graph.id or f"graph {len(self.entries) + 1}",
                "nodes": graph.nodes,
                "edges": [(*edge, triple in doubtful) for edge, triple in zip(graph.edges, graph.triples, strict=True)],
                "text": pieces,
                **{key: verdict[key] for key in ("missing", "unsupported", "score")},
            }
        )

    def add_error(self, error: GraphError) -> None:
        self.entries.append({"name": error.graph_id or f"graph {len(self.entries) + 1}", "error": str(error)})

    def write(self, path: str | Path) -> None:
        Path(path).write_text(page_of(sorted(self.entries, key=lambda entry: entry.get("score", -1))), encoding="utf-8")


def page_of(entries: list[dict[str, Any]], form: str = "", script: str = "") -> str:
    """A server adds a `form` and its `script`, which may then call that server."""

    def asset(name: str) -> str:
        return files(__package__).joinpath(name).read_text(encoding="utf-8")

    return Template(asset("page.html")).substitute(
        # Without "<", no label can close the script element that holds it.
        data=json.dumps(entries, separators=(",", ":")).replace("<", "\\u003c"),
        dagre=f"/* dagre\n{asset('dagre.LICENSE')}*/\n{asset('dagre.min.js')}",
        script=asset("page.js") + script,
        form=form,
        connect="'self'" if form else "'none'",
    )
