"""Fuzz a parser with atheris. Any error but the package's own is a fault, and so is a slow or a large read.

pip install atheris
python training/fuzz.py penman -max_total_time=600   # or conllu, table, literal; further options go to libFuzzer
"""

import logging
import shutil
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["hf_graph2text"]):
    from hf_graph2text import Graph, Graph2TextError, read_graphs
    from hf_graph2text.kinds import kind_named
    from hf_graph2text.language import Lexicon

    # Readers are imported on first use, which has to be here for them to be instrumented.
    EXAMPLES = Path(__file__).parents[1] / "examples"
    for name in ("sentences.amr", "sentences.conllu", "triples.csv", "bridge.nt"):
        list(read_graphs(EXAMPLES / name))

SEEDS = {"penman": "*.amr", "conllu": "*.conllu", "table": "*.[ct]sv", "literal": "*.none"}
LITERALS = ("1815-12-10", "-0044-03-15T10:20:30.5+01:00", "P1Y2M3DT4H5M6.7S", "-1.50E+3", "Point(10.7 59.9)", "--12-10")
DATATYPES = "string integer decimal double boolean date dateTime time gYear gYearMonth gMonthDay duration".split()  # noqa: SIM905


def read(file: Path, **options: str) -> None:
    with suppress(Graph2TextError):
        for graph in read_graphs(file, on_error="skip", **options):
            if isinstance(graph, Graph):
                kind_named(graph.kind).word(graph, Lexicon())


def try_input(parser: str, folder: Path, data: bytes) -> None:
    file = folder / "input"
    if parser == "literal":
        text = "".join(f"\\U{ord(character):08X}" for character in data.decode(errors="ignore"))
        types = [f"http://www.w3.org/2001/XMLSchema#{name}" for name in DATATYPES]
        types += ["http://www.opengis.net/ont/geosparql#wktLiteral", "http://dbpedia.org/datatype/metre"]
        file.write_text("".join(f'<a:s> <http://schema.org/p> "{text}"^^<{name}> .\n' for name in types))
        return read(file, format="ntriples")
    file.write_bytes(data)
    read(file, format="csv" if parser == "table" else parser)
    if parser == "table":
        read(file, format="csv", subject_column="name")


if __name__ == "__main__":
    logging.disable(logging.WARNING)
    parser, options = sys.argv[1], sys.argv[2:]
    with tempfile.TemporaryDirectory() as scratch, tempfile.TemporaryDirectory() as corpus:
        for seed in [*EXAMPLES.glob(SEEDS[parser]), *EXAMPLES.with_name("tests").glob(f"cases/{SEEDS[parser]}")]:
            shutil.copy(seed, corpus)
        for number, literal in enumerate(LITERALS if parser == "literal" else ()):
            Path(corpus, str(number)).write_text(literal)
        limits = ["-max_len=1500", "-timeout=3", "-rss_limit_mb=500"]
        atheris.Setup([parser, *limits, *options, corpus], lambda data: try_input(parser, Path(scratch), data))
        atheris.Fuzz()
