"""Tokenizers, learned or pretrained, and the marks that the processor writes between their words."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import groupby
from typing import Any, NamedTuple

from tokenizers import Tokenizer, decoders, models, pre_tokenizers, processors, trainers

from ..errors import Graph2TextError
from ..language.anonymisation import Placeholder

PAD, END = "<pad>", "</s>"
MARKS = {"(": "<open>", ")": "<close>", "inverse": "<inverse>", "list": "<list>"}
_MARKS_IN_WORDS = {"(": " (", ")": ")", "inverse": " of", "list": ""}


class SavedTokenizer(NamedTuple):
    """What a codec needs of a Transformers tokenizer."""

    json: str
    eos_token_id: int
    pad_token_id: int


def all_placeholders(count: int) -> list[Placeholder]:
    return [Placeholder("name", i) for i in range(count)] + [Placeholder("predicate", i) for i in range(count)]


def all_tags(count: int) -> list[Placeholder]:
    return [Placeholder("tag", i) for i in range(count)]


def train_tokenizer(texts: Iterable[str], merges: int, placeholders: int, tags: int = 0) -> Any:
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
    return _for_transformers(tokenizer)


def _for_transformers(tokenizer: Tokenizer) -> Any:
    from transformers import PreTrainedTokenizerFast

    return PreTrainedTokenizerFast(
        tokenizer_object=tokenizer,
        pad_token=PAD,
        eos_token=END,
        split_special_tokens=True,
        clean_up_tokenization_spaces=False,
    )


def pretrained_tokenizer(name: str, placeholders: int, tags: int = 0, language: str | None = None) -> Any:
    from transformers import AutoTokenizer, ByT5Tokenizer

    try:
        tokenizer = AutoTokenizer.from_pretrained(name)
    except (OSError, ValueError) as error:
        raise Graph2TextError(f"cannot load the tokenizer of {name}: {str(error).splitlines()[0]}") from error
    if isinstance(tokenizer, ByT5Tokenizer):
        tokenizer = _of_bytes()
    if hasattr(tokenizer, "src_lang") != bool(language) or (language and language not in tokenizer.get_vocab()):
        advice = "one of its codes, such as fr_XX" if hasattr(tokenizer, "src_lang") else "left out"
        raise Graph2TextError(f"for {name}, backbone_language has to be {advice}")
    if language:
        tokenizer.src_lang = tokenizer.tgt_lang = language
    tokenizer.add_tokens(list(map(str, all_placeholders(placeholders) + all_tags(tags))), special_tokens=True)
    return tokenizer


def _of_bytes() -> Any:
    """ByT5's ids from a fast tokenizer, which its own is not: three special tokens, and then the bytes."""
    # The byte-level alphabet keeps the printable bytes' code points, and numbers the others from 256.
    alphabet = sorted(pre_tokenizers.ByteLevel.alphabet())
    others = (letter for letter in alphabet if ord(letter) > 255)
    tokens = [PAD, END, "<unk>", *(chr(byte) if chr(byte) in alphabet else next(others) for byte in range(256))]
    tokenizer = Tokenizer(models.BPE({token: number for number, token in enumerate(tokens)}, []))
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    tokenizer.decoder = decoders.ByteLevel()
    tokenizer.post_processor = processors.TemplateProcessing(f"$A {END}", special_tokens=[(END, 1)])
    return _for_transformers(tokenizer)


@lru_cache(maxsize=2)
def _parsed(json: str) -> Tokenizer:
    """Remembered, since a model and its judge often have the same."""
    tokenizer = Tokenizer.from_str(json)
    tokenizer.encode_special_tokens = True
    tokenizer.no_truncation()
    tokenizer.no_padding()
    if isinstance(tokenizer.decoder, decoders.Metaspace):
        # SentencePiece would put a space before every piece of text, such as a comma after a placeholder.
        tokenizer.pre_tokenizer = pre_tokenizers.Metaspace(prepend_scheme="never")
        tokenizer.decoder = decoders.Metaspace(prepend_scheme="never")
    return tokenizer


class TokenCodec:
    """Words to token ids and back. A user's "<name0>" is spelled out like any other text."""

    def __init__(self, tokenizer: Any, placeholders: int, tags: int = 0) -> None:
        self._arguments = (tokenizer, placeholders, tags)
        is_saved = isinstance(tokenizer, SavedTokenizer)
        self._tokenizer = _parsed(tokenizer.json if is_saved else tokenizer.backend_tokenizer.to_str())
        id_of: Any = self._tokenizer.token_to_id
        self.label = lru_cache(maxsize=16384)(self._label)
        self.can_spell = lru_cache(maxsize=16384)(self._can_spell)
        self.end = tokenizer.eos_token_id
        self.marks = {
            name: [id_of(token)] if id_of(token) is not None else self.spell(_MARKS_IN_WORDS[name])[0]
            for name, token in MARKS.items()
        }
        # What a pretrained model is used to around a text: BART has a token on each side, and mBART a language's too.
        probe = self._tokenizer.encode("a")
        own = [place for place, sequence in enumerate(probe.sequence_ids) if sequence is not None]
        self.before, self.after = probe.ids[: own[0]], probe.ids[own[-1] + 1 :]
        self.placeholders = {item: id_of(str(item)) for item in all_placeholders(placeholders) + all_tags(tags)}
        if None in self.placeholders.values():
            raise Graph2TextError("the tokenizer lacks the processor's placeholders; it is another model's")
        self._placeholder_of = {token: item for item, token in self.placeholders.items()}

    def __reduce__(self) -> tuple:
        return TokenCodec, self._arguments

    def vocabulary(self) -> dict[str, int]:
        return self._tokenizer.get_vocab()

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
