"""CUDA and bf16. Without a GPU these tests are skipped."""

import pytest
import torch
from transformers import pipeline

from hf_graph2text import check, load

from .support import TOY

pytestmark = pytest.mark.skipif(not torch.cuda.is_available(), reason="there is no GPU")


@pytest.mark.parametrize("options", [{}, {"num_beams": 3, "verify": False}, {"no_repeat_ngram_size": 9}], ids=str)
def test_a_gpu_writes_what_a_cpu_does(toy_graphs, options):
    on_cpu, on_gpu = (
        pipeline("graph-to-text", device=device)(toy_graphs[::5], **options) for device in ("cpu", "cuda")
    )
    assert on_cpu == on_gpu


def test_bf16_says_every_name(toy_graphs):
    verbalise = pipeline("graph-to-text", device="cuda", dtype=torch.bfloat16)
    assert not any(result["missing"] for result in verbalise(toy_graphs[::5]))


def test_a_gpu_judges_as_a_cpu_does(graphs):
    texts = [graph.references[0] for graph in graphs]
    on_cpu, on_gpu = (check(graphs, texts, model="kg-en-compact", device=device) for device in ("cpu", "cuda"))
    assert [verdict["score"] for verdict in on_gpu] == pytest.approx([verdict["score"] for verdict in on_cpu], abs=0.01)


def test_training_in_bf16_lowers_the_loss(command, graphs, tmp_path):
    losses = []
    for steps in (2, 30):
        assert (
            command("train", "toy", "--data", TOY, "--bf16", "--max_steps", steps, "--output", tmp_path / str(steps))[0]
            == 0
        )
        model, processor = load(tmp_path / str(steps))
        losses.append(model(**processor(graphs, [g.references[0] for g in graphs], return_tensors="pt")).lm_loss)
    assert losses[1] < losses[0] - 1
