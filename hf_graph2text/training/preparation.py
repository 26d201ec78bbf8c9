"""Graphs to a `datasets.Dataset` of encoded rows, cached under a hash of all that they depend on."""

import hashlib
import os
import random
import sys
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from dataclasses import replace
from functools import cache
from itertools import product
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import datasets
from datasets import Dataset, Features, List, Value

from ..atomic import atomically
from ..encoding.vocabularies import spread
from ..errors import Graph2TextError, GraphError
from ..graphs import Graph
from ..kinds import kind_named
from ..processing_graph2text import Graph2TextProcessor
from .augmentation import Augmentation, Augmenter
from .batching import row_sizes
from .identity import digest_of

_SHARD = 2000
_IDS = List(Value("int32"))
_FEATURES = Features(
    input_ids=_IDS,
    token_nodes=_IDS,
    node_paths=List(_IDS),
    path_steps=List(_IDS),
    node_factors=List(_IDS),
    labels=List(_IDS),
    arcs=List(List(_IDS)),
    graph_labels=List(_IDS),
    sizes=_IDS,
)


def fitted_processor(graphs: Sequence[Graph], **settings: Any) -> Graph2TextProcessor:
    """`Graph2TextProcessor.fit`, cached."""
    folder = _cache_folder(graphs, "processor", sorted(settings.items()))
    if not folder.exists():
        with atomically(folder) as draft:
            Graph2TextProcessor.fit(graphs, **settings).save_pretrained(draft)
    return Graph2TextProcessor.from_pretrained(folder)


def prepare(
    graphs: Sequence[Graph],
    processor: Graph2TextProcessor,
    augmentation: Augmentation | None = None,
    seed: int = 0,
) -> Dataset:
    """One row for each graph with all its references, in each copy that the augmentation asks for."""
    augmentation = augmentation or Augmentation()
    for_any_kind = Augmentation(augmentation.copies, renumber=augmentation.renumber, original=augmentation.original)
    if augmentation != for_any_kind and not kind_named(processor.kind).reified:
        raise Graph2TextError(f"augmentation is for triples, not for {processor.kind} graphs, but for renumber")
    tokenizer = processor.tokenizer.backend_tokenizer.to_str()
    folder = _cache_folder(graphs, processor.to_json_string(), tokenizer, augmentation, seed)
    if not folder.exists():
        with atomically(folder) as draft:
            draft.mkdir()
            _Shards(graphs, processor, augmentation, seed, draft).write_all()
    return datasets.concatenate_datasets([Dataset.from_file(str(file)) for file in sorted(folder.glob("*.arrow"))])


def complete_references(graph: Graph, processor: Graph2TextProcessor) -> Graph:
    """The graph with only the references that express every node. The others teach a model to drop facts."""
    return replace(graph, references=tuple(text for text in graph.references if not processor.missing(graph, text)))


class _Shards:
    """Each has a seed of its own, so the rows are the same however many cores write them."""

    def __init__(
        self, graphs: Sequence[Graph], processor: Graph2TextProcessor, settings: Augmentation, seed: int, folder: Path
    ) -> None:
        self.graphs, self.processor, self.settings, self.seed, self.folder = graphs, processor, settings, seed, folder
        self.kind, self.augmenter = processor.kind_of(graphs[0]), None
        if self.kind.reified and settings.copies > settings.original:
            worded = list(map(self._worded, spread(graphs)))
            self.augmenter = Augmenter(settings, worded, processor.lexicon, self.kind.rewords_truths)

    def write_all(self) -> None:
        starts = range(0, len(self.graphs) * self.settings.copies, _SHARD)
        # Only forked workers know the kinds and losses that the user's program has defined.
        workers = min(len(os.sched_getaffinity(0)), len(starts) // 2) if sys.platform == "linux" else 1
        with ExitStack() as stack:
            written: Iterator[None] = map(self.write, starts)
            if workers > 1:
                pool = ProcessPoolExecutor(workers, get_context("fork"), _adopt, (self,))
                stack.callback(pool.shutdown, cancel_futures=True)
                written = pool.map(_write_adopted, starts)
            deque(datasets.utils.tqdm(written, total=len(starts), desc="Preparing", unit=" shards"), maxlen=0)

    def write(self, start: int) -> None:
        path = str(self.folder / f"{start:012}.arrow")
        with datasets.arrow_writer.ArrowWriter(features=_FEATURES, path=path) as writer:
            for row in self._rows(start):
                writer.write({"path_steps": [], "node_factors": [], **row, "sizes": row_sizes(row)})
            writer.finalize()

    def _rows(self, start: int) -> Iterator[dict[str, Any]]:
        processor, settings = self.processor, self.settings
        rng, forms = random.Random(f"{self.seed} {start}" if start else self.seed), processor.forms
        for number in range(start, min(start + _SHARD, len(self.graphs) * settings.copies)):
            graph = self.graphs[number % len(self.graphs)]
            if settings.original and number < len(self.graphs):
                yield from (form.encode(graph, graph.references) for form in forms)
                continue
            graph = self._worded(graph) if self.augmenter else graph
            for varied, form in product(self.augmenter.vary(graph, rng) if self.augmenter else [graph], forms):
                first = rng.randrange(processor.placeholders) if rng.random() < settings.renumber else 0
                try:
                    yield form.encode(varied, varied.references, first)
                except GraphError:
                    yield form.encode(graph, graph.references)  # the variation outgrew the model

    def _worded(self, graph: Graph) -> Graph:
        return self.kind.word(graph, self.processor.lexicon).graph


_adopted: list[_Shards] = []


def _adopt(shards: _Shards) -> None:
    _adopted.append(shards)


def _write_adopted(start: int) -> None:
    _adopted[0].write(start)


def _cache_folder(graphs: Sequence[Graph], *settings: object) -> Path:
    digest = hashlib.sha256(_code_digest() + repr((settings, digest_of(graphs))).encode())
    return Path(datasets.config.HF_DATASETS_CACHE, "hf_graph2text", digest.hexdigest()[:32])


@cache
def _code_digest() -> bytes:
    """Only the cache depends on the code. A run is known by its data and settings, and outlives an upgrade."""
    package = Path(__file__).parents[1]
    patterns = ["graphs/*", "language/**/*", "kinds/*", "encoding/*", "processing_graph2text.py", "training/*"]
    files = (path for pattern in patterns for path in sorted(package.glob(pattern)) if path.suffix in (".py", ".yaml"))
    return hashlib.sha256(b"".join(map(Path.read_bytes, files))).digest()
