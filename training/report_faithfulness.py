"""How well `missing` and `check` find faults that are put into human texts, as docs/checking.md reports.

python training/report_faithfulness.py webnlg/en/dev --graphs 300 [--judge facebook/bart-large-mnli]
"""

import argparse
import random
import re
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean

import yaml
from report import wikipedia_tables

from hf_graph2text import Graph, read_graphs
from hf_graph2text.faithfulness import Judge, load_judge
from hf_graph2text.graphs import Edge
from hf_graph2text.kinds import kind_named
from hf_graph2text.language import Lexicon, Mention

Pair = tuple[Graph, str]


def rewritten(text: str, mentions: Sequence[Mention], words: Callable[[Mention], str]) -> str:
    for mention in sorted(mentions, key=lambda mention: -mention.start):
        text = text[: mention.start] + words(mention) + text[mention.end :]
    return text


def corruptions(graph: Graph, other: Graph, lexicon: Lexicon, rng: random.Random) -> Iterator[tuple[str, Pair]]:
    """`other` lends a wrong value or an added fact. Each corruption is made where the graph and its text allow it."""
    kind, text = kind_named(graph.kind), graph.references[0]
    worded = kind.word(graph, lexicon)
    mentions = [m for m in kind.align(worded.graph, text, lexicon) if m.sort != "prefix"]
    said = {m.node: text[m.start : m.end] for m in sorted(mentions, key=lambda m: m.sort == "whole")}
    node_of = {member: node for node, members in enumerate(worded.members) for member in members}
    # A named thing of an AMR is mentioned by its name.
    node_of |= {s: node_of[t] for s, label, t in graph.edges if label == "name" and not kind.reified and t in node_of}
    exchanges = []
    for edges in kind.relations(graph):
        first, last = graph.edges[edges[0]], graph.edges[edges[-1]]
        ends = (first.source, first.target) if len(edges) == 1 else (first.target, last.target)
        turned = (
            {edges[0]: Edge(first.target, first.label, first.source)}
            if len(edges) == 1
            else {edges[0]: first._replace(label=last.label), edges[1]: last._replace(label=first.label)}
        )
        a, b = (node_of.get(end) for end in ends)
        exchanges += [(a, b, turned)] if a != b and a in said and b in said else []
    if exchanges:
        a, b, turned = rng.choice(exchanges)
        both = [m for m in mentions if m.node in (a, b)]
        yield "exchanged in the text", (graph, rewritten(text, both, lambda m: said[a if m.node == b else b]))
        edges = tuple(turned.get(number, edge) for number, edge in enumerate(graph.edges))
        yield "exchanged in the graph", (replace(graph, edges=edges, written=()), text)
        value = rng.choice(kind.word(other, lexicon).graph.nodes)
        if value not in worded.graph.nodes:
            yield "wrong value", (graph, rewritten(text, [m for m in mentions if m.node == b], lambda m: value))
    head, stop, last_sentence = text.rpartition(". ")
    if any(len(head) <= m.start and all(n.start >= len(head) for n in mentions if n.node == m.node) for m in mentions):
        yield from [("dropped sentence", (graph, head + "."))] if stop and last_sentence[0].isupper() else ()
    yield "added sentence", (graph, f"{text} {other.references[0]}")


def missing_rates(graphs: Sequence[Graph], judge: Judge, rng: random.Random) -> str:
    """Every alarm on a whole text counts as false, although some human texts do leave a node out."""
    lexicon, alarms, nodes, caught = judge.processor.lexicon, 0, 0, []
    for graph in graphs:
        kind = kind_named(graph.kind)
        worded = kind.word(graph, lexicon)
        for text in graph.references:
            alarms += len(worded.labels(kind.unsaid(worded, text, lexicon)))
            nodes += len(worded.labels(range(len(worded.origins))))
            mentions = kind.align(worded.graph, text, lexicon)
            if wanted := [m.node for m in mentions if worded.origins[m.node]]:
                node = rng.choice(wanted)
                without = rewritten(text, [m for m in mentions if m.node == node], lambda m: "")
                caught.append(node in kind.unsaid(worded, without, lexicon))
    removals = f"{fmean(caught):.2%} of {len(caught):,} removals caught"
    return f"missing: alarms on {alarms / nodes:.2%} of {nodes:,} nodes; {removals}"


def preferences(graphs: Sequence[Graph], lenders: Sequence[Graph], judge: Judge, only: Sequence[str]) -> Iterator[str]:
    rng, lexicon = random.Random(0), judge.processor.lexicon
    cases = [
        (number, sort, pair)
        for number, graph in enumerate(graphs)
        for sort, pair in corruptions(graph, rng.choice(lenders), lexicon, rng)
        if not only or any(word in sort for word in only)
    ]
    started = time.perf_counter()
    human = judge([(graph, graph.references[0]) for graph in graphs])
    rate = len(graphs) / (time.perf_counter() - started)
    doubted = sum(len(verdict["doubtful"]) for verdict in human) / sum(len(graph.edges) for graph in graphs)
    mean = fmean(verdict["score"] for verdict in human)
    yield f"human texts: mean score {mean:.2f}, {doubted:.1%} of edges doubtful; {rate:.1f} texts/s"
    verdicts = judge([pair for *_, pair in cases])
    for sort in dict.fromkeys(sort for _, sort, _ in cases):
        own = [(human[n], v) for (n, s, _), v in zip(cases, verdicts, strict=True) if s == sort and isinstance(v, dict)]
        lower = fmean(bad["score"] < good["score"] for good, bad in own)
        more = fmean(len(bad["doubtful"]) > len(good["doubtful"]) for good, bad in own)
        yield f"{sort}, {len(own)} pairs: the score falls in {lower:.1%}, and more edges are doubtful in {more:.1%}"


def real_faults(graphs: Sequence[Graph], outputs: Path, judge: Judge) -> str:
    """The published texts are tokenised, which is undone for either judge."""
    labels = yaml.safe_load(Path(__file__).with_name("generator_faults.yaml").read_bytes())
    lines = outputs.read_text(encoding="utf-8").splitlines()
    texts = [re.sub(r"(?<=\d) (\.) (?=\d)| ([-']) | ([.,])", lambda m: m[m.lastindex], line) for line in lines]
    started = time.perf_counter()
    faulty, faithful = (judge([(graphs[n - 1], texts[n - 1]) for n in labels[sort]]) for sort in ("faulty", "faithful"))
    rate = (len(faulty) + len(faithful)) / (time.perf_counter() - started)
    ranked = fmean(bad["score"] < good["score"] for bad in faulty for good in faithful)
    caught, alarms = (sum(bool(verdict["doubtful"]) for verdict in verdicts) for verdicts in (faulty, faithful))
    return (
        f"real faults: the faulty text scores lower in {ranked:.1%} of pairs; an edge is doubted in {caught} of "
        f"{len(faulty)} faulty and {alarms} of {len(faithful)} faithful texts; {rate:.1f} texts/s"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("file", type=Path, help="graphs with human texts")
    parser.add_argument("--wikipedia", action="store_true", help="the file is DART's; take its Wikipedia tables")
    parser.add_argument("--graphs", type=int, default=300, help="how many to corrupt, drawn with a fixed seed")
    parser.add_argument("--only", nargs="+", default=[], metavar="WORD", help="the corruptions with these words")
    parser.add_argument("--model", help="a judge, or a graph-to-text model to judge by")
    parser.add_argument("--judge", help="an entailment model to judge in its place")
    parser.add_argument("--missing", action="store_true", help="also measure missing, on all the texts")
    parser.add_argument("--outputs", type=Path, help="T5-small's published texts; the file is WebNLG 2017's test set")
    args = parser.parse_args()
    everything = wikipedia_tables(args.file) if args.wikipedia else list(read_graphs(args.file))
    judge = load_judge(everything[0].kind, args.model, args.judge)
    if args.missing:
        print(missing_rates(everything, judge, random.Random(0)))
    if args.outputs:
        print(real_faults(everything, args.outputs, judge))
        parser.exit()
    shuffled = random.Random(0).sample(everything, len(everything))
    smallest = min(len(graph.edges) for graph in everything)
    short = [graph for graph in everything if len(graph.edges) <= max(1, smallest)]
    for line in preferences(shuffled[: args.graphs], short, judge, args.only):
        print(line, flush=True)
