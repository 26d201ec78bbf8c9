"""Paths, small models and strategies that the tests share."""

import os
import socket
import subprocess
import sys
from pathlib import Path

import torch
from hypothesis import strategies as st

from hf_graph2text import Graph
from hf_graph2text.training.run import new_model

ROOT = Path(__file__).parents[1]
EXAMPLES = ROOT / "examples"
CASES = ROOT / "tests" / "cases"
#: The examples that hold no graphs, or need an option to be read.
NO_PLAIN_GRAPHS = ("labels.csv", "wide.csv", "texts.txt", "catalogue.csv", "templates.yaml")
TOY = ROOT / "hf_graph2text" / "recipes" / "toy.jsonl"


def tiny_model(processor, backbone=None, **settings):
    """Fresh weights, with relations that already have an effect."""
    torch.manual_seed(0)
    shape = {"d_model": 32, "dropout": 0.0, "init_std": 0.15}
    for side in ("encoder", "decoder"):
        shape |= {f"{side}_layers": 2, f"{side}_attention_heads": 2, f"{side}_ffn_dim": 48}
    heads = {"biaffine_hidden_size": 16, "arc_size": 8, "label_size": 4, "graph_decoder_layers": 1}
    model = new_model(processor, backbone or shape, **{**heads, **settings})
    for projection in model.relations.projections if model.relations else ():
        torch.nn.init.normal_(projection.weight, std=0.2)
    return model.eval()


def python(*words, **options):
    """Run a new interpreter, which must succeed."""
    done = subprocess.run([sys.executable, *map(str, words)], capture_output=True, text=True, timeout=600, **options)
    assert done.returncode == 0, done.stderr[-3000:]
    return done


def two_processes(*words):
    """Run the command line under `accelerate launch`, on two CPU processes that talk over the loopback device."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    launch = "-m accelerate.commands.launch --multi_gpu --num_processes 2 --num_machines 1 --main_process_ip 127.0.0.1"
    environment = os.environ | {"GLOO_SOCKET_IFNAME": socket.if_indextoname(1), "CUDA_VISIBLE_DEVICES": ""}
    return python(*launch.split(), "--main_process_port", port, "-m", "hf_graph2text", *words, env=environment)


def first_references(graphs):
    return [graph.references[0] for graph in graphs]


labels = (
    (
        st.text(
            st.characters(exclude_categories=["Cs", "Cc", "Zl", "Zp"], exclude_characters="\ufeff"),
            min_size=1,
            max_size=8,
        )
        | st.text("ab :/~()#|,;\\\"'%-<&", min_size=1, max_size=6)
        | st.sampled_from(["part-of", "n0", "-", "12", "separate-part"])
    )
    .map(lambda text: " ".join(text.split()))
    .filter(lambda text: text and not text.startswith('"'))
)


@st.composite
def triple_graphs(draw, names=labels, predicates=labels, most=8):
    ends = st.sampled_from(draw(st.lists(names, min_size=2, max_size=most, unique=True)))
    return Graph.from_triples(draw(st.lists(st.tuples(ends, predicates, ends), min_size=1, max_size=most)), id="g1")
