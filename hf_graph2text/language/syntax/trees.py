"""Dependency trees, as Universal Dependencies has them."""

from collections.abc import Mapping
from dataclasses import dataclass, field

TAGS = frozenset("ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X".split())  # noqa: SIM905
ROOT = -1


@dataclass(frozen=True)
class Word:
    """
    Attributes:
        head: The place of its head among the tree's words, or `ROOT`.
        relation: Without its subtype, on which treebanks and parsers disagree.
        span: Its characters in the tree's text, if it has any of its own.
    """

    form: str
    lemma: str
    tag: str
    head: int
    relation: str
    features: Mapping[str, str] = field(default_factory=dict)
    span: tuple[int, int] | None = None


@dataclass(frozen=True)
class Tree:
    words: tuple[Word, ...]
    text: str = ""
    id: str | None = None
    origin: str | None = None
