"""Time this package and its baselines alternately on WebNLG, and print the ratios and the peak memory.

python training/benchmark.py webnlg/en [--only training steps ...]

The baselines take T5-small's tokenizer and configuration from the Hugging Face Hub. The rows against CTranslate2
need `pip install ctranslate2`.
"""

import argparse
from functools import partial
from pathlib import Path

from benchmarks import generating, gpu, learning, scaling, verifying
from benchmarks.measuring import Setting, hardware

PARTS = {
    "training": learning.against_stock,
    "steps": learning.cost_of_a_step,
    "preparation": learning.preparation,
    "memory": learning.memory,
    "beams": generating.beam_search,
    "pipeline": generating.against_t5,
    "ctranslate2": verifying.against_ctranslate2,
    "ctranslate2-base": partial(verifying.against_ctranslate2, name="kg-en-base"),
    "runtimes": verifying.runtimes,
    "patterns": verifying.patterns,
    "judge": verifying.against_entailment,
    "batches": generating.batch_sizes,
    "gpu": gpu.batches_and_precisions,
    "cuda-graphs": gpu.cuda_graphs,
    "start": scaling.start_up,
    "processes": scaling.processes,
    "streaming": scaling.streaming,
    "reading": scaling.reading,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, help="a WebNLG folder with train/ and dev/")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--rounds", type=int, default=3, help="turns that each contender takes; the median counts")
    parser.add_argument("--graphs", type=int, default=200, help="the size of the sample that a turn works on")
    arguments = parser.parse_args()
    if not all((arguments.data / split).is_dir() for split in ("train", "dev")):
        parser.error(f"{arguments.data} has no train/ and dev/")
    if min(arguments.rounds, arguments.graphs) < 1:
        parser.error("--rounds and --graphs must be at least 1")
    print(f"{hardware()}\n\n| Work | Result | Peak memory |\n|---|---|---|", flush=True)
    for part in arguments.only:
        for work, result, peak in PARTS[part](Setting(arguments.data, arguments.rounds, arguments.graphs)):
            print(f"| {work} | {result} | {f'{peak / 1e9:.2f} GB' if peak else ''} |", flush=True)
