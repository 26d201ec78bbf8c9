"""Whether two parsers agree on a sentence, although their tokens and labels differ (Colin and Gardent, section 3)."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from ..language.syntax.grammar import Grammar
from ..language.syntax.trees import ROOT, TAGS, Tree, Word

TAG_SHARE, RELATION_SHARE = 0.95, 0.94
# Within one tag set, a rare label that always meets the same other label is a mistake, not a convention.
_FEWEST_WITHIN_A_SET = 20

Pair = tuple[str, str]


class Analysis(NamedTuple):
    """What a parser says of one of the largest tokens. `word` is the place of the token's own head word."""

    word: int
    head: int
    tag: str
    relation: str


class Mappings(NamedTuple):
    """The pairs of the reference's label and another parser's that count as the same, besides equal ones."""

    tags: frozenset[Pair]
    relations: frozenset[Pair]


def letters(text: str, grammar: Grammar) -> str:
    """The same for a sentence however it is cut into tokens, with "du" as one word or as two."""
    return "".join(
        letter for word in grammar.plain_words(text.replace("_", " ")) for letter in word if letter.isalnum()
    )


def aligned(first: Tree, second: Tree, grammar: Grammar) -> list[tuple[Analysis, Analysis]] | None:
    """Both analyses of each of the largest tokens, or None if the words differ. Punctuation is passed over."""
    spellings = [[letters(word.form, grammar) for word in tree.words] for tree in (first, second)]
    if "".join(spellings[0]) != "".join(spellings[1]):
        return None
    ends = [list(accumulate(map(len, words))) for words in spellings]
    shared = sorted((set(ends[0]) & set(ends[1])) - {0})
    sides = []
    for tree, words, own in zip((first, second), spellings, ends, strict=True):
        tokens = {place: bisect_right(shared, own[place] - 1) for place, word in enumerate(words) if word}
        analyses: dict[int, Analysis] = {}
        for place, token in tokens.items():
            word = tree.words[place]
            if (head := tokens.get(word.head, ROOT)) != token:
                analyses.setdefault(token, Analysis(place, head, word.tag, word.relation))
        sides.append(analyses)
    return [(sides[0][token], sides[1][token]) for token in sides[0]] if sides[0].keys() == sides[1].keys() else None


def learn_mappings(tokens: Iterable[tuple[Analysis, Analysis]]) -> Mappings:
    """Relations are compared only where both parsers chose the same head."""
    tokens = list(tokens)
    tags = Counter((first.tag, second.tag) for first, second in tokens)
    relations = Counter((first.relation, second.relation) for first, second in tokens if first.head == second.head)
    fewest = _FEWEST_WITHIN_A_SET if all(tag in TAGS for _, tag in tags) else 1
    return Mappings(_frequent(tags, TAG_SHARE, fewest), _frequent(relations, RELATION_SHARE, fewest))


def _frequent(pairs: Counter[Pair], share: float, fewest: int) -> frozenset[Pair]:
    """One label may be finer than the other, so a pair counts if it is more than that share of either."""
    firsts, seconds = Counter[str](), Counter[str]()
    for (first, second), count in pairs.items():
        firsts[first] += count
        seconds[second] += count
    return frozenset(
        (first, second)
        for (first, second), count in pairs.items()
        if first != second and count >= fewest and count > share * min(firsts[first], seconds[second])
    )


def agree(tokens: Iterable[tuple[Analysis, Analysis]], mappings: Mappings) -> bool:
    return all(
        first.head == second.head
        and (first.tag == second.tag or (first.tag, second.tag) in mappings.tags)
        and (first.relation == second.relation or (first.relation, second.relation) in mappings.relations)
        for first, second in tokens
    )


def voted(reference: Tree, others: Sequence[Tree], grammar: Grammar) -> Tree:
    """The reference's tree, but with the features that most parsers give to each of its words."""
    ballots: list[list[Word]] = [[word] for word in reference.words]
    for other in others:
        for own, theirs in aligned(reference, other, grammar) or ():
            if reference.words[own.word].form == other.words[theirs.word].form:
                ballots[own.word].append(other.words[theirs.word])
    return replace(reference, words=tuple(grammar.completed(_elected(words)) for words in ballots))


def _elected(words: list[Word]) -> Word:
    """Features are elected together, so that no tense is left on an infinitive."""
    forms = [tuple(word.features.get(name) for name in ("VerbForm", "Mood", "Tense", "Number")) for word in words]
    winner = words[forms.index(Counter(forms).most_common(1)[0][0])]
    genders = Counter(word.features["Gender"] for word in words if "Gender" in word.features)
    gender = {"Gender": genders.most_common(1)[0][0]} if "Gender" in winner.features else {}
    return replace(words[0], features={**winner.features, **gender})
