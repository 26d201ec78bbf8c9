"""Graphs to tensors, and generated ids back to text."""

import logging
from collections.abc import Iterable
from os import PathLike
from typing import Any

from transformers import BatchFeature, ProcessorMixin

from .collator import Graph2TextCollator
from .encoding.graph_encoding import GraphEncoding, of_kind
from .encoding.vocabularies import learn_vocabularies, shortlist_of
from .errors import Graph2TextError
from .graphs import Graph
from .hub.publishing import hub_errors
from .hub.saving import FORMAT_VERSION, STUB_MODULE, KeepsItsCode, write_stub
from .kinds import kind_named
from .language.anonymisation import restore
from .language.wordings import taught_wordings
from .readers.objects import as_graph_list

logger = logging.getLogger(__name__)


class Graph2TextProcessor(KeepsItsCode, GraphEncoding, ProcessorMixin):
    """Wraps a tokenizer, the relation vocabulary and the anonymisation settings. `fit` makes a new one.

    Args:
        kind: The kind of graph that the model reads.
        paths: The label paths, or with `compose_paths` their steps, that have an id. The first stands for all others.
        arc_labels: The labels of Loss 1. The first stands for all others.
        anonymise: Whether names, values and copied predicates become placeholders.
        placeholders: How many names, and how many predicates, one graph can have when anonymised.
        aliases, common_nouns: What the training texts taught about names.
        max_length: The most tokens in a source or a target.
        max_edges: The pipeline splits graphs with more edges than this.
        linearisation: The order of children in Loss 2: `"depth-first"` keeps the graph's, `"random"` shuffles it.
        linearise_edge_labels: Whether Loss 2 rebuilds the labels of edges.
        layout: `"nodes"` gives the encoder each label once. `"linear"` writes the structure out too, as running text.
        compose_paths: Whether paths are given step by step, for a path encoder that composes them.
        shortlist: The tokens of a pretrained vocabulary that training texts often have and their graphs do not.
        dual: Whether training uses each pair twice, with and without placeholders. `anonymise` says which form to use.
        factors: For each factor of a node, its values that have an id. The first stands for all others.
        morphology: What the training texts taught about the forms of lemmas.
        wordings: For each predicate, the stems of the other words that the training texts said it with. If this is
            None, nothing is known of them, and verification does not account for the model's words.
        kind_options: How the kind of graph is read. Only deep syntax has any.

    >>> graphs = [Graph.from_triples([("Elder Pier", "location", "Oslo")], references="Elder Pier is in Oslo.")]
    >>> processor = Graph2TextProcessor.fit(graphs, merges=10)
    >>> batch = processor(graphs, "Elder Pier is in Oslo.", return_tensors="pt")
    >>> processor.batch_decode(batch["labels"], graphs)
    ['Elder Pier is in Oslo.']
    """

    def _hold(self, tokenizer: Any) -> None:
        ProcessorMixin.__init__(self, tokenizer)
        self.auto_map = {"AutoProcessor": f"{STUB_MODULE}.Graph2TextProcessor"}

    @classmethod
    def fit(
        cls,
        graphs: Iterable[Graph],
        merges: int = 10_000,
        max_paths: int = 20_000,
        backbone: str | PathLike | None = None,
        max_arc_labels: int = 1000,
        backbone_language: str | None = None,
        **settings: Any,
    ) -> "Graph2TextProcessor":
        """Learn the tokenizer, the vocabularies and the aliases from training graphs and their references.

        With the name of a pretrained `backbone` the tokenizer is that model's, and by default the layout is linear
        and names are words. Only the commonest `max_paths` paths and `max_arc_labels` labels of Loss 1 get an id.
        `backbone_language` is mBART's code for the texts' language, such as `"fr_XX"`.
        """
        graphs = list(graphs)
        if not graphs:
            raise Graph2TextError("there are no graphs to fit a processor to")
        kind = kind_named(settings.setdefault("kind", graphs[0].kind))
        kind = kind.in_format(settings.get("format_version", FORMAT_VERSION))
        kind = kind.with_options(settings.get("kind_options") or {})
        settings.setdefault("anonymise", kind.anonymised and not backbone)
        settings.setdefault("layout", "linear" if backbone else "nodes")
        settings.setdefault("placeholders", kind.placeholders)
        graphs = [of_kind(graph, kind) for graph in graphs]
        learned = learn_vocabularies(
            graphs, kind, settings, merges, max_paths, max_arc_labels, backbone, backbone_language
        )
        processor = cls(**learned | settings)
        if "wordings" not in settings:
            processor.learn_wordings(graphs)
        return processor

    def learn_wordings(self, graphs: Iterable[Graph]) -> None:
        """Let verification accept the words that these graphs' references use, as it should after fine-tuning."""
        if self._kind.holds_facts:
            worded = [self._kind.word(graph, self.lexicon).graph for graph in graphs]
            known, new = self.wordings or {}, taught_wordings(worded)
            self.shortlist = self.shortlist and sorted({*self.shortlist, *shortlist_of(worded, self._codec)})
            self.wordings = known | {p: sorted({*known.get(p, ()), *words}) for p, words in new.items()}

    @property
    def placeholder_token_ids(self) -> list[int]:
        return [token for placeholder, token in self._codec.placeholders.items() if placeholder.sort != "tag"]

    @property
    def model_settings(self) -> dict[str, Any]:
        """The settings of `Graph2TextConfig` that follow from this processor."""
        return {
            "path_encoder": "self-attention" if self.compose_paths else "whole",
            "num_paths": len(self.paths),
            "num_arc_labels": len(self.arc_labels),
            "placeholder_token_ids": self.placeholder_token_ids,
            "factors": {name: len(ids) for name, ids in self._factor_ids.items()} or None,
        }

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

    def batch_decode(self, sequences: Any, graphs: Any = None, **kwargs: Any) -> list[str]:
        """Texts with their placeholders restored. With k sequences per graph, each graph's k rows are consecutive.

        Special tokens are always skipped, so the tokenizer's decoding options have no effect.
        """
        rows = sequences.tolist() if hasattr(sequences, "tolist") else list(sequences)
        rows = [[int(token) for token in row if token >= 0] for row in rows]
        if graphs is None:
            if self.anonymise or self.morphology:
                raise Graph2TextError("this model writes placeholders; pass graphs= so that they can be restored")
            if self._codec.is_lossy:
                logger.warning("pass graphs= to restore the characters that the model's tokenizer lacks")
            return [restore(self._codec.read(row), {}).strip() for row in rows]
        sources = list(map(self.source, as_graph_list(graphs)))
        if not sources or len(rows) % len(sources):
            raise Graph2TextError(f"got {len(rows)} sequences for {len(sources)} graphs; each needs the same number")
        return [sources[i * len(sources) // len(rows)].text(row) for i, row in enumerate(rows)]

    def decode(self, sequence: Any, graph: Any = None, **kwargs: Any) -> str:
        return self.batch_decode([sequence], None if graph is None else [graph])[0]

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

    def push_to_hub(self, repo_id: str, **options: Any) -> Any:
        with hub_errors(repo_id, options.get("token")):
            return super().push_to_hub(repo_id, **options)
