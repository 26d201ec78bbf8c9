"""The sentences of a book, as Project Gutenberg ships it or as plain text."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, groupby, islice, takewhile
from unicodedata import normalize

from nltk.tokenize.punkt import PunktParameters, PunktSentenceTokenizer

from ..language.syntax.grammar import Grammar

_START = re.compile(r"(?i)\W*START OF TH(?:E|IS) PROJECT GUTENBERG|\W*END\W+THE SMALL PRINT")
_END = re.compile(r"(?i)\W*END OF (?:THE |THIS )?PROJECT GUTENBERG")
_CREDITS = re.compile(r"(?i)Produced by|Project Gutenberg|https?://|www\.|\be-?(?:text|book)")
_MOST_HEADER_LINES = 600
# A file with no blank lines is still read piece by piece.
_MOST_PARAGRAPH_LINES = 2000


def sentences(lines: Iterable[str], grammar: Grammar) -> Iterator[str]:
    parameters = PunktParameters()
    parameters.abbrev_types = set(grammar.abbreviations)
    splitter = PunktSentenceTokenizer(parameters)
    for paragraph in _paragraphs(_body(lines)):
        if not _CREDITS.search(paragraph):
            text = grammar.uniform(_plain(paragraph))
            yield from filter(None, map(_bare, _rejoined(text, splitter.span_tokenize(text))))


def _body(lines: Iterable[str]) -> Iterator[str]:
    remaining = iter(lines)
    head = list(islice(remaining, _MOST_HEADER_LINES))
    start = max((number + 1 for number, line in enumerate(head) if _START.match(line)), default=0)
    return takewhile(lambda line: not _END.match(line), chain(head[start:], remaining))


def _paragraphs(lines: Iterable[str]) -> Iterator[str]:
    for has_text, group in groupby(map(str.strip, lines), bool):
        while has_text and (paragraph := list(islice(group, _MOST_PARAGRAPH_LINES))):
            # A line may be broken at a word's own hyphen: "peut-" and "être".
            yield re.sub(r"(?<=\w-)\n", "", "\n".join(paragraph))


def _plain(paragraph: str) -> str:
    """Without the marks of italics and footnotes, and with one form of dash, apostrophe and space."""
    text = re.sub(r"[_\u00ad\u200b]|\[\d+\]", "", normalize("NFC", paragraph))
    return " ".join(re.sub(r"--+|[–―]|—|^- ", " — ", re.sub("[’ʼ]", "'", text)).split())


def _rejoined(text: str, spans: Iterable[tuple[int, int]]) -> Iterator[str]:
    """A sentence goes on after "!" or "?" if a small letter follows, and keeps its closing quotation mark."""
    start = 0
    for _, end in spans:
        end = len(text[:end].rstrip(" «"))
        after = re.compile(r"(?:\s*[»)])*").match(text, end)
        end = after.end() if after else end
        if end > start and not re.compile(r"\s*[,;:]|\W*[a-zà-ÿœ]").match(text, end):
            yield text[start:end]
            start = end
    yield text[start:]


def _bare(sentence: str) -> str:
    """Without the dash of a dialogue, or the mark of a quotation that runs over several sentences."""
    sentence = sentence.strip(" —")
    if sentence.count("«") + sentence.count("»") == 1:
        sentence = sentence.removeprefix("«").removesuffix("»")
    return sentence.strip(" —")
