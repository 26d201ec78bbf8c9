"""The trained judge, which reads facts and their text together, and gives a verdict on each fact and each word."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, Self

from anyascii import anyascii

from ..encoding.tokenization import TokenCodec
from ..errors import GraphError
from ..graphs import Edge, Graph
from ..kinds import Kind, Worded, kind_named
from ..language.english import country_names
from ..language.lexicon import Lexicon
from ..language.stemming import content_words, stems
from .judge_inputs import JudgeInput, Role, judge_input
from .plain_cases import plain_verdicts
from .verdicts import Evidence
from .windows import Window, windows

_ALIKE_LETTERS, _SURE, _PLAIN = 4, -0.5, 6.0
_TRIPLES = kind_named("triples")


class TrainedJudge:
    """`model` is a `JudgeModel`, or an export of one."""

    def __init__(self, model: Any, tokenizer: Any) -> None:
        self.model, self.tokenizer = model, tokenizer
        self.codec, self.lexicon = TokenCodec(tokenizer, 0), Lexicon(country_names())

    def kind_of(self, graph: Graph) -> Kind:
        return kind_named(graph.kind)

    def is_common_word(self, word: str) -> bool:
        return self.codec.is_one_token(word)

    @classmethod
    def load(cls, name: str, device: Any = None) -> Self:
        from transformers import AutoTokenizer

        from ..hub.loading import loading_errors, place_of
        from ..modules.hardware import on_device
        from .judge_model import JudgeModel

        place = place_of(name)
        with loading_errors(f"the judge {name}"):
            model = JudgeModel.from_pretrained(place)
            tokenizer = AutoTokenizer.from_pretrained(place, config=model.config.backbone_config)
        return cls(on_device(model, device), tokenizer)

    def __call__(self, pairs: Sequence[tuple[Graph, str]]) -> list[Evidence | GraphError]:
        plans = [self._plan(graph, text) for graph, text in pairs]
        rows = [row for plan in plans if isinstance(plan, tuple) for _, row in plan[1] if row]
        logits = iter(self.model.read(rows))
        return [
            plan if isinstance(plan, GraphError) else self._evidence(*plan, text, logits)
            for plan, (_, text) in zip(plans, pairs, strict=True)
        ]

    def encode(self, worded: Graph, text: str) -> JudgeInput:
        """A small graph whose labels are already words, for training."""
        return judge_input(worded, text, _TRIPLES.align(worded, text, self.lexicon), self.codec)

    def _plan(self, graph: Graph, text: str) -> tuple[Worded, list[tuple[Window, JudgeInput | None]]] | GraphError:
        if graph.kind != _TRIPLES.name:
            return graph.error(f"its kind is {graph.kind}, and the judge reads triples")
        worded = _TRIPLES.word(graph, Lexicon())
        found = windows(worded.graph, text, _TRIPLES.align(worded.graph, text, self.lexicon))
        return worded, [(window, self._input(worded.graph, text, window) if window.edges else None) for window in found]

    def _input(self, worded: Graph, text: str, window: Window) -> JudgeInput:
        index: dict[int, int] = {}
        edges = tuple(
            Edge(index.setdefault(source, len(index)), label, index.setdefault(target, len(index)))
            for source, label, target in (worded.edges[number] for number in window.edges)
        )
        part = replace(worded, nodes=tuple(worded.nodes[n] for n in index), edges=edges, references=(), left_out=())
        mentions = [
            m._replace(node=index[m.node], start=m.start - window.start, end=m.end - window.start)
            for m in window.mentions
            if m.node in index
        ]
        # One character for one, so that places in the text hold.
        plain = re.sub(r"[\s‘’“”]", lambda mark: anyascii(mark[0]).strip() or " ", text[window.start : window.end])
        return judge_input(part, plain, mentions, self.codec)

    def _evidence(
        self,
        worded: Worded,
        read: list[tuple[Window, JudgeInput | None]],
        text: str,
        logits: Iterator[tuple[list[float], list[float]]],
    ) -> Evidence:
        """A fact is stated, and a word supported, if any window finds it so."""
        config, doubts = self.model.config, [math.inf] * len(worded.graph.edges)
        suspicions: dict[tuple[int, int], float] = {}
        for window, row in read:
            if row is None:
                suspicions |= {(window.start, window.end): math.inf} if stems(text[window.start : window.end]) else {}
                continue
            of_facts, of_words = next(logits)
            for number, logit in zip(window.edges, of_facts, strict=False):
                doubts[number] = min(doubts[number], logit - config.fact_threshold)
            own: dict[tuple[int, int], float] = {}
            for (start, end), role, logit in zip(row.spans, row.roles, of_words, strict=False):
                if role >= Role.MENTION and end:
                    span = (window.start + start, window.start + end)
                    own[span] = max(own.get(span, -math.inf), logit - config.word_threshold)
            suspicions |= {span: min(logit, suspicions.get(span, math.inf)) for span, logit in own.items()}
        mentions = sorted({m for window, _ in read for m in window.mentions}, key=lambda mention: mention.start)
        for number, holds in plain_verdicts(worded.graph, text, mentions).items():
            doubts[number] = min(doubts[number], -_PLAIN) if holds else max(doubts[number], _PLAIN)
        beliefs = {triple: _belief(doubt) for doubt, own in zip(doubts, worded.facts, strict=True) for triple in own}
        telling = _telling_places(text)
        suspicions = {span: logit for span, logit in suspicions.items() if not telling.isdisjoint(range(*span))}
        worst = max(suspicions.values(), default=-math.inf)
        # Each unsupported span lowers the score by itself, so this only orders the texts that have none.
        fit = max(0.5, _belief(worst))
        return Evidence(
            beliefs,
            fit,
            tuple(sorted(span for span, logit in suspicions.items() if logit > 0)),
            _paraphrased(worded, text, doubts),
        )


def _telling_places(text: str) -> set[int]:
    """Those of content words and digits. Where a small word is at fault, as in a negation, so is its fact."""
    words = (word for word in content_words(text) if not word.text.endswith(("'t", "’t")))
    digits = {digit.start() for digit in re.finditer(r"\d", text)}
    return digits.union(*(range(word.start, word.end) for word in words))


def _paraphrased(worded: Worded, text: str, doubts: Sequence[float]) -> frozenset[str]:
    """The labels that the text has a part of, such as a surname, and whose facts the judge finds stated.

    A number, or a remark in brackets, has to be there whole.
    """
    beginnings = {word[:_ALIKE_LETTERS] for word in stems(text)}
    doubted = {
        end for edge, doubt in zip(worded.graph.edges, doubts, strict=True) if doubt > _SURE for end in edge[::2]
    }
    return frozenset(
        label
        for node, words in enumerate(worded.graph.nodes)
        if node not in doubted
        and not re.search(r"[\d(]", words)
        and any(w[:_ALIKE_LETTERS] in beginnings for w in stems(words))
        for label in worded.origins[node]
    )


def _belief(doubt: float) -> float:
    return (1 - math.tanh(doubt / 2)) / 2
