"""Parsers that are loaded on demand. Each takes sentences and gives CoNLL-U."""

import importlib.util
import logging
import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import nullcontext
from functools import cache
from multiprocessing import get_context, parent_process
from pathlib import Path
from typing import Any, TypeVar

from ..errors import Graph2TextError

logger = logging.getLogger(__name__)

DEFAULT_PARSERS = ("spacy:fr_core_news_md", "spacy:fr_dep_news_trf")
_EXTRA = "install the parsers with pip install '.[parsers]' in the source folder of hf_graph2text"
# How many processes of each sort fit in 4 GB beside the main one. Any further cores go to a Transformer's threads.
_MOST_PROCESSES = {"udpipe": 12, "spacy": 4, "transformer": 1}
_TRANSFORMER_BATCH = 32

Key = TypeVar("Key")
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


def parse_all(name: str, chunks: Iterable[tuple[Key, list[str]]], cores: int) -> Iterator[tuple[Key, list[str]]]:
    """Parse each chunk of sentences, in order, in processes that end with the work and give their memory back."""
    processes = min(cores, _MOST_PROCESSES["transformer" if "_trf" in name else name.partition(":")[0]])
    running: deque[tuple[Key, Future]] = deque()
    pool = ProcessPoolExecutor(processes, get_context("spawn"), _begin, (cores // processes,))
    try:
        for key, sentences in chunks:
            running.append((key, pool.submit(_parse, name, sentences)))
            if len(running) > 2 * processes:
                key, future = running.popleft()
                yield key, future.result()
        yield from ((key, future.result()) for key, future in running)
    except BrokenProcessPool:
        raise Graph2TextError(f"{name} stopped, perhaps for lack of memory; the same command goes on") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _begin(threads: int) -> None:
    def end_with_parent() -> None:
        parent_process().join()  # type: ignore[union-attr]
        os._exit(1)

    os.environ["OMP_NUM_THREADS"] = str(threads)
    threading.Thread(target=end_with_parent, daemon=True).start()


def _parse(name: str, sentences: Sequence[str]) -> list[str]:
    return load_parser(name)(sentences)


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
        with _fast_matrices() if is_transformer else nullcontext():
            deque(nlp.pipe(sorted(documents, key=len), batch_size=_TRANSFORMER_BATCH if is_transformer else 256), 0)
        return list(map(_conllu, documents))

    return parse


def _fast_matrices() -> Any:
    import torch

    from ..modules.hardware import has_native_bf16

    return torch.autocast("cpu", enabled=has_native_bf16() and not torch.cuda.is_available())


def _conllu(document: Any) -> str:
    rows = [f"# text = {document.text}"]
    for token in document:
        head = 0 if token.head.i == token.i else token.head.i + 1
        cells = (token.i + 1, token.text, token.lemma_, token.pos_, "_", token.morph, head, token.dep_, "_", "_")
        rows.append("\t".join(str(cell) or "_" for cell in cells))
    return "\n".join(rows)
