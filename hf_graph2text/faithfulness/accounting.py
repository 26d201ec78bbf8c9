"""Account for every word of a generated text, without a model.

Each content word comes from the facts, or is a known wording of one of their predicates. Each word of a predicate is
said or has such a wording. The rules are strict, since a text that fails is only replaced by another. They would
reject most of what other writers say rightly, so `check` does not use them.
"""

import re
from collections import Counter
from collections.abc import Container, Sequence
from typing import NamedTuple

from ..graphs import Graph
from ..language.alignment import Mention
from ..language.stemming import Word, content_words, stem, stems
from ..language.word_classes import verb_of_past, verb_of_present
from ..language.wordings import SILENCE, Wordings, common_wordings, frame, words_between
from .clauses import Clauses
from .garbling import is_garbled
from .stock_phrases import stock_phrase

_GENDERED = {"she her": "female woman", "he his him": "male man"}
_TIME = re.compile(r"([A-Z][a-z]+ (\d\d?, )?)?(1\d|20)\d\d")
_SIGN = re.compile(r"[*@^~|<>=\\]")
_WORDS_OF_TIME = stems("year date time point start end since season")
_LIMITS = {stem("minimum"): tuple(stems("least")), stem("maximum"): tuple(stems("most up top"))}
# These join facts or say "is", whatever the predicates are.
_LIGHT = stems("whereas each either comes")


class Account(NamedTuple):
    """The numbers of the edges that are not said as given, and the places of the words that nothing gives.

    `taught_edges` and `taught_words` are said as the model was taught to, which a judge cannot know.
    """

    doubtful: set[int]
    unsupported: list[tuple[int, int]]
    taught_edges: set[int]
    taught_words: list[tuple[int, int]]


def account(
    worded: Graph, text: str, mentions: Sequence[Mention], taught: Wordings, familiar: Container[str] | None = None
) -> Account:
    """
    Args:
        taught: The wordings of whole predicates in the model's own training texts.
        familiar: If given, the only predicates that the model can be trusted to say in other words than their own.
    """
    common, words = _trusted_wordings(worded, familiar), words_between(text, mentions)
    given = {word for label in (*worded.nodes, *(edge.label for edge in worded.edges)) for word in stems(label)}
    known = {*given, *_LIGHT, *(other for e in worded.edges for w in stems(e.label) for other in common.get(w, ()))}
    for pronouns, genders in _GENDERED.items():
        known |= stems(pronouns) if any(node.lower() in genders.split() for node in worded.nodes) else set()
    own = {word for edge in worded.edges for word in taught.get(edge.label, ())}
    stock = {n: found for n in range(len(worded.edges)) if (found := stock_phrase(worded, n, text, mentions))}
    known |= {word for phrase in stock.values() for word in stems(phrase)}
    new = [word for word in words if word.stem not in known] + _repeated(worded, words)
    new += _shared_names(worded, text, mentions) + _stray_signs(worded, text, mentions)

    clauses, doubtful, taught_edges = Clauses(worded, text, mentions), set(), set()
    for number, edge in enumerate(worded.edges):
        saying = [] if number in stock else _words_that_say(worded, number, text, mentions, words, common)
        if saying is None and SILENCE in taught.get(edge.label, ()):
            taught_edges.add(number)
        elif saying is None or not clauses.keep(number, saying) or is_garbled(worded, number, text, mentions):
            doubtful.add(number)
    return Account(
        doubtful,
        [(word.start, word.end) for word in new if word.stem not in own],
        taught_edges,
        [(word.start, word.end) for word in new if word.stem in own],
    )


def _trusted_wordings(worded: Graph, familiar: Container[str] | None) -> Wordings:
    """In an unfamiliar predicate, a word that is a familiar one by itself may be said in another, and none left out."""
    common, found = common_wordings(), {}
    if familiar is None:
        return common
    for label in sorted((edge.label for edge in worded.edges), key=lambda label: label in familiar):
        for word in content_words(label):
            if label in familiar or label.startswith("as "):
                found[word.stem] = common.get(word.stem, ())
            elif word.text in familiar:
                found[word.stem] = [other for other in common.get(word.stem, ()) if other.isalpha()]
    return found


def _repeated(worded: Graph, words: Sequence[Word]) -> list[Word]:
    """Those of a predicate that the text has more often than there are facts for them to say."""
    common, in_names = common_wordings(), stems(" ".join(worded.nodes))
    uses: Counter[str] = Counter()
    for _, label, _ in worded.edges:
        uses.update(word.stem for word in content_words(label))
        uses.update({other for own in stems(label) for other in common.get(own, ())} - stems(label))
    said = Counter(word.stem for word in words)
    return [word for word in words if 0 < uses[word.stem] < said[word.stem] and word.stem not in in_names | _LIGHT]


def _shared_names(worded: Graph, text: str, mentions: Sequence[Mention]) -> list[Word]:
    """Bare last names that several nodes have: "Holm" tells nothing beside Leo Holm and Nina Holm."""
    last_words = Counter(node.split()[-1] for node in worded.nodes if " " in node.strip())
    return [word for word in words_between(text, mentions) if word.text.istitle() and last_words[word.text] > 1]


def _stray_signs(worded: Graph, text: str, mentions: Sequence[Mention]) -> list[Word]:
    """Those that no label has, or that stand outside the value which has them, and so change it."""
    in_predicates = "".join(edge.label for edge in worded.edges)
    return [
        Word(sign[0], sign[0], *sign.span())
        for sign in _SIGN.finditer(text)
        if sign[0] not in in_predicates and not any(m.start <= sign.start() < m.end for m in mentions)
    ]


def _words_that_say(
    worded: Graph, number: int, text: str, mentions: Sequence[Mention], words: Sequence[Word], common: Wordings
) -> list[Word] | None:
    """Those that say the edge's predicate, which may be none. None if it is not said."""
    source, label, target = worded.edges[number]
    in_names = stems(f"{worded.nodes[source]} {worded.nodes[target]}")
    # A qualifier's statement has an edge of its own.
    wanted = stems(label.partition(", ")[2] or label if label.startswith("as ") else label)
    # Other words for a verb include its converse, and those for a limit include none.
    is_verb = verb_of_present(label) and not worded.nodes[target][0].isdigit()
    # "Open" says one word of *open access*, and cannot stand for the other too. "Received" can, in *award received*.
    taken = wanted - stems(" ".join(filter(verb_of_past, label.split())))
    common = {own: () if is_verb else tuple({*(_LIMITS.get(own) or common.get(own, ()))} - taken) for own in wanted}
    found = {own: [w for w in words if w.stem == own or w.stem in common[own]] for own in wanted - in_names}
    unsaid = [own for own, saying in found.items() if not saying]
    if unsaid and len(unsaid) == len(found):
        # A bare "in 1890" dates whatever verb stands before it.
        if _TIME.fullmatch(worded.nodes[target]) and not wanted <= _WORDS_OF_TIME:
            return None
        frames = {frame(text, mention) for mention in mentions if mention.node == target}
        # Where the value has the other words, a silent one needs only to stand as a value does.
        frames |= {SILENCE} if wanted & stems(worded.nodes[target]) and frames & {"is _", "_ noun"} else set()
        return [] if all(frames.intersection(common.get(own, ())) for own in unsaid) else None
    if not all(SILENCE in common.get(own, ()) for own in unsaid):
        return None
    exact = [word for word in words if word.stem in wanted]
    return exact or [word for saying in found.values() for word in saying]
