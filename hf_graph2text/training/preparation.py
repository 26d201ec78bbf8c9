"""Graphs to a `datasets.Dataset` of encoded rows, cached under a hash of all that they depend on."""

import hashlib
import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import product
from pathlib import Path
from typing import Any

import datasets
from datasets import Dataset, Features, List, Value

from ..atomic import atomically
from ..errors import Graph2TextError, GraphError
from ..graphs import Graph
from ..kinds import kind_named
from ..processing_graph2text import Graph2TextProcessor
from .augmentation import Augmentation, Augmenter
from .batching import row_sizes
from .identity import digest_of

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
            _write(_rows(graphs, processor, augmentation, seed), draft)
    return Dataset.from_file(str(folder / "rows.arrow"))


def complete_references(graph: Graph, processor: Graph2TextProcessor) -> Graph:
    """The graph with only the references that express every node. The others teach a model to drop facts."""
    return replace(graph, references=tuple(text for text in graph.references if not processor.missing(graph, text)))


def _rows(
    graphs: Sequence[Graph], processor: Graph2TextProcessor, augmentation: Augmentation, seed: int
) -> Iterator[dict[str, Any]]:
    for graph in graphs if augmentation.original else ():
        yield from (form.encode(graph, graph.references) for form in processor.forms)
    if not (varied_copies := augmentation.copies - augmentation.original):
        return
    kind, rng, augmenter = processor.kind_of(graphs[0]), random.Random(seed), None
    if kind.reified:
        graphs = [kind.word(graph, processor.lexicon).graph for graph in graphs]
        augmenter = Augmenter(augmentation, graphs, processor.lexicon, kind.rewords_truths)
    for graph in [*graphs] * varied_copies:
        for varied, form in product(augmenter.vary(graph, rng) if augmenter else [graph], processor.forms):
            first = rng.randrange(processor.placeholders) if rng.random() < augmentation.renumber else 0
            try:
                yield form.encode(varied, varied.references, first)
            except GraphError:
                yield form.encode(graph, graph.references)  # the variation outgrew the model


def _write(rows: Iterator[dict[str, Any]], folder: Path) -> None:
    with datasets.arrow_writer.ArrowWriter(features=_FEATURES, path=str(folder / "rows.arrow")) as writer:
        for row in datasets.utils.tqdm(rows, desc="Preparing", unit=" graphs"):
            writer.write({"path_steps": [], "node_factors": [], **row, "sizes": row_sizes(row)})
        writer.finalize()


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
