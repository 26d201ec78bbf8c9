"""The figures of a model of triples, as docs/models.md and the model cards give them.

python training/report.py kg-en-compact --webnlg webnlg/en --dart dart-v1.1.1-full-dev.json --entities *_desc.nt
"""

import argparse
import json
import random
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import rdflib
import sacrebleu
from transformers import pipeline

from hf_graph2text import Graph, load, read_graphs
from hf_graph2text.kinds import kind_named
from hf_graph2text.language import Lexicon
from hf_graph2text.metrics import Bleu, ChrF, reference_streams
from hf_graph2text.training import Inventor, RealWords

_ACCENTS = dict(zip("aeoulsnz", "åéøüłšñż", strict=True))


def scores(verbalise: Any, name: str, graphs: Sequence[Graph]) -> str:
    started = time.perf_counter()
    results = verbalise(list(graphs))
    rate = len(graphs) / (time.perf_counter() - started)
    texts, references = [result["generated_text"] for result in results], [list(g.references) for g in graphs]
    bleu, chrf = (m().compute(predictions=texts, references=references)[m.key] for m in (Bleu, ChrF))
    uncased = sacrebleu.corpus_bleu(texts, reference_streams(references), lowercase=True).score
    whole = sum(not result["missing"] for result in results) / len(results)
    return (
        f"{name}, {len(graphs):,} graphs: BLEU {bleu:.2f} ({uncased:.2f} uncased), chrF++ {chrf:.2f}, "
        f"{whole:.1%} of texts say every node; {rate:.1f} graphs/s"
    )


def invented_names(verbalise: Any, graphs: Sequence[Graph]) -> str:
    """Every label that begins with a letter becomes an invented name, half of them with an accent."""
    rng = random.Random(0)
    inventor = Inventor(rng, RealWords([], [], [], []))

    def name() -> str:
        letter, words = rng.choice(list(_ACCENTS)), inventor.name()
        return words.replace(letter, _ACCENTS[letter]) if rng.random() < 0.5 else words

    names = [{label: name() for label in graph.nodes if label[0].isalpha()} for graph in graphs]
    renamed = [
        replace(graph, nodes=tuple(new.get(label, label) for label in graph.nodes), written=())
        for graph, new in zip(graphs, names, strict=True)
    ]
    texts = [result["generated_text"] for result in verbalise(renamed)]
    lost = [([n for n in new.values() if n not in text], text) for new, text in zip(names, texts, strict=True)]
    examples = "".join(f"\n  {absent}: {text}" for absent, text in [item for item in lost if item[0]][:10])
    return f"{sum(not absent for absent, _ in lost) / len(lost):.2%} of {len(lost):,} graphs keep every name{examples}"


def aligned_share(graphs: Sequence[Graph], lexicon: Lexicon) -> float:
    """Over all pairs of a node and a reference."""
    kind, found, nodes = kind_named("triples"), 0, 0
    for graph in graphs:
        worded = kind.word(graph, lexicon).graph
        found += sum(len({mention.node for mention in kind.align(worded, text, lexicon)}) for text in graph.references)
        nodes += len(worded.nodes) * len(graph.references)
    return found / nodes


def wikipedia_tables(dart: Path) -> list[Graph]:
    sources = (entry["annotations"][0]["source"] for entry in json.loads(dart.read_text(encoding="utf-8")))
    return [graph for graph, source in zip(read_graphs(dart), sources, strict=True) if source.startswith("Wiki")]


def description(verbalise: Any, file: Path) -> str:
    """Of the file's most frequent subject. A fact counts as said if neither of its ends is missing."""
    [(subject, _)] = Counter(rdflib.Graph().parse(file).subjects()).most_common(1)
    [graph] = read_graphs(file, subject=str(subject))
    result = verbalise(graph)
    facts = [triple for triple, iris in zip(graph.triples, graph.written, strict=True) if "/ontology/" in iris[1]]
    said = sum({source, target}.isdisjoint(result["missing"]) for source, _, target in facts)
    return f"{file.name}: {said} of {len(facts)} ontology facts\n  {result['generated_text']}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("model")
    parser.add_argument("--webnlg", type=Path, help="a WebNLG folder with train/ and dev/")
    parser.add_argument("--categories", nargs="+", default=[], help="dev categories to score apart from the rest")
    parser.add_argument("--dart", type=Path, help="a DART file, whose Wikipedia-table entries are scored")
    parser.add_argument("--entities", nargs="+", type=Path, default=[], help="DBpedia files of one entity each")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="use every Nth graph of WebNLG dev")
    parser.add_argument("--no-coverage", dest="coverage", action="store_false", help="search without constraints")
    parser.add_argument("--no-verify", dest="verify", action="store_false", help="neither judge texts nor replace them")
    parser.add_argument("--rel2text", type=Path, help="a folder with Rel2Text's dev.jsonl")
    parser.add_argument("--shortlist", action="store_true", help="search among frequent tokens and the source's")
    parser.add_argument("--names", action="store_true", help="also write WebNLG dev with invented names")
    parser.add_argument("--alignment", action="store_true", help="also count the aligned nodes of WebNLG train")
    args = parser.parse_args()
    model, processor = load(args.model)
    verbalise = pipeline(
        "graph-to-text",
        model=model,
        processor=processor,
        coverage=args.coverage,
        shortlist=args.shortlist,
        verify=args.verify,
    )
    if args.webnlg and args.alignment:
        train = list(read_graphs(args.webnlg / "train"))
        plain, learned = (aligned_share(train, lexicon) for lexicon in (Lexicon(), processor.lexicon))
        print(f"Aligned nodes of WebNLG train: {plain:.1%}, and {learned:.1%} with learned aliases")
    if args.webnlg:
        dev = list(read_graphs(args.webnlg / "dev"))[:: args.every]
        apart = [graph for graph in dev if graph.metadata["category"] in args.categories]
        print(scores(verbalise, "WebNLG dev", [g for g in dev if g.metadata["category"] not in args.categories]))
        if apart:
            print(scores(verbalise, " and ".join(args.categories), apart))
        if args.names:
            print(invented_names(verbalise, dev))
    if args.rel2text:
        print(scores(verbalise, "Rel2Text dev", list(read_graphs(args.rel2text / "dev.jsonl"))))
    if args.dart:
        print(scores(verbalise, "DART, Wikipedia tables", wikipedia_tables(args.dart)))
    for file in args.entities:
        print(description(verbalise, file))
