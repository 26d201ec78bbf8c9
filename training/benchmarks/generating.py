"""The speed of generation, with four beams."""

from functools import partial
from typing import Any

from .measuring import T5, Rows, Setting, alternately, isolated, linearised, seconds

_BEAMS = 4
_STOCK_BATCH = 32


_BATCH_SIZE = 64


def _pipeline(name: str = "kg-en-compact") -> Any:
    from transformers import pipeline

    import hf_graph2text

    plain = {"num_beams": _BEAMS, "coverage": False, "verify": False}
    return pipeline("graph-to-text", model=hf_graph2text.model_path(name), **plain)


def beam_search(setting: Setting) -> Rows:
    (ours, stock, same), peak = isolated(partial(_beam_search, setting))
    result = f"{ours:.0f} graphs/s; {ours / stock:.2f} times stock `generate()`; {same:.1%} of texts the same"
    yield "Beam search in fp32 on `kg-en-compact`", result, peak


def _beam_search(setting: Setting) -> tuple[float, float, float]:
    """Both take turns at the same batches of the dev set, sorted by length."""
    from transformers import GenerationMixin

    verbalise = _pipeline()
    model, processor = verbalise.model, verbalise.processor
    graphs = sorted(setting.read("dev"), key=lambda graph: len(processor.encode(graph)["input_ids"]))
    times, texts = [0.0, 0.0], ([], [])

    def write(side: int, group: list, batch: Any) -> None:
        generate = (type(model), GenerationMixin)[side].generate
        texts[side].append((generate(model, **batch, num_beams=_BEAMS).cpu(), group))

    for start in range(0, len(graphs), _BATCH_SIZE):
        group = graphs[start : start + _BATCH_SIZE]
        batch = processor(group, return_tensors="pt").to(model.device)
        for side in (0, 1):
            times[side] += seconds(partial(write, side, group, batch))
    ours, stock = ([text for ids, group in side for text in processor.batch_decode(ids, group)] for side in texts)
    return len(graphs) / times[0], len(graphs) / times[1], _agreement(ours, stock)


def against_t5(setting: Setting) -> Rows:
    texts, _ = isolated(partial(_texts, setting))
    contenders = {"ours": partial(_through_the_pipeline, setting), "stock": partial(_stock_t5, setting, texts)}
    ours, stock = alternately(contenders, setting.rounds).values()
    yield "Stock T5-small, writing texts of the same lengths", f"{stock.value:.1f} graphs/s", stock.peak
    result = f"{ours.value:.0f} graphs/s; {ours.value / stock.value:.1f} times stock T5-small"
    yield "`kg-en-compact` through the pipeline", result, ours.peak


def _texts(setting: Setting, name: str = "kg-en-compact", **options: Any) -> list[str]:
    return [result["generated_text"] for result in _pipeline(name)(setting.sample("dev"), **options)]


def _through_the_pipeline(setting: Setting, name: str = "kg-en-compact", **options: Any) -> float:
    verbalise, graphs = _pipeline(name), setting.sample("dev")
    return len(graphs) / seconds(partial(verbalise, graphs, **options))


def _stock_t5(setting: Setting, texts: list[str]) -> float:
    """Random weights, held to the length of each batch's longest text. Batches are sorted by input length, as ours."""
    import torch
    from transformers import AutoTokenizer, T5Config, T5ForConditionalGeneration

    device = torch.accelerator.current_accelerator(check_available=True) or "cpu"
    tokenizer, model = AutoTokenizer.from_pretrained(T5), T5ForConditionalGeneration(T5Config.from_pretrained(T5))
    model.eval().to(device)
    lengths = map(len, tokenizer(texts)["input_ids"])
    work = sorted(zip(map(linearised, setting.sample("dev")), lengths, strict=True), key=lambda pair: len(pair[0]))

    def write() -> None:
        for start in range(0, len(work), _STOCK_BATCH):
            sources, lengths = zip(*work[start : start + _STOCK_BATCH], strict=True)
            batch = tokenizer(list(sources), padding=True, return_tensors="pt").to(device)
            held = {"min_new_tokens": max(lengths), "max_new_tokens": max(lengths)}
            tokenizer.batch_decode(model.generate(**batch, num_beams=_BEAMS, **held))

    return len(work) / seconds(write)


def batch_sizes(setting: Setting) -> Rows:
    larger = setting._replace(graphs=5 * setting.graphs)
    alone, *others = (isolated(partial(_texts, larger, batch_size=size))[0] for size in (1, 7, 64, 256))
    least = min(_agreement(alone, texts) for texts in others)
    yield f"Texts of {len(alone):,} graphs at batch sizes 7, 64 and 256", f"at least {least:.1%} as at size 1", None


def _agreement(texts: list[str], others: list[str]) -> float:
    return sum(text == other for text, other in zip(texts, others, strict=True)) / len(texts)
