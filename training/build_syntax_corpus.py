"""Write the training and dev files of sr-fr or sr-en.

python training/build_syntax_corpus.py fr --ud ud --novels silver --prose prose --output data/sr-fr
python training/build_syntax_corpus.py en --ud ud --output data/sr-en

`--ud` has the treebanks' folders. `--novels` and `--prose` are what build-corpus wrote, of old books and of
`written/french`.
"""

import argparse
import random
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from recombining import Recombiner, clauses

from hf_graph2text import Graph, read_graphs
from hf_graph2text.corpus import letters
from hf_graph2text.language import Tree, derive, grammar_of
from hf_graph2text.readers import trees_in

# Each with how often it is seen, and recombined. The spoken treebanks would teach hesitations, and negation without
# "ne". ParTUT is not for commercial use.
_TREEBANKS = {
    "fr": {
        "UD_French-GSD/*-dev.conllu": (3, 6),
        "UD_French-Sequoia/*.conllu": (2, 3),
        "UD_French-FQB/*.conllu": (1, 0),
    },
    "en": {"UD_English-EWT/*-train.conllu": (2, 3)},
}
_HELD_OUT = {"fr": "UD_French-GSD/*-test.conllu", "en": "UD_English-EWT/*-test.conllu"}
_DEV = {"fr": ("UD_French-GSD/*-dev.conllu", 6), "en": ("UD_English-EWT/*-dev.conllu", 4)}
_STRAY_COMMA = re.compile(r", ?[,.;:)]")
_MOST_NODES, _PROSE_REPEATS = 55, 2


def build(language: str, ud: Path, output: Path, novels: list[Path], prose: list[Path], plain: bool) -> None:
    grammar, rng = grammar_of(language), random.Random(0)

    def trees(pattern: str) -> list[Tree]:
        """With the possessors that only the forms show, or the model would learn to guess between "mon" and "son"."""
        found = (tree for file in sorted(ud.glob(pattern)) for tree in trees_in(file.read_text("utf-8").split("\n")))
        return [replace(tree, words=tuple(map(grammar.completed, tree.words))) for tree in found]

    def derived(given: Iterable[Tree]) -> list[Graph]:
        return [graph for tree in given if len((graph := derive(tree, grammar)).nodes) <= _MOST_NODES]

    dev = trees(_DEV[language][0])[:: _DEV[language][1]]
    taken = {letters(tree.text, grammar) for tree in (*dev, *trees(_HELD_OUT[language]))}
    files = {"dev": [derive(tree, grammar) for tree in dev]}
    for pattern, (repeats, recombinations) in _TREEBANKS[language].items():
        distinct = {letters(tree.text, grammar): tree for tree in trees(pattern)}
        kept = [tree for key, tree in distinct.items() if key not in taken and not _has_slips(tree)]
        taken |= distinct.keys()
        name = re.split("[-/]", pattern)[1].lower()
        files[f"train/{name}"] = derived(kept) * (1 if plain else repeats)
        if plain:
            continue
        recombiner = Recombiner(kept, rng)
        varied = [recombiner.recombined(tree) for tree in kept * recombinations]
        varied += [clause for tree in kept for clause in clauses(tree) if letters(clause.text, grammar) not in taken]
        files[f"train/{name}-varied"] = derived(
            tree for tree in varied if not tree.id and not _STRAY_COMMA.search(tree.text)
        )
    if novels:
        # Told apart, so that their style is not the model's own.
        files["train/novels"] = [replace(g, metadata={**g.metadata, "style": "novel"}) for g in _silver(novels)]
    if prose:
        files["train/prose"] = list(_silver(prose)) * (1 if plain else _PROSE_REPEATS)
    (output / "train").mkdir(parents=True, exist_ok=True)
    for name, graphs in files.items():
        (output / f"{name}.jsonl").write_text("".join(f"{graph.to_json()}\n" for graph in graphs), encoding="utf-8")
        print(f"{name}: {len(graphs):,} graphs, {sum(len(graph.nodes) for graph in graphs):,} nodes")


def _has_slips(tree: Tree) -> bool:
    return any("Typo" in word.features or word.relation in ("goeswith", "reparandum") for word in tree.words)


def _silver(folders: list[Path]) -> Iterator[Graph]:
    """Without the sentences in which a verb's lemma and tag do not give its form, which shows a faulty parse."""
    for graph in read_graphs(sorted(file for folder in folders for file in folder.glob("*.jsonl"))):
        grammar, text = grammar_of(graph.metadata["language"]), graph.references[0]
        verbs = [word for word in graph.metadata["words"] if word["tag"].startswith("VERB")]
        forms = [(graph.nodes[int(w["node"])], w["tag"], text[int(w["start"]) : int(w["end"])].lower()) for w in verbs]
        if len(graph.nodes) <= _MOST_NODES and all(grammar.inflect(lemma, tag) == form for lemma, tag, form in forms):
            yield graph


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("language", choices=_TREEBANKS)
    for option in ("--ud", "--output"):
        parser.add_argument(option, type=Path, required=True)
    for option in ("--novels", "--prose"):
        parser.add_argument(option, type=Path, nargs="+", default=[], metavar="FOLDER")
    parser.add_argument("--plain", action="store_true", help="each sentence once, and none recombined")
    build(**vars(parser.parse_args()))
