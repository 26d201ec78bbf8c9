"""The words of a text that no concept of its AMR accounts for, and questions that ask for another thing."""

import re
from collections import Counter
from functools import cache

from ...graphs import Graph
from ..english import word_table
from ..stemming import content_words, stems
from .concept_alignment import possible_mentions

_ROOT = 4
_QUESTION_WORDS = {
    "location": r"where|wh(at|ich)\b.*\b(in|at|on)\W*$|(in|at|on) wh(at|ich)",
    "destination": r"where|\bto\b",
    "time": r"when|what (time|day|year)",
    "manner": r"how|way",
    "purpose": r"why|\bfor\b",
    "quant": r"how",
    "polarity": r"\?|\b(whether|if)\b",
}


def added_words(worded: Graph, text: str) -> list[tuple[int, int]]:
    """The places of words that say no concept, or say one more often than the graph has it."""
    mentions = possible_mentions(worded, text)
    labels = " ".join([*worded.nodes, *(edge.label.replace("-", " ") for edge in worded.edges)]).lower()
    known, roots = stems(labels), {word[:_ROOT] for word in labels.split() if len(word) >= _ROOT}
    places = Counter(edge.target for edge in worded.edges)
    allowed = Counter(
        own for node, label in enumerate(worded.nodes) for own in stems(label) for _ in range(max(1, places[node]))
    )
    seen: Counter[str] = Counter()
    found = []
    # Names are checked apart, and signs and clippings ("%", "pm") are too short to tell.
    for word in (word for word in content_words(text) if len(word.text) > 2 and word.stem not in _glue()):
        seen[word.stem] += 1
        is_said = (
            word.stem in known
            or not word.text.islower()
            or any(root in word.text for root in roots)
            or any(mention.start < word.end and word.start < mention.end for mention in mentions)
        )
        if not is_said or seen[word.stem] > allowed[word.stem] > 0:
            found.append((word.start, word.end))
    return found


@cache
def _glue() -> frozenset[str]:
    return stems(" ".join(word for first, rest in word_table("glue").items() for word in (first, *rest)))


def unknowns(worded: Graph, text: str) -> dict[int, bool]:
    """For each thing that the graph asks, whether the text asks it with a word that fits its role."""
    return {
        target: bool(re.search(_QUESTION_WORDS.get(role, r"\b(wh(at|o|ich|ere|en|y)|how)"), text, re.IGNORECASE))
        for _, role, target in worded.edges
        if worded.nodes[target] == "what"
    }
