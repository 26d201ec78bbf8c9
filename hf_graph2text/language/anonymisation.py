"""Reversible anonymisation: placeholders stand for the words that a text copies from its graph.

For the triple (*Elder Pier*, *deck material*, *oak*), the text "The deck material of Elder Pier is oak." becomes
"The <predicate0> of <name0> is <name1>." A model that writes this never has to spell a name or a predicate that it
has not seen. Placeholders are objects here, never substrings, so no text can be mistaken for one.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Literal, NamedTuple

from ..graphs import Graph
from .alignment import Mention
from .english import indefinite_article, plural

_MORE_LETTERS = re.compile(r"(?!s\b)\w")
_COPULA = re.compile(r"s? (is|are|was|were)\b")


class Placeholder(NamedTuple):
    sort: Literal["name", "predicate", "tag"]
    number: int

    def __str__(self) -> str:
        return f"<{self.sort}{self.number}>"


class Span(NamedTuple):
    start: int
    end: int
    placeholder: Placeholder


@dataclass(frozen=True)
class Substitution:
    """The placeholder of each node and each predicate of one graph. It depends on the graph alone."""

    nodes: dict[int, Placeholder]
    predicates: dict[str, Placeholder]

    @classmethod
    def of(
        cls, graph: Graph, available: int, first: int = 0, nodes: Sequence[int] | None = None, edges: bool = True
    ) -> "Substitution":
        """Number the nodes and the distinct predicates in order, from `first`, wrapping round at `available`."""
        nodes = range(len(graph.nodes)) if nodes is None else nodes
        predicates = list(dict.fromkeys(edge.label for edge in graph.edges if edges))
        for count, what in ((len(nodes), "names and values"), (len(predicates), "predicates")):
            if count > available:
                advice = "the pipeline and generate split large graphs" if edges else "split it into shorter sentences"
                raise graph.error(f"it has {count} {what}, and the model has placeholders for {available}; {advice}")
        return cls(
            {node: Placeholder("name", (first + i) % available) for i, node in enumerate(nodes)},
            {label: Placeholder("predicate", (first + i) % available) for i, label in enumerate(predicates)},
        )

    def words(self, graph: Graph) -> dict[Placeholder, str]:
        """The mapping that undoes the anonymisation."""
        names = {placeholder: graph.nodes[node] for node, placeholder in self.nodes.items()}
        return names | {placeholder: label for label, placeholder in self.predicates.items()}

    def spans(self, text: str, mentions: Sequence[Mention]) -> list[Span]:
        """What becomes a placeholder. Aliases and prefixes stay words, or "American" would be "United States"."""
        names = [
            Span(m.start, m.end, self.nodes[m.node]) for m in mentions if m.sort == "whole" and m.node in self.nodes
        ]
        copied = predicate_spans(self.predicates, text, mentions)
        return sorted(names + [Span(start, end, self.predicates[label]) for start, end, label in copied])


def predicate_spans(predicates: Iterable[str], text: str, mentions: Sequence[Mention]) -> list[tuple[int, int, str]]:
    """Where the text has a predicate word for word, outside the mentions of nodes. A plural's "s" is left out."""
    taken = [(mention.start, mention.end) for mention in mentions]
    spans = []
    # A bare verb of a yes-or-no fact would claim every "is" of the text.
    for label in sorted((p for p in predicates if p not in ("is", "was", "has")), key=len, reverse=True):
        start = text.find(label)
        while start >= 0:
            end = start + len(label)
            whole_words = text[start - 1 : start] in ("", " ") and not _MORE_LETTERS.match(text, end)
            if whole_words and all(end <= left or right <= start for left, right in taken):
                taken.append((start, end))
                spans.append((start, end, label))
            start = text.find(label, end)
    return spans


def restore(pieces: Sequence[str | Placeholder], words: dict[Placeholder, str]) -> str:
    """Put the words back, mending the spaces, articles, possessives and full stops around them.

    A placeholder that the graph lacks has no words, and is dropped.

    >>> restore(["It is a", Placeholder("name", 0), "."], {Placeholder("name", 0): "Oslo A.S."})
    'It is an Oslo A.S.'
    """
    text = ""
    previous: Placeholder | None = None
    for piece, following in zip_longest(pieces, pieces[1:]):
        if not isinstance(piece, str):
            if piece in words:
                after_name = previous is not None and previous.sort == "name"
                # Corpora often lack the possessive: "Elder Pier deck material is oak."
                if after_name and piece.sort == "predicate" and _COPULA.match(str(following)):
                    text += "'s"
                text = _append(text, words[piece], after_name)
                previous = piece
            continue
        if previous and re.match(r"s\b", piece):
            start = len(text) - len(words[previous])
            text, piece = text[:start] + plural(text[start:]), piece[1:]
        elif previous and text.endswith((".", "!", "?")):
            piece = piece.removeprefix(".")
        text, previous = text + piece, None
    return text


def _append(text: str, words: str, after_name: bool) -> str:
    if not after_name and (article := re.search(r"(?:^|(?<= ))(?:[Tt]he|an?|(?<![^.] )An?)$", text)):
        if re.match(r"(?:[Tt]he|an?) ", words):
            text = text[: article.start()].rstrip(" ")
        elif article[0].lower() != "the":
            text = text[: article.start()] + article[0][0] + indefinite_article(words)[1:]
    starts_sentence = not text or (text.endswith(".") and not after_name)
    first_word = words.split(" ")[0]
    if starts_sentence and first_word.isalpha() and first_word.islower():
        words = words[0].upper() + words[1:]
    opened = re.search(r"""(?:^| )["']$|[(\[“‘/]$|\w-$""", text)
    return text + words if not text or (opened and not after_name) else f"{text} {words}"
