"""Dependency parsers that are loaded on demand. Each takes sentences and gives CoNLL-U."""

import importlib.util
from collections import deque
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from ..errors import Graph2TextError

_EXTRA = "install the parsers with pip install '.[parsers]' in the source folder of hf_graph2text"
_TRANSFORMER_BATCH = 32

Parser = Callable[[Sequence[str]], list[str]]


def check_parser(name: str) -> None:
    """Say what is missing before any work is done."""
    family, _, model = name.partition(":")
    if family not in ("spacy", "udpipe") or not model:
        raise Graph2TextError(f"{name}: a parser is udpipe:MODEL_FILE or spacy:MODEL")
    if not importlib.util.find_spec("spacy" if family == "spacy" else "ufal"):
        raise Graph2TextError(f"{name}: {family} is not installed; {_EXTRA}")
    if family == "udpipe" and not Path(model).is_file():
        raise Graph2TextError(f"{model}: no such file; train a UDPipe model with training/train_udpipe.py")
    if (
        family == "spacy"
        and not Path(model).is_dir()
        and not (model.isidentifier() and importlib.util.find_spec(model))
    ):
        raise Graph2TextError(
            f"the spaCy model {model} is not installed; run python -m spacy download {model}, "
            f"or install spacy-model-{model} from conda-forge"
        )


@cache
def load_parser(name: str) -> Parser:
    family, _, model = name.partition(":")
    return _spacy(model) if family == "spacy" else _udpipe(model)


def _udpipe(path: str) -> Parser:
    from ufal.udpipe import Model, Pipeline

    if not (model := Model.load(path)):
        raise Graph2TextError(f"{path}: not a UDPipe model")

    def parse(sentences: Sequence[str]) -> list[str]:
        pipeline = Pipeline(model, "tokenizer=presegmented", Pipeline.DEFAULT, Pipeline.DEFAULT, "conllu")
        return list(map(pipeline.process, sentences))

    return parse


def _spacy(model: str) -> Parser:
    import spacy

    try:
        nlp = spacy.load(model, exclude=["ner"])
    except (OSError, ValueError, ImportError) as error:
        raise Graph2TextError(f"cannot load the spaCy model {model}: {str(error)[:200]}; {_EXTRA}") from None
    is_transformer = "transformer" in nlp.pipe_names

    def parse(sentences: Sequence[str]) -> list[str]:
        documents = list(map(nlp.make_doc, sentences))
        for token in (token for document in documents for token in document[1:]):
            token.is_sent_start = False
        # Sentences of like length need little padding. They are parsed in place.
        deque(nlp.pipe(sorted(documents, key=len), batch_size=_TRANSFORMER_BATCH if is_transformer else 256), 0)
        return list(map(_conllu, documents))

    return parse


def _conllu(document: Any) -> str:
    rows = [f"# text = {document.text}"]
    for token in document:
        head = 0 if token.head.i == token.i else token.head.i + 1
        cells = (token.i + 1, token.text, token.lemma_, token.pos_, "_", token.morph, head, token.dep_, "_", "_")
        rows.append("\t".join(str(cell) or "_" for cell in cells))
    return "\n".join(rows)
