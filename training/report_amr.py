"""The figures of a model of AMR, as its card and docs/amr.md give them.

python training/report_amr.py amr-en --amr amr --split test --probes
python training/report_amr.py --amr amr --aligner
"""

import argparse
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import penman
import sacrebleu
import yaml
from amr_corpus.cleaning import cleaned
from build_amr_corpus import gold_corpora
from transformers import pipeline

from hf_graph2text import Graph, load, read_graphs
from hf_graph2text.kinds import kind_named
from hf_graph2text.language import Lexicon
from hf_graph2text.metrics import Bleu

_NOT = r"(\bnot\b|n't|\bnever\b|\bno\b|cannot)"


def bleu(verbalise: Any, name: str, graphs: list[Graph]) -> str:
    """Against the corpus's own sentences, to compare with other systems, and against the cleaned ones."""
    results = verbalise(graphs)
    texts, raw = [result["generated_text"] for result in results], [graph.references[0] for graph in graphs]
    # A final mark is not held against a text whose corpus has left it out.
    bare = [t.rstrip(".?!") if r[-1].isalnum() else t for t, r in zip(texts, raw, strict=True)]
    ordinary = [cleaned(graph).references[0] for graph in graphs]
    uncased = [
        sacrebleu.corpus_bleu(hypotheses, [references], lowercase=True, force=True).score
        for hypotheses, references in ((texts, raw), (bare, raw), (texts, ordinary))
    ]
    protocol = Bleu().compute(predictions=texts, references=ordinary, protocol="amr")["bleu"]
    return (
        "{}, {} graphs: uncased BLEU {:.2f} on raw sentences, {:.2f} without the final marks that those lack, "
        "{:.2f} on cleaned ones ({:.2f} by --protocol amr); {:.0%} of texts say every node"
    ).format(name, len(graphs), *uncased, protocol, sum(not result["missing"] for result in results) / len(results))


def probes() -> Iterator[tuple[str, str, str]]:
    """Each probe's sort, its graph, and the pattern of a right text."""
    listed = yaml.safe_load(Path(__file__).with_name("amr_probes.yaml").read_bytes())
    for verb, stem, *pair in listed.pop("roles"):
        for sort, (doer, other) in (("usual roles", pair), ("swapped roles", pair[::-1])):
            active, passive = (
                rf"{doer[:-1]}.* {stem}(?!\w* by ).* {other[:-1]}",
                rf"{other[:-1]}.* {stem}\w* by .*{doer[:-1]}",
            )
            listed.setdefault(sort, []).append(
                [f"(v / {verb}-01 :ARG0 (a / {doer}) :ARG1 (b / {other}))", f"{active}|{passive}"]
            )
    for sort, cases in listed.items():
        for graph, pattern in cases:
            tree = penman.parse(graph)
            for _, branches in tree.nodes():
                branches[1:] = branches[:0:-1]
            for text in (graph, penman.format(tree)):
                yield sort, text, pattern


def probe_results(verbalise: Any) -> str:
    cases, lines, right = list(probes()), [], {}
    for (sort, graph, pattern), result in zip(cases, verbalise([graph for _, graph, _ in cases]), strict=True):
        text = result["generated_text"].lower()
        negations = len(re.findall(_NOT, text)) <= graph.count(":polarity")
        right.setdefault(sort, []).append(bool(re.search(pattern.replace("NOT", _NOT), text)) and negations)
        lines += [] if right[sort][-1] else [f"  {' '.join(graph.split())}: {result['generated_text']}"]
    right["all probes"] = [case for cases in right.values() for case in cases]
    return "\n".join([*(f"{sort}: {sum(cases)} of {len(cases)}" for sort, cases in right.items()), *lines])


def aligner(folder: Path, split: str) -> str:
    """Against LEAMR's gold subgraph alignments. A node's link to a span is found if its mention overlaps that."""
    kind = kind_named("amr")
    graphs = {graph.id: graph for graph in read_graphs(folder / "amr-bank-struct-v3.0.txt")}
    gold = json.loads((folder / f"leamr/leamr_{split}.subgraph_alignments.gold.json").read_bytes())
    right = proposed = wanted = 0
    for name, alignments in gold.items():
        graph, nodes = graphs[name], _addresses(graphs[name])
        words = [word.span() for word in re.finditer(r"\S+", graph.references[0])]
        links = {
            nodes.get(address, address): (words[min(link["tokens"])][0], words[max(link["tokens"])][1])
            for link in alignments
            for address in link["nodes"]
        }
        worded = kind.word(graph, Lexicon())
        found = {n: m for m in kind.align(worded.graph, graph.references[0], Lexicon()) for n in worded.members[m.node]}
        right += sum(n in links and m.start < links[n][1] and links[n][0] < m.end for n, m in found.items())
        proposed, wanted = proposed + len(found), wanted + len(links)
    return f"LEAMR {split}, {len(gold)} sentences: precision {right / proposed:.1%}, recall {right / wanted:.1%}"


def _addresses(graph: Graph) -> dict[str, int]:
    """The top is 1, and its second child 1.2. A re-entrancy takes a number, and keeps its first address."""
    addresses, children = {0: "1"}, dict.fromkeys(range(len(graph.nodes)), 0)
    for source, _, target in graph.edges:
        parent, child = (source, target) if source in addresses else (target, source)
        children[parent] += 1
        addresses.setdefault(child, f"{addresses[parent]}.{children[parent]}")
    return {address: node for node, address in addresses.items()}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("model", nargs="?")
    parser.add_argument("--amr", type=Path, help="the folder of the open corpora")
    parser.add_argument("--split", choices=("dev", "test"), default="dev")
    parser.add_argument("--corpora", nargs="*", default=["little-prince", "massive", "wiser", "bio"])
    parser.add_argument("--probes", action="store_true", help="try the probes of amr_probes.yaml")
    parser.add_argument("--aligner", action="store_true", help="score the built-in aligner")
    args = parser.parse_args()
    if args.aligner:
        print(aligner(args.amr / "little-prince", args.split))
    if args.model:
        model, processor = load(args.model)
        verbalise = pipeline("graph-to-text", model=model, processor=processor, verify=False)
        if args.probes:
            print(probe_results(verbalise), flush=True)
        corpora = gold_corpora(args.amr) if args.amr else {}
        for name in args.corpora if corpora else ():
            print(bleu(verbalise, f"{name} {args.split}", corpora[name][args.split]), flush=True)
