"""Stand-ins for the words that a pretrained tokenizer would damage.

T5 has no token for "ø", so a model reads and writes "Tromso", and the text gets "Tromsø" back.
"""

import re
from collections.abc import Callable, Iterable
from itertools import count

from anyascii import anyascii

_LOOK_ALIKES = str.maketrans("<{}~^\\`", "[[]-*/'")
_EDGE_PUNCTUATION = ".,;:!?()\"'"
# A shorter stand-in could be an ordinary word of the text, as "As" would be for "Ås".
_SHORTEST = 4


class Respelling:
    """The stand-ins of one graph.

    >>> respelling = Respelling(["Søren Ås", "Soren"], str.isascii)
    >>> respelling.apply("Søren Ås met Soren.")
    'Sorenx Asxx met Soren.'
    >>> respelling.undo("Sorenx's friend is Soren.")
    "Søren's friend is Soren."
    """

    def __init__(self, labels: Iterable[str], can_spell: Callable[[str], bool]) -> None:
        self._can_spell = can_spell
        self._stand_ins: dict[str, str] = {}
        labels = list(labels)
        words = dict.fromkeys(word.strip(_EDGE_PUNCTUATION) for label in labels for word in label.split())
        lost = [word for word in words if not all(map(can_spell, word))]
        if not lost:
            return
        taken = " ".join(labels).lower()
        for word in lost:
            plain = self._plain(word)
            for stand_in in (plain + "x" * extra for extra in count()):
                if len(stand_in) >= _SHORTEST and not _any_of([stand_in.lower()]).search(taken):
                    break
            self._stand_ins[word] = stand_in
            taken += f" {stand_in.lower()}"

    @property
    def changes_labels(self) -> bool:
        return bool(self._stand_ins)

    def apply(self, text: str) -> str:
        """Characters that are in no label of the graph are transliterated for good."""
        return self._plain(_replaced(text, self._stand_ins))

    def undo(self, text: str) -> str:
        originals = {stand_in: word for word, stand_in in self._stand_ins.items()}
        # A text may give a word a capital, or put it in the plural.
        capitalised = {key[0].upper() + key[1:]: word[0].upper() + word[1:] for key, word in originals.items()}
        plurals = {f"{key}s": f"{word}s" for key, word in originals.items()}
        return _replaced(text, plurals | capitalised | originals)

    def _plain(self, text: str) -> str:
        lost = {letter for letter in set(text) if not letter.isspace() and not self._can_spell(letter)}
        return text.translate({ord(c): anyascii(c).translate(_LOOK_ALIKES).replace(" ", "") for c in lost})


def _any_of(words: Iterable[str]) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, sorted(words, key=len, reverse=True)))})(?!\w)")


def _replaced(text: str, replacements: dict[str, str]) -> str:
    return _any_of(replacements).sub(lambda found: replacements[found[0]], text) if replacements else text
