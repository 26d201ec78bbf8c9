"""How accurate each parser is on gold trees, and how accurate the parses are that all agree on.

python training/report_consensus.py fr_sequoia-ud-dev.conllu --parsers udpipe:french.udpipe spacy:fr_core_news_md
"""

import argparse
from collections.abc import Sequence
from pathlib import Path

from hf_graph2text.corpus import agree, aligned, learn_mappings, load_parser
from hf_graph2text.language import Tree, grammar_of
from hf_graph2text.readers import trees_in

FRENCH = grammar_of("fr")


def accuracy(pairs: Sequence[tuple[Tree, Tree]]) -> str:
    """Over the largest tokens, without punctuation or the subtypes of relations."""
    tokens = [aligned(gold, parse, FRENCH) or [] for gold, parse in pairs]
    right = [[(g.head, g.relation) == (p.head, p.relation) for g, p in sentence] for sentence in tokens]
    attached, whole = sum(map(sum, right)) / sum(map(len, right)), sum(bool(r) and all(r) for r in right) / len(right)
    length = sum(map(len, right)) / len(right)
    return f"{len(pairs)} sentences of {length:.1f} words, LAS {attached:.1%}, whole trees {whole:.1%}"


def report(treebank: Path, parsers: list[str]) -> None:
    gold = list(trees_in(treebank.read_text(encoding="utf-8").split("\n")))
    parses = {
        name: [next(trees_in(parse.split("\n"))) for parse in load_parser(name)([tree.text for tree in gold])]
        for name in parsers
    }
    valid = [i for i in range(len(gold)) if all(isinstance(trees[i], Tree) for trees in parses.values())]
    kept, (reference, *others) = valid, parses.values()
    for other in others:
        tokens = {i: aligned(reference[i], other[i], FRENCH) or [] for i in valid}
        mappings = learn_mappings(token for sentence in tokens.values() for token in sentence)
        kept = [i for i in kept if tokens[i] and agree(tokens[i], mappings)]
    # Agreement favours short sentences, on which any parser does better.
    short = sorted(valid, key=lambda i: len(gold[i].words))[: len(kept)]
    for name, trees in parses.items():
        print(f"{name}: {accuracy([(gold[i], trees[i]) for i in valid])}")
        print(f"  on the shortest {accuracy([(gold[i], trees[i]) for i in short])}")
    print(f"consensus: {accuracy([(gold[i], reference[i]) for i in kept])}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("treebank", type=Path)
    parser.add_argument("--parsers", nargs="+", required=True, help="as for build-corpus; the first is the reference")
    report(**vars(parser.parse_args()))
