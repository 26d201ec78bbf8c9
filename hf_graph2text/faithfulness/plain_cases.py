"""Facts whose verdict needs no model, and on which the trained judge is at its weakest."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise

from ..graphs import Graph
from ..language.alignment import Mention
from ..language.senses import contraries, synonyms
from ..language.stemming import stem, stems
from ..language.word_classes import verb_of_past, verb_of_present
from ..language.wordings import common_wordings, words_between

# Either name can come first with these.
_MUTUAL = re.compile(
    r"\b(with|marri\w+|borders?|knows?|meets?|met|matches|equals|adjoins|overlaps|plays|played|faced)$"
)


def plain_verdicts(worded: Graph, text: str, mentions: Sequence[Mention]) -> dict[int, bool]:
    """By edge: true if a sentence is the fact word for word; false if one opens with its reverse, or contradicts it."""
    openings, found = _openings(text, mentions), {}
    said = {word.stem for word in words_between(text, mentions)}
    given = stems(" ".join(edge.label for edge in worded.edges))
    known = {other for word in given for other in (word, *synonyms(word), *common_wordings().get(word, ()))}
    spare, links = said - known - stems(" ".join(worded.nodes)), Counter(frozenset(e[::2]) for e in worded.edges)
    for number, (subject, label, value) in enumerate(worded.edges):
        first = label.partition(" ")[0]
        is_verb = verb_of_present(first) or verb_of_past(first)
        is_directed = is_verb and links[frozenset((subject, value))] == 1 and not _MUTUAL.search(label)
        if is_verb and (label, ".") in openings[subject, value]:
            found[number] = True
        elif (is_directed and _is_turned_round(label, openings[subject, value], openings[value, subject])) or any(
            contraries(word) & spare and not said & synonyms(word) for word in stems(label)
        ):
            found[number] = False
    return found


def _is_turned_round(label: str, forwards: set[tuple[str, str]], backwards: set[tuple[str, str]]) -> bool:
    passives = (re.fullmatch(r"(?:is|was|are|were|has been) (\w+) by", words) for words, _ in forwards)
    is_passive = " " not in label and any(p and stem(p[1]) in {stem(label), *synonyms(stem(label))} for p in passives)
    return is_passive or any(words == label for words, _ in backwards)


def _openings(text: str, mentions: Sequence[Mention]) -> dict[tuple[int, int], set[tuple[str, str]]]:
    """For the two nodes that open a sentence: the words between them, and the character that follows."""
    found: dict[tuple[int, int], set[tuple[str, str]]] = defaultdict(set)
    for left, right in pairwise(mention for mention in mentions if mention.sort != "prefix"):
        if not left.start or text[max(0, left.start - 2) : left.start] == ". ":
            found[left.node, right.node].add((text[left.end : right.start].strip(), text[right.end : right.end + 1]))
    return found
