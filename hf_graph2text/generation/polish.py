"""Mend the slips of a small model that have one right answer, before its text is verified."""

import re
from collections.abc import Callable

from ..graphs import Graph
from ..language.alignment import align, masked
from ..language.english import indefinite_article
from ..language.people import sort_of
from ..language.stemming import stems


def polished(text: str, worded: Graph) -> str:
    """Articles, the capitals of abbreviations, "its" for a person, and the full stop.

    >>> graph = Graph.from_triples([("Ida Fenn", "ERA", "3"), ("Ida Fenn", "coach", "Bo")])
    >>> polished("Ida Fenn has a era of 3 and its coach is Bo", graph)
    "Ida Fenn has an ERA of 3. Ida Fenn's coach is Bo."
    >>> polished("The 3way Mill, a 96 feet tall, is old.", Graph.from_triples([("3WAY Mill", "height", "96 feet")]))
    'The 3WAY Mill, 96 feet tall, is old.'
    """
    words = {word for edge in worded.edges for word in re.findall(r"[\w-]+", edge.label)}
    capitals = {word.lower(): word for word in words if word[1:] != word[1:].lower() and word.lower() not in words}
    subjects = {edge.source for edge in worded.edges}
    name = worded.nodes[min(subjects)] if len(subjects) == 1 else ""
    facts = [(edge.label.lower(), worded.nodes[edge.target].lower()) for edge in worded.edges]
    is_person = name and sort_of(name, facts) not in ("thing", None)

    def mended(text: str, pattern: str, new: str | Callable[[re.Match[str], str], str]) -> str:
        between = masked(text, align(worded.nodes, text), "\ufffc") if re.search(pattern, text) else ""
        for found in reversed(list(re.finditer(pattern, between))):
            text = text[: found.start()] + (new(found, text) if callable(new) else new) + text[found.end() :]
        return text

    for node, start, end, _ in align(worded.nodes, text):
        label = worded.nodes[node]
        if re.search(r"\w[A-Z]", label) and text[start:end].lower() == label.lower() and end - start == len(label):
            text = text[:start] + label + text[end:]
    text = mended(text, r"(?<=\w)- (?=\w)(?!and |or )", "-")
    for small, word in capitals.items():
        text = mended(text, rf"(?i)\b{re.escape(small)}\b", word) if stems(small) else text
    text = re.sub(r"(?<=, )an? (?=[\d.,]+ \w+ (tall|high|long|wide|deep),)", "", text)
    text = mended(text, r"\b([Aa])n?(?= [\w\ufffc])(?<![A-Za-z\d] A)", _article)
    if is_person:
        text = mended(text, r"(,? and its|\. Its) (?=(\w+ ){1,4}(is|are|was|were) )", f". {name}'s ")
        text = mended(text, r"(?<=\. )It(?= )", name)
    return text if re.search(r"[.!?][”\"')]?$", text) or not text else f"{text}."


def _article(found: re.Match[str], text: str) -> str:
    return found[1] + indefinite_article(text[found.end() + 1 :])[1:]
