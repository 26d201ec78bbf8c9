"""Write the training and dev files of sr-fr.

python training/build_french_corpus.py --ud ud --silver silver --output data/sr-fr

`--ud` has the treebanks' folders, and `--silver` is what build-corpus wrote.
"""

import argparse
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from hf_graph2text import Graph, read_graphs
from hf_graph2text.corpus import letters
from hf_graph2text.language import derive, grammar_of
from hf_graph2text.readers import trees_in

FRENCH = grammar_of("fr")
# The spoken treebanks would teach hesitations, and negation without "ne".
_WRITTEN = ("Sequoia", "ParTUT", "FQB")
_DEV_EVERY = 6
# Encyclopaedic prose is the scarcest, and novels the commonest.
_REPEATS = {"gsd": 2}
_MOST_NODES = 55


def gold(files: Iterable[Path]) -> Iterator[Graph]:
    """With the possessors that only the forms show, or the model would learn to guess between "mon" and "son"."""
    for file in sorted(files):
        for tree in trees_in(file.read_text(encoding="utf-8").split("\n")):
            yield derive(replace(tree, words=tuple(map(FRENCH.completed, tree.words))), FRENCH)


def build(ud: Path, silver: Path, output: Path) -> None:
    gsd = list(gold(ud.glob("UD_French-GSD/*-dev.conllu")))
    files = {"dev": gsd[::_DEV_EVERY]}
    held_out = [*files["dev"], *read_graphs(ud.glob("UD_French-GSD/*-test.conllu"))]
    taken = {letters(graph.references[0], FRENCH) for graph in held_out}
    sources = {"gsd": gsd} | {name.lower(): gold(ud.glob(f"UD_French-{name}/*.conllu")) for name in _WRITTEN}
    for name, graphs in (sources | {"silver": read_graphs(sorted(silver.glob("*.jsonl")))}).items():
        distinct = {letters(graph.references[0], FRENCH): graph for graph in graphs}
        kept = [graph for key, graph in distinct.items() if key not in taken and len(graph.nodes) <= _MOST_NODES]
        taken |= distinct.keys()
        files[f"train/{name}"] = kept * _REPEATS.get(name, 1)
    (output / "train").mkdir(parents=True, exist_ok=True)
    for name, graphs in files.items():
        (output / f"{name}.jsonl").write_text("".join(f"{graph.to_json()}\n" for graph in graphs), encoding="utf-8")
        print(f"{name}: {len(graphs):,} graphs, {sum(len(graph.nodes) for graph in graphs):,} nodes")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    for option in ("--ud", "--silver", "--output"):
        parser.add_argument(option, type=Path, required=True)
    build(**vars(parser.parse_args()))
