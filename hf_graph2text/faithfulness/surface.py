"""What goes wrong in a text, besides leaving something out: misspelt names, loops, and names from nowhere."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from difflib import get_close_matches

from ..language.alignment import Mention, masked
from ..language.stemming import stems
from ..language.variants import fold, words_of

LETTERS = re.compile(r"[^\W\d_]+")
_DERIVED = re.compile(r"(s|es|i?an?s?|ns?|i|ese|ish|ic)$")
_NAME_OR_NUMBER = re.compile(r"(?<![\w'’])(?:[A-ZÀ-ÖØ-Þ]\w*(?: [A-ZÀ-ÖØ-Þ]\w*)*|\d+(?:[.,]\d+)*)")
# What has a capital only because it begins a sentence.
_OPENER = re.compile(
    r"S?[Hh]e|Her|His|Its?|They|Their|There|Th(is|ese|ose|at|e)|We|You|Our|An?|In|On|At|As|By|For|From|With|Of|To|After"
    r"|Before|During|Since|Among|Besides|Both|Also|And|But|Although|While|When|However|Moreover|Furthermore|Meanwhile"
    r"|If|Unless|Because|Though|Until|Whether|Once|Do(es)?|Did|Is|Are|Was|Were|Can|Could|Should|Would|Please"
    r"|Another|Other|Some|Each|One|Born|Known|Made|Built|Today|[A-Z][a-z]{2,}(ed|ing|lly|tly|bly)"
)
_LOOP_WORDS, _LOOP_TURNS, _LONGEST_GAP = 6, 3, 16

Span = tuple[int, int]


def misspelt(text: str, labels: Iterable[str], is_common: Callable[[str], bool]) -> list[str]:
    """The capitalised words of the text that are nearly, but not quite, a word of the labels.

    >>> misspelt("Fenwrite, a Romanian, met Zoe in Paris.", ["Ida Fenwright", "Romania", "Zoë"], {"Paris"}.__contains__)
    ['Fenwrite', 'Zoe']
    """
    own = {word.lower() for label in labels for word in LETTERS.findall(label)}
    foreign = [word for word in LETTERS.findall(text) if not word.islower() and word.lower() not in own]
    folded = set(map(fold, own)) if foreign else set()

    def is_near(word: str) -> bool:
        derived = any(word.lower().startswith(stem) and _DERIVED.match(word, len(stem)) for stem in own)
        return not (derived or is_common(word)) and bool(get_close_matches(fold(word), folded, 1, 0.75))

    return [word for word in foreign if fold(word) in folded or is_near(word)]


def unknown_names(
    text: str, mentions: Iterable[Mention], labels: Iterable[str], is_common: Callable[[str], bool]
) -> list[Span]:
    """The places of the names and numbers that neither mention a node nor are made of the labels' words.

    >>> unknown_names("It opened in 1904. New Quay is near.", [], ["1904"], {"it"}.__contains__)
    [(19, 27)]
    """
    known = {fold(word[0]) for label in labels for word in words_of(label)}
    beginnings = {word[:4] for word in known}
    text, found = masked(text, mentions, "|"), []
    for run in _NAME_OR_NUMBER.finditer(text):
        words = [word[0] for word in words_of(run[0])]
        if not re.search(r"[^.!?\s\"“(]\s*$", text[max(0, run.start() - 3) : run.start()]):
            words = words[is_common(words[0].lower()) or bool(_OPENER.fullmatch(words[0])) :]
        new = [word for word in words if fold(word) not in known and (len(word) > 1 or word.isdigit())]
        if any(word[-1].isdigit() or fold(word)[:4] not in beginnings for word in new):
            found.append(run.span())
    return found


def phrases(text: str, spans: Iterable[Span]) -> list[str]:
    """The text at these places, in whole words, and joined where only small words stand between.

    >>> phrases("It has a lifetime of use. Sure.", [(9, 13), (21, 24), (26, 30)])
    ['lifetime of use', 'Sure']
    """
    found: list[Span] = []
    for start, end in sorted(spans):
        if not re.search(r"[\w$€£¥₹%°]", text[start:end]):
            continue
        start += len(text[start:end]) - len(text[start:end].lstrip())
        while start and text[start - 1].isalnum() and text[start].isalnum():
            start -= 1
        while end < len(text) and text[end].isalnum() and text[end - 1].isalnum():
            end += 1
        gap = text[found[-1][1] : start] if found else "."
        if len(gap) < _LONGEST_GAP and not re.search(r"[.!?;\d]", gap) and not stems(gap):
            found[-1] = (found[-1][0], max(end, found[-1][1]))
        else:
            found.append((start, end))
    return list(dict.fromkeys(text[start:end].strip(" ,;") for start, end in found))


def loops(text: str, labels: Iterable[str]) -> bool:
    """Whether a phrase comes three times in a row, or a long one three times anywhere. Labels do not count.

    >>> loops("It is in Oslo, in Oslo, in Oslo.", ["Oslo"]), loops("Ha Ha Ha is a song.", ["Ha Ha Ha"])
    (True, False)
    """
    labels = sorted(labels, key=len, reverse=True)
    for number, label in enumerate(labels):
        text = text.replace(label, chr(0x4E00 + number)) if len(label) > 2 else text
    words = re.findall(r"\w+", text)
    if len(set(words)) > len(words) - 2:
        return False
    counts = Counter(tuple(words[i : i + _LOOP_WORDS]) for i in range(len(words) - _LOOP_WORDS + 1))
    stutters = any(
        words[start : start + size] * _LOOP_TURNS == words[start : start + size * _LOOP_TURNS]
        for size in range(1, _LOOP_WORDS)
        for start in range(len(words) - size * _LOOP_TURNS + 1)
    )
    return stutters or max(counts.values(), default=0) >= _LOOP_TURNS
