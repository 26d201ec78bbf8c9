"""Write the training, dev and test files of the AMR models.

python training/build_amr_corpus.py --amr amr --treebank en_ewt-ud-train.conllu --output data/amr-en

`--amr` has the folders bio, little-prince, massive, qald9, scout, silver-sick and wiser-dialogue.
"""

import argparse
import random
import re
from collections.abc import Iterable
from pathlib import Path

import yaml
from amr_corpus.cleaning import cleaned
from amr_corpus.invention import Grammar
from amr_corpus.treebank import converted
from written_corpus import FOLDER

from hf_graph2text import Graph, read_graphs
from hf_graph2text.graphs import to_penman

_GOLD_REPEATS, _WRITTEN_REPEATS = 2, 3
_SICK_GRAPHS, _INVENTED_GRAPHS = 1500, 7000
_MOST_TRAINING_NODES, _EVERYDAY_SHARE = 45, 4


def gold_corpora(folder: Path) -> dict[str, dict[str, list[Graph]]]:
    """Each corpus's splits. Where it has none of its own, graphs 10, 20, … are test, and graphs 1, 11, … are dev."""

    def read(name: str) -> list[Graph]:
        return list(read_graphs(folder / name, format="penman"))

    def by_tens(graphs: list[Graph]) -> dict[str, list[Graph]]:
        return {
            "train": [g for i, g in enumerate(graphs) if 0 < i % 10 < 9],
            "dev": graphs[::10],
            "test": graphs[9::10],
        }

    prince = read("little-prince/amr-bank-struct-v3.0.txt")
    bio = {"train": "training-bio.partial", "dev": "dev-bio", "test": "test-bio"}
    return {
        "little-prince": {"train": prince[288:], "dev": prince[:145], "test": prince[145:288]},
        "bio": {split: read(f"bio/amr-release-{name}.txt") for split, name in bio.items()},
        "massive": by_tens(read("massive/massive_amr.txt")),
        "wiser": by_tens(read("wiser-dialogue/amr_dialogue_corpus.penman")),
        "qald": {"train": read("qald9/qald-9-amr-train.txt")},
        "scout": {"train": [g for g in read("scout/Standard-AMR-all.txt") if "<" not in g.references[0]]},
    }


def written(name: str) -> list[Graph]:
    return _readable(FOLDER / f"amr-{name}.txt")


def sentence_key(graph: Graph) -> str:
    return re.sub(r"\W", "", graph.references[0].lower())


def distinct(graphs: Iterable[Graph], taken: set[str]) -> list[Graph]:
    """The first graph of each sentence that is not taken, which it then is."""
    kept = []
    for graph in graphs:
        if (key := sentence_key(graph)) not in taken and len(graph.nodes) <= _MOST_TRAINING_NODES:
            taken.add(key)
            kept.append(graph)
    return kept


def build(amr: Path, treebank: Path, output: Path, everyday: bool) -> None:
    rng, corpora = random.Random(0), gold_corpora(amr)
    held_out = [graph for splits in corpora.values() for split in ("dev", "test") for graph in splits.get(split, ())]
    held_out += [graph for split in ("dev", "test") for graph in written(split)]
    taken = {sentence_key(graph) for graph in (*held_out, *map(cleaned, held_out))}
    files: dict[str, list[Graph]] = {}
    for name, splits in corpora.items():
        training = distinct(splits["train"], taken)
        # Users' graphs have lower-case names too, so one copy keeps them.
        copies = range(1 if name in ("bio", "scout") else _GOLD_REPEATS)
        files[f"train/{name}"] = [cleaned(graph, capitalise_names=copy != 1) for copy in copies for graph in training]
        files |= {f"{split}/{name}": list(map(cleaned, splits[split])) for split in ("dev", "test") if split in splits}
    del files["dev/bio"][100:]

    own = [graph for name in ("constructions", "prose", "everyday") for graph in written(name)]
    files["train/written"] = distinct(own, taken) * _WRITTEN_REPEATS

    sick = [g for file in sorted(amr.glob("silver-sick/*.amr")) for g in _readable(file)[1:-1]]
    files["train/sick"] = list(map(cleaned, rng.sample(distinct(sick, taken), _SICK_GRAPHS)))
    files["train/treebank"] = distinct(converted(treebank, rng), taken)
    probes = yaml.safe_load(Path(__file__).with_name("amr_probes.yaml").read_bytes())
    grammar = Grammar(rng, held_out=[verb for verb, *_ in probes["roles"]])
    files["train/invented"] = distinct((grammar.graph() for _ in range(_INVENTED_GRAPHS)), taken)

    for name, graphs in files.items():
        if everyday and name.startswith("train/") and name != "train/written":
            graphs = rng.sample(graphs, len(graphs) // _EVERYDAY_SHARE)
        (output / name).parent.mkdir(parents=True, exist_ok=True)
        (output / f"{name}.amr").write_text("".join(f"{to_penman(graph)}\n\n" for graph in graphs), encoding="utf-8")
        print(f"{name}: {len(graphs):,} graphs")


def _readable(file: Path) -> list[Graph]:
    """A few graphs are not valid PENMAN."""
    return [entry for entry in read_graphs(file, on_error="skip") if isinstance(entry, Graph)]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    for option in ("--amr", "--treebank", "--output"):
        parser.add_argument(option, type=Path, required=True)
    parser.add_argument("--everyday", action="store_true", help="the written AMRs, and a quarter of the others")
    build(**vars(parser.parse_args()))
