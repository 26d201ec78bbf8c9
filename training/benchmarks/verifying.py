"""The command's own way of generating, beside CTranslate2 on the same backbone, graphs and lengths.

The graphs are the written corpus's untidy dev graphs, on which verification has the most to do.
"""

import json
import os
import random
import tempfile
from functools import partial
from pathlib import Path
from statistics import fmean
from typing import Any

from written_corpus import DEV, examples

from .measuring import Rows, Setting, alternately, isolated, seconds

_PEER_BATCH = 32
_ENTAILMENT = "facebook/bart-large-mnli"
_GREEDY = {"verify": False, "coverage": False, "num_beams": 1}


def _graphs(setting: Setting) -> list:
    return [example.triples for example in examples(DEV)][: setting.graphs]


def _texts(graphs: list, name: str, **options: Any) -> list[str]:
    from hf_graph2text import generate

    return [result["generated_text"] for result in generate(graphs, name, "cpu", **options)]


def _rate(graphs: list, name: str, **options: Any) -> float:
    _texts([[("Elder Pier", "location", "Oslo")]], name, **options)
    return len(graphs) / seconds(partial(_texts, graphs, name, **options))


def against_ctranslate2(setting: Setting, name: str = "kg-en") -> Rows:
    graphs = _graphs(setting)
    with tempfile.TemporaryDirectory() as folder:
        backbone, _ = isolated(partial(_convert, name, folder))
        for work, peer, beams, options in (
            ("verified", "four beams", 4, {}),
            ("greedy, unverified", "greedy", 1, _GREEDY),
        ):
            texts, _ = isolated(partial(_texts, graphs, name, **options))
            contenders = {
                "ours": partial(_rate, graphs, name, **options),
                "peer": partial(_ctranslate2, graphs, texts, backbone, folder, beams),
            }
            ours, theirs = alternately(contenders, setting.rounds).values()
            yield f"CTranslate2 int8 on {backbone}, {peer}", f"{theirs.value:.1f} graphs/s", theirs.peak
            yield f"`{name}`, {work}", f"{ours.value:.1f} graphs/s; {ours.value / theirs.value:.2f} times", ours.peak


def _convert(name: str, folder: str) -> str:
    from ctranslate2.converters import TransformersConverter

    from hf_graph2text import model_path

    backbone = json.loads(Path(model_path(name), "config.json").read_bytes())["terms"]["base_model"]
    TransformersConverter(backbone).convert(folder, quantization="int8", force=True)
    return backbone


def _ctranslate2(graphs: list, texts: list[str], backbone: str, folder: str, beams: int) -> float:
    """Texts of about one length go together, and are held to their mean length, so both sides write as many tokens."""
    import ctranslate2
    from transformers import AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(backbone)
    # A batch for each core, which is faster than the cores sharing each batch.
    translator = ctranslate2.Translator(folder, compute_type="int8", inter_threads=os.cpu_count(), intra_threads=1)
    sources = ["; ".join(" | ".join(fact).replace("_", " ") for fact in graph) for graph in graphs]
    work = sorted(zip(map(len, tokenizer(texts)["input_ids"]), sources, strict=True), reverse=True)

    def write() -> None:
        running = []
        for start in range(0, len(work), _PEER_BATCH):
            lengths, own = zip(*work[start : start + _PEER_BATCH], strict=True)
            tokens = [tokenizer.convert_ids_to_tokens(ids) for ids in tokenizer(list(own))["input_ids"]]
            held = dict.fromkeys(("min_decoding_length", "max_decoding_length"), round(fmean(lengths)))
            running += translator.translate_batch(tokens, beam_size=beams, asynchronous=True, **held)
        for batch in running:
            batch.result()

    return len(work) / seconds(write)


def runtimes(setting: Setting) -> Rows:
    for name in ("kg-en", "kg-en-compact"):
        contenders = {runtime: partial(_rate, _graphs(setting), name, runtime=runtime) for runtime in ("onnx", "torch")}
        exported, plain = alternately(contenders, setting.rounds).values()
        yield f"`{name}`, verified, through ONNX Runtime", f"{exported.value:.1f} graphs/s", exported.peak
        yield f"`{name}`, verified, through PyTorch", f"{plain.value:.1f} graphs/s", plain.peak


def patterns(setting: Setting) -> Rows:
    rng, rows = random.Random(0), []
    for number in range(5 * setting.graphs):
        cells = {
            "brand": rng.choice(["Norvik", "Aldco", "Fenwright"]),
            "material": rng.choice(["oak", "steel", "glass"]),
        }
        cells |= {
            "price_eur": rng.randint(5, 900),
            "weight_kg": rng.randint(11, 99) / 10,
            "dimmable": rng.random() < 0.5,
        }
        rows.append([(f"{rng.choice(['Alder', 'Birch', 'Cedar'])} Lamp {number}", *cell) for cell in cells.items()])
    contenders = {str(on): partial(_rate, rows, "kg-en", reuse_patterns=on) for on in (True, False)}
    reused, written = alternately(contenders, setting.rounds).values()
    result = f"{reused.value:.0f} rows/s; {reused.value / written.value:.1f} times the rate without"
    yield f"`kg-en --reuse-patterns` on {len(rows):,} rows of five columns", result, reused.peak


def against_entailment(setting: Setting) -> Rows:
    # The entailment model is slow enough to show its rate on a few.
    contenders = {"ours": partial(_judged, setting.graphs, None), "peer": partial(_judged, 16, _ENTAILMENT)}
    ours, theirs = alternately(contenders, setting.rounds).values()
    yield f"`check --judge {_ENTAILMENT}`", f"{theirs.value:.2f} texts/s", theirs.peak
    yield "`check`", f"{ours.value:.0f} texts/s; {ours.value / theirs.value:.0f} times", ours.peak


def _judged(count: int, entailment: str | None) -> float:
    from hf_graph2text import Graph
    from hf_graph2text.faithfulness import load_judge

    pairs = [(Graph.from_triples(example.triples), example.text) for example in examples(DEV)]
    judge, some = load_judge("triples", None, entailment, "cpu"), pairs[:: max(1, len(pairs) // count)]
    judge(pairs[-1:])
    return len(some) / seconds(partial(judge, some))
