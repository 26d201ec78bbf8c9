"""Make a description of segments: paragraphs where it is long, and a pronoun where a name would be said again."""

import re
from collections import defaultdict
from collections.abc import Sequence

from ..graphs.splitting import QUALIFIER
from ..language.people import sort_of
from ..language.word_classes import MODALS, verb_of_past, verb_of_present
from ..language.wording import node_words, predicate_words
from .segments import Segment

_WORDS_WITHOUT_PARAGRAPHS, _SHORTEST_PARAGRAPH, _LONGEST_PARAGRAPH = 130, 35, 85
_MOST_WITHOUT_THE_NAME = 3
# In the name's place, so that no pattern is compiled for each name. No graph can hold half of a surrogate pair.
_NAME = "\ud800"
_OWN = rf"(?:[Tt]he )?{_NAME}"
_PRONOUNS = {"female": ("She", "Her"), "male": ("He", "His"), "thing": ("It", "Its")}
_SINGULAR_VERBS = frozenset({"is", "was", "has", "had", "does", "did", *MODALS})


def flowing(segments: Sequence[Segment], uses_pronouns: bool) -> list[str]:
    """Each segment's text, with the space or the empty line that goes before it."""
    is_long = sum(len(segment.text.split()) for segment in segments) > _WORDS_WITHOUT_PARAGRAPHS
    pronouns = _pronouns(segments) if uses_pronouns else {}
    texts: list[str] = []
    length, unnamed, topic = 0, 0, ""
    for segment in segments:
        # A qualifier hangs on a value, which is no subject of the sentence.
        subjects, text = {s for s, p, _ in segment.facts.triples if not QUALIFIER.match(p)}, segment.text
        opener = next(iter(segment.facts.triples), ("",))[0]
        is_full = length > (_LONGEST_PARAGRAPH if opener == topic else _SHORTEST_PARAGRAPH)
        gap = "" if not texts else "\n\n" if is_long and is_full and segment.facts.kind == "triples" else " "
        if len(subjects) == 1 and opener in pronouns and segment.by != "template":
            unnamed = unnamed if gap == " " and opener == topic else _MOST_WITHOUT_THE_NAME
            text, unnamed = _with_pronouns(text, node_words(opener), pronouns[opener], unnamed)
        else:
            unnamed = 0
        texts.append(gap + text)
        length = len(text.split()) + length * (gap == " ")
        # After a segment about several things, a pronoun could stand for any of them.
        topic = opener if len(subjects) == 1 else ""
    return texts


def _pronouns(segments: Sequence[Segment]) -> dict[str, tuple[str, str]]:
    """For the subjects that are known to be things, or whose facts give their gender."""
    facts: dict[str, list[tuple[str, str]]] = defaultdict(list)
    for segment in segments:
        for subject, predicate, value in segment.facts.triples:
            facts[subject].append((predicate_words(predicate).lower(), value.lower()))
    sorts = {subject: sort_of(node_words(subject), own) for subject, own in facts.items()}
    for segment in segments:
        # No person's name follows an article.
        sorts |= {
            s: sorts[s] or "thing" for s, _, _ in segment.facts.triples if f"The {node_words(s)} " in segment.text
        }
    return {subject: _PRONOUNS[sort] for subject, sort in sorts.items() if sort in _PRONOUNS}


def _with_pronouns(text: str, name: str, pronouns: tuple[str, str], unnamed: int) -> tuple[str, int]:
    """`unnamed` counts the sentences since the name was last said."""
    sentences = []
    for sentence in re.split(rf"(?<=[.!?]) (?={_OWN}|Its? |The [a-z])", text.replace(name, _NAME)):
        sentences.append(_with_pronoun(sentence, *pronouns) if unnamed < _MOST_WITHOUT_THE_NAME else sentence)
        # After a sentence that opens with something else, a pronoun would stand for that.
        is_about_it = re.match(rf"(The ([\w-]+ ){{1,5}}of )?{_OWN}", sentence)
        unnamed = unnamed + 1 if _NAME not in sentences[-1] else 0 if is_about_it else _MOST_WITHOUT_THE_NAME
    return " ".join(sentences).replace(_NAME, name), unnamed


def _with_pronoun(text: str, pronoun: str, possessive: str) -> str:
    """
    >>> [_with_pronoun(text, "It", "Its") for text in (f"The {_NAME} is red.", f"The price of {_NAME} is 4.")]
    ['It is red.', 'Its price is 4.']
    """
    if found := re.match(rf"{_OWN} (?=([a-z]+) )", text):
        is_verb = found[1] in _SINGULAR_VERBS or verb_of_present(found[1]) or verb_of_past(found[1])
        return f"{pronoun} {text[found.end() :]}" if is_verb else text
    if found := re.match(rf"{_OWN}['’]s |The ((?:(?!is |are |of )\w+ ){{1,4}})of {_OWN} (?=is |are |include )", text):
        return f"{possessive} {found[1] or ''}{text[found.end() :]}"
    return text
