"""Graphs to tensors, and generated ids back to text."""

import copy
import logging
import random
from collections.abc import Iterable, Sequence
from os import PathLike
from typing import Any

from transformers import BatchFeature, PreTrainedTokenizerFast, ProcessorMixin

from .collator import Graph2TextCollator
from .encoding import sequences
from .encoding.source_sequence import Source
from .encoding.tokenization import TokenCodec
from .encoding.vocabularies import UNKNOWN, learn_vocabularies
from .errors import Graph2TextError
from .graphs import Graph
from .graphs.paths import label_paths, steps_of
from .hub.publishing import hub_errors
from .hub.saving import FORMAT_VERSION, STUB_MODULE, KeepsItsCode, check_format, write_stub
from .kinds import Kind, kind_named
from .language.alignment import Mention
from .language.anonymisation import Placeholder, Span, Substitution, restore
from .language.lexicon import Lexicon
from .language.syntax.morphology import Morphology
from .language.wordings import taught_wordings
from .readers.objects import as_graph_list

logger = logging.getLogger(__name__)


class Graph2TextProcessor(KeepsItsCode, ProcessorMixin):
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

    def __init__(
        self,
        tokenizer: PreTrainedTokenizerFast,
        kind: str = "triples",
        paths: Sequence[str] = (UNKNOWN,),
        arc_labels: Sequence[str] = (UNKNOWN, sequences.COMPOUND),
        anonymise: bool = True,
        placeholders: int = 16,
        aliases: dict[str, list[str]] | None = None,
        common_nouns: dict[str, list[str]] | None = None,
        max_length: int = 256,
        max_edges: int = 7,
        linearisation: str = "depth-first",
        linearise_edge_labels: bool = True,
        format_version: int = FORMAT_VERSION,
        layout: str = "nodes",
        compose_paths: bool = False,
        shortlist: Sequence[int] = (),
        dual: bool = False,
        factors: dict[str, list[str]] | None = None,
        morphology: dict[str, Any] | None = None,
        wordings: dict[str, list[str]] | None = None,
        kind_options: dict[str, Any] | None = None,
    ) -> None:
        check_format(format_version, "processor")
        if linearisation not in ("depth-first", "random"):
            raise Graph2TextError(f"linearisation is 'depth-first' or 'random', not {linearisation!r}")
        if layout not in ("nodes", "linear"):
            raise Graph2TextError(f"layout is 'nodes' or 'linear', not {layout!r}")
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
        self.layout = layout
        self.compose_paths = compose_paths
        self.shortlist = list(shortlist)
        self.dual = dual
        self.factors = factors or {}
        self.morphology = morphology
        self.wordings = wordings
        self.kind_options = kind_options or {}
        self._morphology = Morphology(**morphology) if morphology else None
        self._factor_ids = {name: {v: i for i, v in enumerate(self.factors[name])} for name in sorted(self.factors)}
        self._kind = kind_named(kind).in_format(format_version).with_options(self.kind_options)
        self.auto_map = {"AutoProcessor": f"{STUB_MODULE}.Graph2TextProcessor"}
        self._codec = TokenCodec(tokenizer, placeholders * (anonymise or dual), len((morphology or {}).get("tags", ())))
        self._path_ids = {path: i for i, path in enumerate(self.paths)}
        self._arc_label_ids = {label: i for i, label in enumerate(self.arc_labels)}

    @classmethod
    def fit(
        cls,
        graphs: Iterable[Graph],
        merges: int = 10_000,
        max_paths: int = 20_000,
        backbone: str | PathLike | None = None,
        max_arc_labels: int = 1000,
        **settings: Any,
    ) -> "Graph2TextProcessor":
        """Learn the tokenizer, the vocabularies and the aliases from training graphs and their references.

        With the name of a pretrained `backbone` the tokenizer is that model's, and by default the layout is linear
        and names are words. Only the commonest `max_paths` paths and `max_arc_labels` labels of Loss 1 get an id.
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
        graphs = [_of_kind(graph, kind) for graph in graphs]
        learned = learn_vocabularies(graphs, kind, settings, merges, max_paths, max_arc_labels, backbone)
        processor = cls(**learned | settings)
        if "wordings" not in settings:
            processor.learn_wordings(graphs)
        return processor

    def learn_wordings(self, graphs: Iterable[Graph]) -> None:
        """Let verification accept the words that these graphs' references use, as it should after fine-tuning."""
        if self._kind.holds_facts:
            known, new = self.wordings or {}, taught_wordings(self._kind.word(g, self.lexicon).graph for g in graphs)
            self.wordings = known | {p: sorted({*known.get(p, ()), *words}) for p, words in new.items()}

    @property
    def lexicon(self) -> Lexicon:
        return Lexicon(self.aliases, self.common_nouns, self._morphology)

    @property
    def forms(self) -> list["Graph2TextProcessor"]:
        """A processor for each form that the model is trained on."""
        return [self, self.in_form(not self.anonymise)] if self.dual else [self]

    def in_form(self, anonymise: bool) -> "Graph2TextProcessor":
        """A dual processor, set to one of its two forms."""
        if anonymise != self.anonymise and not self.dual:
            form = "with" if self.anonymise else "without"
            raise Graph2TextError(f"this model is trained only {form} placeholders; only a dual one has both forms")
        other = copy.copy(self)
        other.anonymise = anonymise
        return other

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

    def encode(
        self, graph: Graph, text: str | Sequence[str] | None = None, first_placeholder: int = 0
    ) -> dict[str, Any]:
        """One row for the collator. A graph that is too large for the model raises; nothing is cut."""
        source = self.source(graph, first_placeholder)
        row = self.encode_source(source)
        if text is None:
            return row
        if isinstance(text, str):
            return row | self._target(source, text)
        if not text:
            raise graph.error("it has no reference text")
        targets = [self._target(source, said) for said in text]
        return row | {name: [target[name] for target in targets] for name in targets[0]}

    def encode_for_scoring(self, graph: Graph, text: str) -> dict[str, Any]:
        """As `encode`, with the arcs of edges alone and no linearisation."""
        source = self.source(graph)
        labels, offsets, mentions = self._labels(source, text)
        arcs = [arc for arc in sequences.arcs(source.graph, mentions, offsets) if arc[2] != sequences.COMPOUND]
        numbered = [(head, modifier, self._arc_label_ids.get(label, 0)) for head, modifier, label in arcs]
        return self.encode_source(source) | {"labels": labels, "arcs": numbered, "graph_labels": []}

    def is_common_word(self, word: str) -> bool:
        return self._codec.is_one_token(word)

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

    def missing(self, graph: Graph, text: str) -> list[str]:
        """The labels of the nodes that the text does not express."""
        kind = self.kind_of(graph)
        worded = kind.word(graph, self.lexicon)
        return worded.labels(kind.unsaid(worded, text, self.lexicon))

    def kind_of(self, graph: Graph) -> Kind:
        """The graph's kind, with the wording that this processor's model was trained on."""
        return self._kind if graph.kind == self.kind else kind_named(graph.kind).in_format(self.format_version)

    def check_kind(self, graph: Graph) -> None:
        _of_kind(graph, self._kind)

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

    def source(self, graph: Graph, first_placeholder: int = 0) -> Source:
        source = Source(_of_kind(graph, self._kind), self._kind, self.lexicon, self._codec)
        if self.anonymise:
            values, edges = self._kind.values(source.graph), self._kind.reified
            source.substitution = Substitution.of(source.graph, self.placeholders, first_placeholder, values, edges)
        return source

    def _paths(self, worded: Graph) -> dict[str, Any]:
        paths = label_paths(*sequences.encoder_edges(worded, self._kind.reified))
        if not self.compose_paths:
            return {"node_paths": [[self._path_ids.get(path, 0) for path in from_node] for from_node in paths]}
        own: dict[str, int] = {}
        return {
            "node_paths": [[own.setdefault(path, len(own)) for path in from_node] for from_node in paths],
            "path_steps": [[self._path_ids.get(step, 0) for step in steps_of(path)] for path in own],
        }

    def encode_source(self, source: Source) -> dict[str, Any]:
        worded, linear = source.graph, self.layout == "linear"
        pieces = self._kind.linear_layout(worded) if linear else self._kind.node_layout(worded)
        ids, owners = sequences.source_tokens(
            worded, pieces, source.substitution, self._codec, linear, self._kind.hinted
        )
        self._check_length(worded, ids, "the graph")
        row = {"input_ids": ids, "token_nodes": owners, **self._paths(worded)}
        if self.factors:
            row["node_factors"] = [
                [known.get(values[name], 0) for name, known in self._factor_ids.items()]
                for values in self._kind.factors(source.worded.graph, self.lexicon)
            ]
        return row

    def _labels(self, source: Source, text: str) -> tuple[list[int], list[tuple[int, int]], list[Mention]]:
        text, substitution = source.respelling.apply(text), source.substitution
        text, mentions, tags = self._kind.template(source.graph, text, self.lexicon, substitution.nodes)
        spans = substitution.spans(text, mentions) + [Span(end, end, Placeholder("tag", tag)) for end, tag in tags]
        labels, offsets = sequences.target_tokens(text, sorted(spans), self._codec)
        self._check_length(source.graph, labels, "its text")
        return labels, offsets, mentions

    def _target(self, source: Source, text: str) -> dict[str, Any]:
        worded, substitution = source.graph, source.substitution
        labels, offsets, mentions = self._labels(source, text)
        rng = random.Random(text) if self.linearisation == "random" else None
        linearised = sequences.linearised_tokens(worded, substitution, self._codec, self.linearise_edge_labels, rng)
        arcs = sequences.arcs(worded, mentions, offsets)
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
