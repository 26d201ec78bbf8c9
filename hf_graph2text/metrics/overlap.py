"""Metrics of the overlap between a text and its references. Scores run from 0 to 100."""

from functools import cache
from statistics import fmean
from types import SimpleNamespace
from typing import Any

import datasets
import evaluate
import nltk
import sacrebleu
from nltk.translate.meteor_score import meteor_score
from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a

from ..errors import Graph2TextError
from .protocols import prepared
from .references import reference_streams


class _Overlap(evaluate.Metric):
    """`compute(predictions=texts, references=lists_of_texts, protocol=None)` gives the score and its signature."""

    key: str

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**{"keep_in_memory": kwargs.get("num_process", 1) == 1, **kwargs})

    def _info(self) -> evaluate.MetricInfo:
        text = datasets.Value("string")
        return evaluate.MetricInfo(
            description=self.__doc__,
            citation="",
            features=datasets.Features(predictions=text, references=datasets.List(text)),
        )

    def add_batch(self, *, predictions: Any = None, references: Any = None, **kwargs: Any) -> None:
        """Add texts, each with one reference or a list of them."""
        # The base class takes the first one's shape for all, and would read a string as a list of its letters.
        lists = [[texts] if isinstance(texts, str) else list(texts) for texts in references]
        if not all(texts and all(isinstance(text, str) for text in texts) for texts in lists):
            raise Graph2TextError("each text needs a reference, or a list of references, as strings")
        super().add_batch(predictions=predictions, references=lists, **kwargs)

    def add(self, *, prediction: Any = None, reference: Any = None, **kwargs: Any) -> None:
        """Add one text."""
        prediction, reference = kwargs.pop("predictions", prediction), kwargs.pop("references", reference)
        self.add_batch(predictions=[prediction], references=[reference], **kwargs)

    def _compute(self, predictions: Any, references: Any, protocol: str | None = None) -> dict[str, Any]:
        score, signature = self._score(
            *prepared(list(predictions), list(references), protocol), tokenised=bool(protocol)
        )
        return {self.key: score, f"{self.key}_signature": signature + (f"|protocol:{protocol}" if protocol else "")}

    def _score(self, predictions: list[str], references: list[list[str]], tokenised: bool) -> tuple[float, str]:
        raise NotImplementedError


class Bleu(_Overlap):
    """Corpus BLEU (Papineni et al., 2002) by sacreBLEU.

    >>> round(Bleu().compute(predictions=["It is in Wales now."], references=["It is in Wales now."])["bleu"])
    100
    """

    key = "bleu"

    def _score(self, predictions: list[str], references: list[list[str]], tokenised: bool) -> tuple[float, str]:
        return _by_sacrebleu(
            sacrebleu.BLEU(tokenize="none" if tokenised else None, force=True), predictions, references
        )


class ChrF(_Overlap):
    """chrF++ (Popović, 2017) by sacreBLEU.

    >>> round(ChrF().compute(predictions=["It is in Wales now."], references=["It is in Wales now."])["chrf"])
    100
    """

    key = "chrf"

    def _score(self, predictions: list[str], references: list[list[str]], tokenised: bool) -> tuple[float, str]:
        return _by_sacrebleu(sacrebleu.CHRF(word_order=2), predictions, references)


class Meteor(_Overlap):
    """NLTK's METEOR (Banerjee and Lavie, 2005), averaged over texts. It is not the Java Meteor that papers report.

    Synonyms count only if NLTK's WordNet is installed, and the signature says whether they did.

    >>> round(Meteor().compute(predictions=["It is in Wales now."], references=["It is in Wales now."])["meteor"])
    100
    """

    key = "meteor"

    def _score(self, predictions: list[str], references: list[list[str]], tokenised: bool) -> tuple[float, str]:
        tokenise = str if tokenised else Tokenizer13a()
        try:
            synsets, synonyms = cache(nltk.corpus.wordnet.synsets), "wordnet"
        except LookupError:
            synsets, synonyms = cache(lambda word: []), "none"
        tools = {
            "wordnet": SimpleNamespace(synsets=synsets),
            "stemmer": SimpleNamespace(stem=cache(nltk.PorterStemmer().stem)),
        }
        scores = (
            meteor_score([tokenise(text).split() for text in texts], tokenise(prediction).split(), **tools)
            for prediction, texts in zip(predictions, references, strict=True)
        )
        return 100 * fmean(scores), f"nltk:{nltk.__version__}|synonyms:{synonyms}|not-java-meteor"


def _by_sacrebleu(metric: Any, predictions: list[str], references: list[list[str]]) -> tuple[float, str]:
    return metric.corpus_score(predictions, reference_streams(references)).score, str(metric.get_signature())
