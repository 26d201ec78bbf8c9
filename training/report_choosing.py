"""How many of the five facts that matter most `--max-facts 5` keeps, on four DBpedia entities of ESBM 1.2.

python training/report_choosing.py esbm-entities
"""

import argparse
from pathlib import Path

from hf_graph2text import read_graphs

#: Model-labelled, from the facts alone. Each is a predicate and its object.
PICKS = {
    ("1", "3WAY_FM"): "is a radio station; programme format Community radio; broadcast area Warrnambool; "
    "broadcast area Victoria (Australia); slogan Great Ocean Radio",
    ("2", "Adrian_Griffin"): "description American basketball player-coach; is a basketball player; "
    "birth date 1974-07-04; birth place Wichita, Kansas; team Orlando Magic",
    ("13", "2011_League_of_Ireland_Cup_Final"): "is a football match; team Derry City F.C.; team Cork City F.C.; "
    "date 2011-09-24; location Turners Cross (stadium)",
    ("37", "Ovophis"): "is a reptile; family Viperidae; family Pit viper; order Snake; order Squamata",
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path, help="with 1_desc.nt, 2_desc.nt, 13_desc.nt and 37_desc.nt")
    folder = parser.parse_args().folder
    for (number, subject), picks in PICKS.items():
        [whole], [chosen] = (read_graphs(folder / f"{number}_desc.nt", subject=subject, max_facts=n) for n in (None, 5))
        ranked, first = (
            len({f"{predicate} {value}" for _, predicate, value in facts} & set(picks.split("; ")))
            for facts in (chosen.triples, whole.triples[:5])
        )
        print(f"{subject}: {ranked} of 5 by rank, {first} in the file's order, {25 / len(whole.edges):.1f} by chance")
