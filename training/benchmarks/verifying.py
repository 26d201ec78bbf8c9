"""What verification costs, on the written corpus's untidy dev graphs."""

from functools import partial

from written_corpus import DEV, examples

from .measuring import Rows, Setting, alternately, seconds


def _rate(name: str, verify: bool) -> float:
    from transformers import pipeline

    import hf_graph2text

    verbalise = pipeline("graph-to-text", model=hf_graph2text.model_path(name), verify=verify)
    graphs = [example.triples for example in examples(DEV)][::2]
    verbalise(graphs[0])
    return len(graphs) / seconds(partial(verbalise, graphs))


def cost_of_verification(setting: Setting) -> Rows:
    for name in ("kg-en", "kg-en-compact"):
        verified, plain = alternately(
            {str(on): partial(_rate, name, on) for on in (True, False)}, setting.rounds
        ).values()
        result = f"{verified.value:.1f} graphs/s; {verified.value / plain.value:.2f} times the rate without"
        yield f"`{name}` with verification", result, verified.peak
