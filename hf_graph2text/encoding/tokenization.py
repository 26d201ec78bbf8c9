"""Tokenizers, learned or pretrained, and the marks that the processor writes between their words."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import groupby

from tokenizers import Tokenizer, decoders, models, pre_tokenizers, trainers
from transformers import AutoTokenizer, PreTrainedTokenizerFast

from ..errors import Graph2TextError
from ..language.anonymisation import Placeholder

PAD, END = "<pad>", "</s>"
MARKS = {"(": "<open>", ")": "<close>", "inverse": "<inverse>", "list": "<list>"}
_MARKS_IN_WORDS = {"(": " (", ")": ")", "inverse": " of", "list": ""}


def all_placeholders(count: int) -> list[Placeholder]:
    return [Placeholder("name", i) for i in range(count)] + [Placeholder("predicate", i) for i in range(count)]


def all_tags(count: int) -> list[Placeholder]:
    return [Placeholder("tag", i) for i in range(count)]


def train_tokenizer(texts: Iterable[str], merges: int, placeholders: int, tags: int = 0) -> PreTrainedTokenizerFast:
    """Every byte is a token, so any Unicode text survives encoding and decoding."""
    special = [PAD, END, *MARKS.values(), *map(str, all_placeholders(placeholders) + all_tags(tags))]
    alphabet = pre_tokenizers.ByteLevel.alphabet()
    tokenizer = Tokenizer(models.BPE())
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    tokenizer.decoder = decoders.ByteLevel()
    size = len(special) + len(alphabet) + merges
    tokenizer.train_from_iterator(
        texts,
        trainers.BpeTrainer(vocab_size=size, special_tokens=special, initial_alphabet=alphabet, show_progress=False),
    )
    return PreTrainedTokenizerFast(
        tokenizer_object=tokenizer,
        pad_token=PAD,
        eos_token=END,
        split_special_tokens=True,
        clean_up_tokenization_spaces=False,
    )


def pretrained_tokenizer(name: str, placeholders: int, tags: int = 0) -> PreTrainedTokenizerFast:
    try:
        tokenizer = AutoTokenizer.from_pretrained(name)
    except (OSError, ValueError) as error:
        raise Graph2TextError(f"cannot load the tokenizer of {name}: {str(error).splitlines()[0]}") from error
    tokenizer.add_tokens(list(map(str, all_placeholders(placeholders) + all_tags(tags))), special_tokens=True)
    return tokenizer


class TokenCodec:
    """Words to token ids and back. A user's "<name0>" is spelled out like any other text."""

    def __init__(self, tokenizer: PreTrainedTokenizerFast, placeholders: int, tags: int = 0) -> None:
        self._arguments = (tokenizer, placeholders, tags)
        self._tokenizer = Tokenizer.from_str(tokenizer.backend_tokenizer.to_str())
        self._tokenizer.encode_special_tokens = True
        self._tokenizer.no_truncation()
        self._tokenizer.no_padding()
        if isinstance(self._tokenizer.decoder, decoders.Metaspace):
            # SentencePiece would put a space before every piece of text, such as a comma after a placeholder.
            self._tokenizer.pre_tokenizer = pre_tokenizers.Metaspace(prepend_scheme="never")
            self._tokenizer.decoder = decoders.Metaspace(prepend_scheme="never")
        ids = self._tokenizer.get_vocab()
        self.label = lru_cache(maxsize=16384)(self._label)
        self.can_spell = lru_cache(maxsize=16384)(self._can_spell)
        self.end = tokenizer.eos_token_id
        self.marks = {
            name: [ids[token]] if token in ids else self.spell(_MARKS_IN_WORDS[name])[0]
            for name, token in MARKS.items()
        }
        # What a pretrained model is used to around a text: BART has a token before it, and both have one after.
        self.after = self._tokenizer.encode("").ids[-1:]
        self.before = self._tokenizer.encode("").ids[:-1]
        self.placeholders = {item: ids[str(item)] for item in all_placeholders(placeholders) + all_tags(tags)}
        self._placeholder_of = {token: item for item, token in self.placeholders.items()}

    def __reduce__(self) -> tuple:
        return TokenCodec, self._arguments

    def _label(self, words: str) -> list[int]:
        return self.spell(" " + words)[0]

    @property
    def is_lossy(self) -> bool:
        """A byte-level tokenizer can spell anything."""
        return not isinstance(self._tokenizer.decoder, decoders.ByteLevel)

    @cached_property
    def final_marks(self) -> list[int]:
        """The tokens that end a sentence."""
        texts = self._tokenizer.decode_batch([[token] for token in range(self._tokenizer.get_vocab_size())])
        return [token for token, text in enumerate(texts) if re.fullmatch(r"\W*[.?!]", text)]

    def is_one_token(self, word: str) -> bool:
        return len(self.label(word)) == 1

    def _can_spell(self, letter: str) -> bool:
        return not self.is_lossy or self._tokenizer.decode(self.spell(letter)[0]) == letter

    def spell(self, text: str) -> tuple[list[int], list[tuple[int, int]]]:
        """The tokens, and the characters that each covers."""
        encoding = self._tokenizer.encode(text, add_special_tokens=False)
        return encoding.ids, encoding.offsets

    def read(self, ids: Sequence[int]) -> list[str | Placeholder]:
        """Runs of text and the placeholders between them. Padding and marks are skipped."""
        pieces: list[str | Placeholder] = []
        for is_placeholder, run in groupby(ids, self._placeholder_of.__contains__):
            if is_placeholder:
                pieces += [self._placeholder_of[token] for token in run]
            elif text := self._tokenizer.decode(list(run), skip_special_tokens=True):
                pieces.append(text)
        return pieces
