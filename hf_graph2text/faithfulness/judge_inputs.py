"""Facts and a text as one sequence for the trained judge, with what alignment already knows of them.

For (*Norvik*, *acquired*, *Aldco*) and "Aldco acquired Norvik.", the tokens are

    Norvik | acquired | Aldco; </s> Aldco acquired Norvik . </s>

Each token has a role, such as "a word of the text that echoes a predicate". Each pair has a relation, such as "from a
predicate in the text to its object in the text". So the judge need not learn to match names, only to read the grammar
between them, and a name that is matched can be cut to a few tokens.
"""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from ..encoding.tokenization import TokenCodec
from ..graphs import Graph
from ..language.alignment import Mention
from ..language.senses import synonyms
from ..language.stemming import content_words, stems
from ..language.wording import truth_of
from ..language.wordings import common_wordings

LINKS = 9
RELATIONS = 4 * LINKS
_NAME_TOKENS, _LABEL_TOKENS = 3, 40


class Role(IntEnum):
    MARK = 0
    SAID_ENTITY = 1
    UNSAID_ENTITY = 2
    SAID_PREDICATE = 3
    UNSAID_PREDICATE = 4
    TRUTH = 5
    MENTION = 6
    ECHO_OF_PREDICATE = 7
    ECHO_OF_ENTITY = 8
    OTHER_WORD = 9
    WORDING_OF_PREDICATE = 10


class _Token(NamedTuple):
    id: int
    role: Role
    entities: Sequence[int] = ()
    facts: Sequence[int] = ()
    span: tuple[int, int] = (0, 0)


class JudgeInput(NamedTuple):
    """`fact_tokens` ([facts, tokens]) marks each fact's predicate. `spans` is (0, 0) for a token outside the text."""

    ids: list[int]
    roles: list[int]
    relations: np.ndarray
    fact_tokens: np.ndarray
    spans: list[tuple[int, int]]


def judge_input(worded: Graph, text: str, mentions: Sequence[Mention], codec: TokenCodec) -> JudgeInput:
    whole = [mention for mention in mentions if mention.sort != "prefix"]
    end = [_Token(codec.end, Role.MARK)]
    facts = _fact_tokens(worded, {mention.node for mention in whole}, stems(text), codec) + end
    tokens = facts + _text_tokens(worded, text, whole, codec) + end

    entity = np.zeros((len(tokens), len(worded.nodes)), dtype=np.float32)
    fact = np.zeros((len(tokens), len(worded.edges)), dtype=np.float32)
    for place, token in enumerate(tokens):
        entity[place, list(token.entities)] = fact[place, list(token.facts)] = 1
    subject = entity[:, [edge.source for edge in worded.edges]]  # [tokens, facts]
    value = entity[:, [edge.target for edge in worded.edges]]
    pairs = [(subject, value), (value, subject), (fact, subject), (fact, value), (subject, fact), (value, fact)]
    links = np.zeros((len(tokens), len(tokens)), dtype=np.int64)
    for link, (left, right) in enumerate([*pairs, (fact, fact), (entity, entity)], 1):
        links[left @ right.T > 0] = link
    in_text = np.arange(len(tokens)) >= len(facts)
    return JudgeInput(
        [token.id for token in tokens],
        [token.role for token in tokens],
        links + LINKS * (2 * in_text[:, None] + in_text),
        (fact * ~in_text[:, None]).T,
        [token.span for token in tokens],
    )


def _label(words: str, is_matched: bool, codec: TokenCodec) -> list[int]:
    ids = codec.label(words)
    if is_matched and len(ids) > _NAME_TOKENS and not (words.islower() and words.replace(" ", "").isalpha()):
        return [ids[0], *ids[1 - _NAME_TOKENS :]]
    # The rules compare the whole of a value with the text. The judge needs only to see what sort of thing it is.
    return ids[:_LABEL_TOKENS]


def _fact_tokens(worded: Graph, matched: set[int], said: frozenset[str], codec: TokenCodec) -> list[_Token]:
    def entity(node: int, role: Role | None = None) -> list[_Token]:
        role = role or (Role.SAID_ENTITY if node in matched else Role.UNSAID_ENTITY)
        return [_Token(id, role, [node]) for id in _label(worded.nodes[node], node in matched, codec)]

    tokens, previous = [], None
    bar, stop = (_Token(codec.spell(mark)[0][-1], Role.MARK) for mark in (" |", ";"))
    for number, (subject, predicate, value) in enumerate(worded.edges):
        tokens += [*(entity(subject) if subject != previous else ()), bar]
        for word in predicate.split()[:_LABEL_TOKENS] or [predicate]:
            role = Role.SAID_PREDICATE if stems(word) <= said else Role.UNSAID_PREDICATE
            tokens += [_Token(id, role, (), [number]) for id in _label(word, False, codec)]
        if truth_of(predicate, worded.nodes[value]) is None:
            tokens += [bar, *entity(value), stop]
        else:
            tokens += [bar, *(_Token(id, Role.TRUTH, (), [number]) for id in codec.label(worded.nodes[value])), stop]
        previous = subject
    return tokens


def _text_tokens(worded: Graph, text: str, whole: Sequence[Mention], codec: TokenCodec) -> list[_Token]:
    echoes: dict[int, tuple[Role, list[int], list[int]]] = {}
    wordings = [
        {other for own in stems(edge.label) for other in (*common_wordings().get(own, ()), *synonyms(own))}
        for edge in worded.edges
    ]
    for word in content_words(text):
        facts = [number for number, edge in enumerate(worded.edges) if word.stem in stems(edge.label)]
        entities = [] if facts else [node for node, words in enumerate(worded.nodes) if word.stem in stems(words)]
        if facts or entities:
            role = Role.ECHO_OF_PREDICATE if facts else Role.ECHO_OF_ENTITY
            echoes |= dict.fromkeys(range(word.start, word.end), (role, entities, facts))
        elif facts := [number for number, own in enumerate(wordings) if word.stem in own]:
            echoes |= dict.fromkeys(range(word.start, word.end), (Role.WORDING_OF_PREDICATE, [], facts))

    tokens, spaced, position = [], " " + text, -1
    for node, start, end, _ in [*whole, Mention(-1, len(text), len(text))]:
        ids, offsets = codec.spell(spaced[position + 1 : start + 1].rstrip(" "))
        for id, (left, right) in zip(ids, offsets, strict=True):
            role, entities, facts = echoes.get(position + right - 1, (Role.OTHER_WORD, [], []))
            tokens.append(_Token(id, role, entities, facts, (max(0, position + left), position + right)))
        if node >= 0:
            tokens += [
                _Token(id, Role.MENTION, [node], (), (start, end)) for id in _label(worded.nodes[node], True, codec)
            ]
        position = end
    return tokens
