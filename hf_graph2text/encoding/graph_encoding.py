"""Graphs and texts as rows of token ids. This is all of a processor that needs neither PyTorch nor Transformers."""

import copy
import inspect
import random
from collections.abc import Sequence
from typing import Any, Self

from ..errors import Graph2TextError
from ..graphs import Graph
from ..graphs.paths import label_paths, steps_of
from ..hub.saving import FORMAT_VERSION, check_format
from ..kinds import Kind, kind_named
from ..language.alignment import Mention
from ..language.anonymisation import Placeholder, Span, Substitution
from ..language.lexicon import Lexicon
from ..language.syntax.morphology import Morphology
from . import sequences
from .source_sequence import Source
from .tokenization import TokenCodec
from .vocabularies import UNKNOWN


class GraphEncoding:
    """`Graph2TextProcessor` describes the arguments."""

    def __init__(
        self,
        tokenizer: Any,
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
        self._hold(tokenizer)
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
        self._codec = TokenCodec(tokenizer, placeholders * (anonymise or dual), len((morphology or {}).get("tags", ())))
        self._path_ids = {path: i for i, path in enumerate(self.paths)}
        self._arc_label_ids = {label: i for i, label in enumerate(self.arc_labels)}

    def _hold(self, tokenizer: Any) -> None:
        self.tokenizer = tokenizer

    @property
    def settings(self) -> dict[str, Any]:
        """The arguments that make it again, but for the tokenizer."""
        return {name: getattr(self, name) for name in list(inspect.signature(GraphEncoding).parameters)[1:]}

    @property
    def own_kind(self) -> Kind:
        return self._kind

    @property
    def lexicon(self) -> Lexicon:
        return Lexicon(self.aliases, self.common_nouns, self._morphology)

    @property
    def forms(self) -> list[Self]:
        """A processor for each form that the model is trained on."""
        return [self, self.in_form(not self.anonymise)] if self.dual else [self]

    def in_form(self, anonymise: bool) -> Self:
        """A dual processor, set to one of its two forms."""
        if anonymise != self.anonymise and not self.dual:
            form = "with" if self.anonymise else "without"
            raise Graph2TextError(f"this model is trained only {form} placeholders; only a dual one has both forms")
        other = copy.copy(self)
        other.anonymise = anonymise
        return other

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
        is_grammar = bool(self._morphology and self._morphology.grammar.is_function_word(word))
        return is_grammar or self._codec.is_one_token(word)

    def missing(self, graph: Graph, text: str) -> list[str]:
        """The labels of the nodes that the text does not express."""
        kind = self.kind_of(graph)
        worded = kind.word(graph, self.lexicon)
        return worded.labels(kind.unsaid(worded, text, self.lexicon))

    def kind_of(self, graph: Graph) -> Kind:
        """The graph's kind, with the wording that this processor's model was trained on."""
        return self._kind if graph.kind == self.kind else kind_named(graph.kind).in_format(self.format_version)

    def check_kind(self, graph: Graph) -> None:
        of_kind(graph, self._kind)

    def source(self, graph: Graph, first_placeholder: int = 0) -> Source:
        source = Source(of_kind(graph, self._kind), self._kind, self.lexicon, self._codec)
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


def of_kind(graph: Graph, kind: Kind) -> Graph:
    if graph.kind != kind.name:
        raise graph.error(f"its kind is {graph.kind}, and the model reads {kind.name}")
    return graph
