"""Induce a verb lexicon from treebanks that tell obl:arg from obl:mod, in the form that --verbs reads.

python training/induce_verbs.py fr_sequoia-ud-train.conllu fr_gsd-ud-dev.conllu > verbs.tsv
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path

import conllu

_VOTES = {"obl:arg": 1, "obl:mod": -1}


def induce(treebanks: Iterable[Path]) -> dict[str, list[str]]:
    """A preposition introduces a verb's argument if it does so more often than a modifier."""
    votes: Counter[tuple[str, str]] = Counter()
    for treebank in treebanks:
        for sentence in conllu.parse(treebank.read_text(encoding="utf-8")):
            words = {word["id"]: word for word in sentence}
            for word in sentence:
                noun = words.get(word["head"]) if word["deprel"] == "case" else None
                if noun and noun["deprel"] in _VOTES and words[noun["head"]]["upos"] == "VERB":
                    votes[words[noun["head"]]["lemma"], word["lemma"]] += _VOTES[noun["deprel"]]
    verbs = defaultdict(list)
    for verb, preposition in sorted(+votes):
        verbs[verb].append(preposition)
    return verbs


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("treebanks", nargs="+", type=Path)
    for verb, prepositions in induce(parser.parse_args().treebanks).items():
        print(verb, *prepositions, sep="\t")
