"""What a processor learns from its training graphs."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict
from os import PathLike
from typing import Any

from ..graphs import Graph
from ..graphs.paths import label_paths, steps_of
from ..kinds import Kind
from ..language.lexicon import Lexicon
from . import sequences
from .tokenization import TokenCodec, pretrained_tokenizer, train_tokenizer

UNKNOWN = "<unknown>"
_AMOUNT = re.compile(r"(▁[$€£])?[\d.,]*\d[\d.,]*")
_SHORTLIST_TOKENS, _COUNTED_GRAPHS = 3000, 20_000
# The rarer values of a factor train the embedding of the unknown ones.
_FEWEST_OF_A_VALUE, _MOST_VALUES = 2, 100
_FEWEST_OF_A_LEMMA, _MOST_LEMMAS = 12, 2000


def spread(graphs: Sequence[Graph]) -> Sequence[Graph]:
    """As many as it takes to count what is common, from all over the corpus."""
    count = min(len(graphs), _COUNTED_GRAPHS)
    return [graphs[number * len(graphs) // count] for number in range(count)]


def learn_vocabularies(
    graphs: Sequence[Graph],
    kind: Kind,
    settings: Mapping[str, Any],
    merges: int,
    max_paths: int,
    max_arc_labels: int,
    backbone: str | PathLike | None,
    backbone_language: str | None,
) -> dict[str, Any]:
    """The arguments of a processor that are learned, given those that are set."""
    lexicon = kind.learn_lexicon(graphs)
    worded = [kind.word(graph, lexicon).graph for graph in spread(graphs)]
    paths: Counter[str] = Counter()
    for graph in worded:
        paths.update(path for row in label_paths(*sequences.encoder_edges(graph, kind.reified)) for path in row)
    if settings.get("compose_paths"):
        paths = Counter(step for path in paths for step in steps_of(path))
    labels = Counter(edge.label for graph in worded for edge in graph.edges)
    learned: dict[str, Any] = {
        "paths": [UNKNOWN, *(path for path, _ in paths.most_common(max_paths))],
        "arc_labels": [UNKNOWN, sequences.COMPOUND, *(label for label, _ in labels.most_common(max_arc_labels))],
        "aliases": lexicon.aliases,
        "common_nouns": lexicon.common_nouns,
        "morphology": lexicon.morphology and asdict(lexicon.morphology),
        "factors": _factors(worded, kind, lexicon),
        "max_edges": max(len(graph.edges) for graph in worded),
    }
    anonymise, dual = settings["anonymise"], settings.get("dual", False)
    marks = (settings["placeholders"] * (anonymise or dual), len(lexicon.morphology.tags) if lexicon.morphology else 0)
    if backbone:
        tokenizer = pretrained_tokenizer(str(backbone), *marks, language=backbone_language)
        return learned | {"tokenizer": tokenizer, "shortlist": shortlist_of(worded, TokenCodec(tokenizer, *marks))}
    texts = _spelled_texts(worded, kind, lexicon, anonymise and not dual)
    return learned | {"tokenizer": train_tokenizer(texts, merges, *marks)}


def _factors(worded: Iterable[Graph], kind: Kind, lexicon: Lexicon) -> dict[str, list[str]]:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for graph in worded:
        for node in kind.factors(graph, lexicon):
            for name, value in node.items():
                counts[name][value] += 1
    found = {}
    for name, values in counts.items():
        fewest, most = (_FEWEST_OF_A_LEMMA, _MOST_LEMMAS) if name == "lemma" else (_FEWEST_OF_A_VALUE, _MOST_VALUES)
        found[name] = [UNKNOWN, *(value for value, count in values.most_common(most) if count >= fewest)]
    return found


def shortlist_of(worded: Iterable[Graph], codec: TokenCodec) -> list[int]:
    counts: Counter[int] = Counter()
    for graph in worded:
        own = {token for label in graph.nodes for token in codec.label(label)}
        counts.update(token for text in graph.references for token in codec.spell(f" {text}")[0] if token not in own)
    tags = [token for placeholder, token in codec.placeholders.items() if placeholder.sort == "tag"]
    # After a sign, as in "€40", a number has other tokens than it has in the graph.
    amounts = [token for piece, token in codec.vocabulary().items() if _AMOUNT.fullmatch(piece)]
    frequent = [token for token, _ in counts.most_common(_SHORTLIST_TOKENS)]
    return sorted({codec.end, *codec.before, *tags, *amounts, *frequent})


def _spelled_texts(worded: Iterable[Graph], kind: Kind, lexicon: Lexicon, anonymise: bool) -> Iterator[str]:
    """What the model reads and writes in words, which leaves out the names that its texts have placeholders for."""
    for graph in worded:
        anonymous = set(kind.values(graph) if anonymise else ())
        read = [label for node, label in enumerate(graph.nodes) if kind.hinted or node not in anonymous]
        yield from (f" {label}" for label in (*read, *(edge.label for edge in graph.edges)))
        for reference in graph.references:
            position, (text, mentions, _) = 0, kind.template(graph, reference, lexicon, anonymous)
            for node, start, end, sort in mentions:
                if sort == "whole" and node in anonymous:
                    yield " " * (position == 0) + text[position:start].rstrip()
                    position = end
            yield " " * (position == 0) + text[position:]
