"""`hf-graph2text inspect`"""

import argparse
import json
import sys

from tqdm import tqdm

from ..errors import GraphError
from ..graphs import Graph
from ..graphs.notation import to_penman
from .inputs import BadGraphs, entries


def run(arguments: argparse.Namespace) -> None:
    bad_graphs, number = BadGraphs(arguments), 0
    for number, entry in enumerate(
        tqdm(entries(arguments), unit=" graphs", delay=2, disable=sys.stdout.isatty() or None), 1
    ):
        try:
            if isinstance(entry, GraphError):
                raise entry
            print(
                entry.to_json()
                if arguments.json
                else (to_penman(entry) if arguments.penman else _listing(entry, number)) + "\n"
            )
        except GraphError as error:
            bad_graphs.meet(error)
            row = json.dumps({"id": error.graph_id, "error": str(error)}, ensure_ascii=False)
            print(row if arguments.json else f"# skipped {' '.join(str(error).split())}\n")
    bad_graphs.report(number)


def _listing(graph: Graph, number: int) -> str:
    lines = [f"{graph.id or f'graph {number}'} ({graph.kind}; nodes: {len(graph.nodes)}, edges: {len(graph.edges)})"]
    lines += [f"  {' | '.join(triple)}" for triple in graph.triples] or [f"  {node}" for node in graph.nodes]
    lines += [f"  text: {text}" for text in graph.references]
    lines += [f"  left out ({reason}): {' | '.join(triple)}" for *triple, reason in graph.left_out]
    return "\n".join(lines)
