"""What training texts teach about names: their aliases, and which of them are common nouns."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from ..graphs import Graph
from .alignment import align
from .syntax.morphology import Morphology
from .variants import key

_CAPITALISED_RUN = re.compile(r"(?<![\w'’])[A-ZÀ-Þ](?:\.[A-Z]\b|[\w-])*(?: [A-ZÀ-Þ][\w-]*)*")
_MIN_COUNT = 3
_MIN_UNLIKE_COUNT = 20


@dataclass(frozen=True)
class Lexicon:
    """
    Attributes:
        aliases: Other words for a name, such as "American" for *United States*.
        common_nouns: For a label, the predicates beside which texts write it in lower case. *Apple* is "apple" as
            an ingredient, and keeps its capital as an employer.
        morphology: For graphs of lemmas.
    """

    aliases: dict[str, list[str]] = field(default_factory=dict)
    common_nouns: dict[str, list[str]] = field(default_factory=dict)
    morphology: Morphology | None = None


def learn_lexicon(graphs: Iterable[Graph]) -> Lexicon:
    """Count over the references of graphs whose labels are already words."""
    phrases: Counter[str] = Counter()
    stands_in: dict[str, Counter[str]] = defaultdict(Counter)
    lacks_name: Counter[str] = Counter()
    lower_case_votes: Counter[str] = Counter()
    predicates: dict[str, set[str]] = defaultdict(set)
    lower_case_words: Counter[str] = Counter()

    for graph in graphs:
        for subject, predicate, value in graph.triples:
            predicates[subject].add(predicate)
            predicates[value].add(predicate)
        for text in graph.references:
            lower_case_words.update(re.findall(r"\b[a-z]+\b", text))
            whole = [mention for mention in align(graph.nodes, text) if mention.sort == "whole"]
            rest = text
            for node, start, end, _ in whole:
                rest = rest[:start] + "|" * (end - start) + rest[end:]
                if start and text[start - 2] != "." and not graph.nodes[node].islower():
                    lower_case_votes[graph.nodes[node]] += 1 if text[start:end].islower() else -1
            spare = {phrase.removeprefix("The ") for phrase in _CAPITALISED_RUN.findall(rest)}
            phrases.update(spare)
            said = {mention.node for mention in whole}
            for node, name in enumerate(graph.nodes):
                if node not in said:
                    lacks_name[name] += 1
                    stands_in[name].update(spare)

    common_nouns = {name: sorted(predicates[name]) for name, votes in lower_case_votes.items() if votes > 0}
    aliases = {}
    for name, candidates in stands_in.items():
        found = [
            phrase
            for phrase, count in candidates.items()
            if count >= _MIN_COUNT
            and lower_case_words[phrase.lower()] <= phrases[phrase]
            and (
                count >= 0.2 * phrases[phrase] and (phrase not in predicates or name.startswith(phrase))
                if _resembles(phrase, name)
                # A word unlike the name has to stand in very often, as "American" does for United States.
                else " " not in phrase
                and count >= max(_MIN_UNLIKE_COUNT, 0.5 * phrases[phrase], 0.3 * lacks_name[name])
            )
        ]
        if found and not re.search(r"\d{4}$|^\d", name):
            aliases[name] = sorted(found)
            if name in common_nouns:
                aliases[name.lower()] = aliases[name]
    return Lexicon(aliases, common_nouns)


def _resembles(phrase: str, name: str) -> bool:
    """
    >>> [_resembles(phrase, "United States") for phrase in ("U.S", "USA", "Texas")], _resembles("Italian", "Italy")
    ([True, True, False], True)
    """
    words = [key(word) for word in re.findall(r"[^\W\d]+", name) if word[0].isupper()]
    if phrase.isupper() and len(words) > 1:
        return key(phrase).startswith("".join(word[0] for word in words))
    stems = {key(word)[:4] for word in phrase.split()}
    return bool(words) and (words[0][:4] in stems or ("," not in name and words[-1][:4] in stems))
