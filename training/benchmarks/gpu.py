"""What suits a GPU: the size of a batch, bf16, and how much a CUDA graph could save. Without one there are no rows."""

from functools import partial
from typing import Any

from .measuring import Rows, Setting, isolated, seconds

_MODELS = ("kg-en", "kg-en-base")
_BATCH_SIZES = (64, 256, 1024)
_STEPS = 20


def batches_and_precisions(setting: Setting) -> Rows:
    yield from isolated(partial(_batches_and_precisions, setting))[0]


def cuda_graphs(setting: Setting) -> Rows:
    yield from isolated(partial(_cuda_graphs, setting))[0]


def _on_the_gpu(setting: Setting) -> Any:
    import torch
    from transformers import pipeline

    from hf_graph2text import model_path

    for name in _MODELS if torch.cuda.is_available() else ():
        yield name, pipeline("graph-to-text", model=model_path(name), device="cuda"), setting.sample("dev")


def _batches_and_precisions(setting: Setting) -> list:
    rows = []
    for name, verbalise, graphs in _on_the_gpu(setting):
        texts = {}

        def rate(
            label: str, verbalise: Any = verbalise, graphs: list = graphs, texts: dict = texts, **options: Any
        ) -> str:
            def write() -> None:
                texts[label] = [result["generated_text"] for result in verbalise(graphs, **options)]

            return f"{len(graphs) / seconds(write):.0f} {label}"

        plain = {"verify": False, "coverage": False}
        verbalise(graphs[:32])
        rates = [rate(f"at {size}", batch_size=size, **plain) for size in _BATCH_SIZES]
        rows.append((f"`{name}`, four beams, by batch size", f"graphs/s: {', '.join(rates)}", None))
        rates = [rate("in fp32", **plain), rate("verified")]
        verbalise.model.bfloat16()
        verbalise(graphs[:32], **plain)
        rates.append(rate("in bf16", **plain))
        same = sum(map(str.__eq__, texts["in fp32"], texts["in bf16"])) / len(graphs)
        rows.append((f"`{name}`, default batches", f"graphs/s: {', '.join(rates)}, with {same:.0%} the same", None))
    return rows


def _cuda_graphs(setting: Setting) -> list:
    return [
        (f"`{name}`, a decoder step of {count} graphs", _replayed(verbalise, graphs[:count]), None)
        for name, verbalise, graphs in _on_the_gpu(setting)
        for count in (1, 512)
    ]


def _replayed(verbalise: Any, graphs: list) -> str:
    """One step at a fixed shape, which is the most that a graph could gain: a search's shapes change at every step."""
    import torch

    model, batch = verbalise.model, verbalise.processor(graphs, return_tensors="pt").to("cuda")
    tokens = torch.zeros(len(graphs), 1, dtype=torch.long, device="cuda")
    with torch.no_grad():
        inputs = {"encoder_outputs": model.get_encoder()(**batch), "attention_mask": batch["attention_mask"]}
        step = partial(model, **inputs, decoder_input_ids=tokens, cache=model(**inputs, decoder_input_ids=tokens).cache)
        step()
        eager = seconds(lambda: ([step() for _ in range(_STEPS)], torch.cuda.synchronize()))
        with torch.cuda.graph(captured := torch.cuda.CUDAGraph()):
            step()
        replayed = seconds(lambda: ([captured.replay() for _ in range(_STEPS)], torch.cuda.synchronize()))
    return f"{1000 * eager / _STEPS:.1f} ms, and {1000 * replayed / _STEPS:.1f} ms as a CUDA graph"
