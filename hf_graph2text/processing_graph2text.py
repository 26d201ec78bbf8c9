"""Graphs to tensors, and generated ids back to text."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from os import PathLike
from typing import Any

from transformers import BatchFeature, PreTrainedTokenizerFast, ProcessorMixin

from . import views
from .collator import Graph2TextCollator
from .errors import Graph2TextError
from .graphs import Graph
from .graphs.paths import label_paths
from .kinds import Kind, kind_named
from .language.anonymisation import NO_SUBSTITUTION, Substitution, restore
from .language.lexicon import Lexicon
from .readers.objects import as_graph_list
from .saving import FORMAT_VERSION, STUB_MODULE, KeepsItsCode, check_format, write_stub
from .tokenization import Speller, train_tokenizer

UNKNOWN = "<unknown>"


class Graph2TextProcessor(KeepsItsCode, ProcessorMixin):
    """Wraps a tokenizer, the relation vocabulary and the anonymisation settings. `fit` makes a new one.

    Args:
        kind: The kind of graph that the model reads.
        paths: The label paths that have a relation id. The first stands for all others.
        arc_labels: The labels of Loss 1. The first stands for all others.
        anonymise: Whether names, values and copied predicates become placeholders.
        placeholders: How many names, and how many predicates, one graph can have when anonymised.
        aliases, common_nouns: What the training texts taught about names.
        max_length: The most tokens in a source or a target.
        max_edges: The pipeline splits graphs with more edges than this.
        linearisation: The order of children in Loss 2: `"depth-first"` keeps the graph's, `"random"` shuffles it.
        linearise_edge_labels: Whether Loss 2 rebuilds the labels of edges.
    """

    def __init__(
        self,
        tokenizer: PreTrainedTokenizerFast,
        kind: str = "triples",
        paths: Sequence[str] = (UNKNOWN,),
        arc_labels: Sequence[str] = (UNKNOWN, views.COMPOUND),
        anonymise: bool = True,
        placeholders: int = 16,
        aliases: dict[str, list[str]] | None = None,
        common_nouns: dict[str, list[str]] | None = None,
        max_length: int = 256,
        max_edges: int = 7,
        linearisation: str = "depth-first",
        linearise_edge_labels: bool = True,
        format_version: int = FORMAT_VERSION,
    ) -> None:
        check_format(format_version, "processor")
        if linearisation not in ("depth-first", "random"):
            raise Graph2TextError(f"linearisation is 'depth-first' or 'random', not {linearisation!r}")
        if anonymise and not kind_named(kind).anonymisable:
            raise Graph2TextError(f"{kind} graphs cannot be anonymised; set anonymise to false")
        super().__init__(tokenizer)
        self.kind = kind
        self.paths = list(paths)
        self.arc_labels = list(arc_labels)
        self.anonymise = anonymise
        self.placeholders = placeholders
        self.aliases = aliases or {}
        self.common_nouns = common_nouns or {}
        self.max_length = max_length
        self.max_edges = max_edges
        self.linearisation = linearisation
        self.linearise_edge_labels = linearise_edge_labels
        self.format_version = format_version
        self.auto_map = {"AutoProcessor": f"{STUB_MODULE}.Graph2TextProcessor"}
        self._speller = Speller(tokenizer, placeholders if anonymise else 0)
        self._path_ids = {path: i for i, path in enumerate(self.paths)}
        self._arc_label_ids = {label: i for i, label in enumerate(self.arc_labels)}

    @classmethod
    def fit(
        cls, graphs: Iterable[Graph], merges: int = 10_000, max_paths: int = 20_000, **settings: Any
    ) -> "Graph2TextProcessor":
        """Learn the tokenizer, the vocabularies and the aliases from training graphs and their references."""
        graphs = list(graphs)
        if not graphs:
            raise Graph2TextError("there are no graphs to fit a processor to")
        kind = kind_named(settings.setdefault("kind", graphs[0].kind))
        anonymise = settings.setdefault("anonymise", kind.anonymisable)
        lexicon = kind.learn_lexicon(_of_kind(graph, kind) for graph in graphs)
        worded = [kind.word(graph, lexicon).graph for graph in graphs]
        paths: Counter[str] = Counter()
        for graph in worded:
            paths.update(path for row in label_paths(*views.encoder_edges(graph, kind.reified)) for path in row)
        labels = Counter(edge.label for graph in worded for edge in graph.edges)
        placeholders = settings.setdefault("placeholders", 16) if anonymise else 0
        return cls(
            train_tokenizer(_spelled_texts(worded, kind, lexicon, anonymise), merges, placeholders),
            paths=[UNKNOWN, *(path for path, _ in paths.most_common(max_paths))],
            arc_labels=[UNKNOWN, views.COMPOUND, *(label for label, _ in labels.most_common())],
            aliases=lexicon.aliases,
            common_nouns=lexicon.common_nouns,
            **{"max_edges": max(len(graph.edges) for graph in worded), **settings},
        )

    @property
    def lexicon(self) -> Lexicon:
        return Lexicon(self.aliases, self.common_nouns)

    @property
    def placeholder_token_ids(self) -> list[int]:
        return list(self._speller.placeholders.values())

    def __call__(self, graphs: Any, text: Any = None, return_tensors: str | None = None, padding: Any = None) -> Any:
        """Encode graphs, each with one text or a list of texts if `text` is given.

        With `return_tensors` the result is a padded batch for the model, whatever `padding` says. Without, it is
        columns of rows for `Graph2TextCollator`.
        """
        graphs = as_graph_list(graphs)
        texts = [None] * len(graphs) if text is None else [text] if isinstance(text, str) else list(text)
        if len(texts) != len(graphs) or not graphs:
            raise Graph2TextError(f"got {len(graphs)} graphs and {len(texts)} texts; give one text per graph")
        rows = [self.encode(graph, said) for graph, said in zip(graphs, texts, strict=True)]
        if return_tensors is None:
            return BatchFeature({name: [row[name] for row in rows] for name in rows[0]})
        return BatchFeature(Graph2TextCollator(self)(rows), tensor_type=return_tensors)

    def encode(
        self, graph: Graph, text: str | Sequence[str] | None = None, first_placeholder: int = 0
    ) -> dict[str, Any]:
        """One row for the collator. A graph that is too large for the model raises; nothing is cut."""
        kind = kind_named(self.kind)
        worded, substitution = self._anonymised(graph, first_placeholder)
        ids, owners = views.source_tokens(worded, kind.reified, substitution, self._speller)
        self._check_length(graph, ids, "the graph")
        paths = label_paths(*views.encoder_edges(worded, kind.reified))
        row: dict[str, Any] = {
            "input_ids": ids,
            "token_nodes": owners,
            "node_paths": [[self._path_ids.get(path, 0) for path in from_node] for from_node in paths],
        }
        if text is None:
            return row
        if isinstance(text, str):
            return row | self._target(worded, substitution, text)
        if not text:
            raise graph.error("it has no reference text")
        targets = [self._target(worded, substitution, said) for said in text]
        return row | {name: [target[name] for target in targets] for name in targets[0]}

    def batch_decode(self, sequences: Any, graphs: Any = None, **kwargs: Any) -> list[str]:
        """Texts with their placeholders restored. With k sequences per graph, each graph's k rows are consecutive.

        Special tokens are always skipped, so the tokenizer's decoding options have no effect.
        """
        rows = sequences.tolist() if hasattr(sequences, "tolist") else list(sequences)
        if graphs is None:
            if self.anonymise:
                raise Graph2TextError("this model writes placeholders; pass graphs= so that they can be restored")
            words: list[dict] = [{}]
        else:
            words = [
                substitution.words(worded) for worded, substitution in map(self._anonymised, as_graph_list(graphs))
            ]
        if not words or len(rows) % len(words):
            raise Graph2TextError(f"got {len(rows)} sequences for {len(words)} graphs; each needs the same number")
        pieces = (self._speller.read([int(token) for token in row if token >= 0]) for row in rows)
        return [restore(text, words[i * len(words) // len(rows)]).strip() for i, text in enumerate(pieces)]

    def decode(self, sequence: Any, graph: Any = None, **kwargs: Any) -> str:
        return self.batch_decode([sequence], None if graph is None else [graph])[0]

    def missing(self, graph: Graph, text: str) -> list[str]:
        """The labels of the nodes that the text does not express."""
        kind = kind_named(graph.kind)
        worded = kind.word(graph, self.lexicon)
        said = kind.expressed(worded.graph, text, self.lexicon)
        unsaid = (label for node, labels in enumerate(worded.origins) if node not in said for label in labels)
        return list(dict.fromkeys(unsaid))

    def check_kind(self, graph: Graph) -> None:
        _of_kind(graph, kind_named(self.kind))

    @classmethod
    def get_processor_dict(cls, *args: Any, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        settings, rest = super().get_processor_dict(*args, **kwargs)
        if "format_version" not in settings:
            raise Graph2TextError("the checkpoint has no processor_config.json; save the processor beside the model")
        return settings, rest

    def to_dict(self) -> dict[str, Any]:
        return {**super().to_dict(), "auto_map": self.auto_map}

    def save_pretrained(self, save_directory: str | PathLike, *args: Any, **kwargs: Any) -> Any:
        write_stub(save_directory)
        for how_it_was_loaded in ("is_local", "local_files_only"):
            self.tokenizer.init_kwargs.pop(how_it_was_loaded, None)
        return super().save_pretrained(save_directory, *args, **kwargs)

    def _anonymised(self, graph: Graph, first_placeholder: int = 0) -> tuple[Graph, Substitution]:
        kind = kind_named(self.kind)
        worded = kind.word(_of_kind(graph, kind), self.lexicon).graph
        if not self.anonymise:
            return worded, NO_SUBSTITUTION
        return worded, Substitution.of(worded, self.placeholders, first_placeholder)

    def _target(self, worded: Graph, substitution: Substitution, text: str) -> dict[str, Any]:
        mentions = kind_named(self.kind).align(worded, text, self.lexicon)
        labels, offsets = views.target_tokens(text, substitution.spans(text, mentions), self._speller)
        self._check_length(worded, labels, "its text")
        rng = random.Random(text) if self.linearisation == "random" else None
        linearised = views.linearised_tokens(worded, substitution, self._speller, self.linearise_edge_labels, rng)
        arcs = views.arcs(worded, mentions, offsets)
        return {
            "labels": labels,
            "arcs": [[head, modifier, self._arc_label_ids.get(label, 0)] for head, modifier, label in arcs],
            "graph_labels": linearised,
        }

    def _check_length(self, graph: Graph, ids: Sequence[int], what: str) -> None:
        if len(ids) > self.max_length:
            raise graph.error(f"{what} is {len(ids)} tokens long; the model's limit is {self.max_length}")


def _of_kind(graph: Graph, kind: Kind) -> Graph:
    if graph.kind != kind.name:
        raise graph.error(f"its kind is {graph.kind}, and the model reads {kind.name}")
    return graph


def _spelled_texts(worded: Iterable[Graph], kind: Kind, lexicon: Lexicon, anonymise: bool) -> Iterator[str]:
    """What the model reads and writes in words, which leaves out the names that its texts have placeholders for."""
    for graph in worded:
        yield from (f" {label}" for label in (*graph.nodes, *(edge.label for edge in graph.edges)))
        for text in graph.references:
            position = 0
            for _, start, end, sort in kind.align(graph, text, lexicon) if anonymise else ():
                if sort == "whole":
                    yield " " * (position == 0) + text[position:start].rstrip()
                    position = end
            yield " " * (position == 0) + text[position:]
