"""Write the package's table of the words that the written corpus uses for the words of predicates.

python training/learn_wordings.py hf_graph2text/language/wordings.json
"""

import json
import sys
from pathlib import Path

from build_triples_corpus import written

from hf_graph2text import Graph
from hf_graph2text.kinds import kind_named
from hf_graph2text.language import Lexicon, likely_wordings

if __name__ == "__main__":
    graphs = (Graph.from_triples(example.triples, references=example.text) for example in written(held_out=False))
    wordings = likely_wordings(kind_named("triples").word(graph, Lexicon()).graph for graph in graphs)
    lines = ",\n".join(f"{json.dumps(word)}: {json.dumps(others)}" for word, others in wordings.items())
    Path(sys.argv[1]).write_text(f'{{"wordings": {{\n{lines}\n}}}}\n', encoding="utf-8")
