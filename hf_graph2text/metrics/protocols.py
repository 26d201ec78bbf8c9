"""How published results prepared their texts before scoring."""

import re
from collections.abc import Callable
from typing import NamedTuple
from unicodedata import normalize

from ..errors import Graph2TextError


class Protocol(NamedTuple):
    tokenise: Callable[[str], str]
    most_references: int | None


def _penn_treebank(text: str) -> str:
    """Text that is tokenised already, as the aligned AMR releases are, comes out the same as ordinary text.

    >>> _penn_treebank("She can't see Dr. Li's well-known dog. It's gone.")
    "she ca n't see dr. li 's well-known dog . it 's gone ."
    """
    from nltk.tokenize import NLTKWordTokenizer

    # The tokeniser takes one sentence at a time.
    sentences = re.split(r"(?<=[a-z\d)]{3}[.?!]) (?=[A-Z])", re.sub(r" @(\W)@ ", r"\1", text))
    tokens = [token for sentence in sentences for token in NLTKWordTokenizer().tokenize(sentence)]
    return " ".join('"' if token in ("``", "''") else token.lower() for token in tokens)


PROTOCOLS = {
    "amr": Protocol(_penn_treebank, 1),
    "webnlg-2017": Protocol(lambda text: " ".join(re.findall(r"\w+|\S", text.lower())), 3),
}


def prepared(
    predictions: list[str], references: list[list[str]], protocol: str | None
) -> tuple[list[str], list[list[str]]]:
    """The texts as the protocol scores them. An empty string is never a reference."""
    if protocol is not None and protocol not in PROTOCOLS:
        raise Graph2TextError(f"unknown protocol {protocol!r}; the protocols are {', '.join(PROTOCOLS)}")
    tokenise, most = PROTOCOLS[protocol] if protocol else Protocol(str, None)
    real = [
        [tokenise(normalize("NFC", text)) for text in texts if text and text.strip()][:most] for texts in references
    ]
    if not all(real):
        raise Graph2TextError(f"prediction {real.index([]) + 1} has no reference")
    return [tokenise(normalize("NFC", text)) for text in predictions], real
