"""Constraints that make a search say every name and value of its graph.

Under `CoverageGuide`, a text cannot end while one is unsaid, cannot leave a name's word half spelled, and cannot go
round in a loop. Forbidding the end alone would only make a model ramble, so the tokens of each name that an earlier
draft left out also earn a reward. A name that is begun and abandoned pays its share back, so only whole names gain.
"""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from ..encoding.source_sequence import Source
from ..faithfulness.surface import LETTERS, loops, misspelt
from ..language.alignment import masked

_FORBIDDEN = -1e4
# This far below the best token, the end is out of the running, and the text need not be read to rule on it.
_PLAUSIBLE = -7.0
_FIRST_SHARE = 0.3
_LONGEST_SMALL_WORD = 3
_LOOP_TOKENS = _TOKENS_AROUND_A_NAME = 8

Tokens = tuple[int, ...]


class Faults(NamedTuple):
    """Fewer is better, and the earlier fields matter more."""

    unfinished: bool
    #: Forcing has made junk of it, which is worse than an omission that is reported.
    strained: bool
    unsaid_values: int
    garbled: int
    unsaid_others: int

    @property
    def need_constraints(self) -> bool:
        return any(self[:4])


class Requirements:
    """What any text of one graph has to say."""

    def __init__(self, source: Source) -> None:
        self.source, worded, kind, lexicon = source, source.worded, source.kind, source.lexicon
        self.values = worded.wanted.intersection(kind.required(worded.graph))
        #: The tokens that a text may have only once.
        self.single = {source.tokens(node)[0] for node in source.substitution.nodes if kind.says_once}
        self._aliases = [alias for words in worded.graph.nodes for alias in lexicon.aliases.get(words, ())]
        self._unsaid: dict[str, set[int]] = {}

    def unsaid(self, text: str) -> set[int]:
        if text not in self._unsaid:
            source = self.source
            self._unsaid[text] = source.kind.unsaid(source.worded, text, source.lexicon)
        return self._unsaid[text]

    def faults(self, text: str, finished: bool, tokens: Tokens = ()) -> Faults:
        graph, unsaid = self.source.worded.graph, self.unsaid(text)
        garbled = loops(text, graph.nodes) + sum(tokens.count(token) > 1 for token in self.single)
        garbled += self.source.kind.is_misordered(graph, text, self.source.lexicon)
        if not self.source.substitution.nodes and self.values:
            labels = [*graph.nodes, *(edge.label for edge in graph.edges), *self._aliases]
            garbled += len(misspelt(text, labels, self.source.codec.is_one_token))
        # Among texts that are cut short, one that crams in more names is no better.
        unsaid = unsaid if finished else set()
        return Faults(not finished, False, len(unsaid & self.values), garbled, len(unsaid - self.values))

    def has_words_from_nowhere(self, text: str, plain: str) -> bool:
        """Whether it has a word that says no node, that the `plain` draft lacks, and that is spelled in pieces."""
        source = self.source
        between = masked(text, source.kind.align(source.worded.graph, text, source.lexicon), " ").lower()
        labels = [*source.worded.graph.nodes, *(edge.label for edge in source.worded.graph.edges)]
        new = set(LETTERS.findall(between)).difference(LETTERS.findall(" ".join([plain, *labels]).lower()))
        return any(len(word) > _LONGEST_SMALL_WORD and not source.codec.is_one_token(word) for word in new)

    def spellings(self) -> dict[Tokens, set[int | None]]:
        """For each beginning of a word of a name, the tokens that can follow. None stands for the word's end."""
        following: dict[Tokens, set[int | None]] = {}
        names = [self.source.graph.nodes[node] for node in self.values if node not in self.source.substitution.nodes]
        for word in {word for name in (*names, *self._aliases) for word in name.split()}:
            if (letters := LETTERS.match(word)) and not letters[0].islower():
                tokens = tuple(self.source.codec.label(letters[0]))
                for length, token in enumerate((*tokens[1:], None), 1):
                    following.setdefault(tokens[:length], set()).add(token)
        return following


class _Progress(NamedTuple):
    """How far a text is with the rewarded names: those that it has said, and the tokens written of those begun."""

    said: frozenset[int] = frozenset()
    begun: tuple[tuple[int, int], ...] = ()
    length: int = 0
    banked: float = 0.0


class Constraints:
    """The rules for one graph, token by token. `reward` is in units of log-probability, for each of `rewarded`.

    Without a reward, a text need only finish the words that it begins. A text that grows far past the `drafted` tokens
    of the first attempt is going nowhere, and is ended.
    """

    def __init__(self, requirements: Requirements, rewarded: Collection[int], reward: float, drafted: int) -> None:
        self.requirements, self._reward, self._drafted = requirements, reward, drafted
        self._source = requirements.source
        self._names = [tokens for node in sorted(rewarded) if (tokens := self._source.tokens(node))]
        self.patience = int(1.3 * drafted) + sum(len(name) + _TOKENS_AROUND_A_NAME for name in self._names) + 8
        self._spellings = requirements.spellings()
        self._own = {token for node in requirements.values for token in self._source.tokens(node)}
        #: In a text of one sentence, a full stop is as good as the end.
        self.final_marks = self._source.codec.final_marks if self._source.kind.one_sentence else []
        self._progress: dict[Tokens, _Progress] = {(): _Progress()}

    def earned(self, tokens: Tokens) -> float:
        return self._worth(self._progress_of(tokens))

    def ruling(self, tokens: Tokens, end: int, might_end: bool) -> tuple[float, dict[int, float]]:
        """What to add to the log-probability of any next token, and the exceptions."""
        usual, rewards = self.rewards(tokens)
        if len(tokens) >= self.patience:
            return 2 * _FORBIDDEN, {end: usual}
        if only := self.only(tokens):
            return _FORBIDDEN, {token: rewards.get(token, usual) for token in only if token is not None}
        ending = usual if might_end and self.may_end(tokens) else _FORBIDDEN
        repeats = self.looping(tokens) | self.requirements.single.intersection(tokens)
        return usual, dict.fromkeys(repeats, _FORBIDDEN) | rewards | dict.fromkeys([end, *self.final_marks], ending)

    def rewards(self, tokens: Tokens) -> tuple[float, dict[int, float]]:
        """What any next token earns, and the exceptions."""
        progress = self._progress_of(tokens)
        openings = [(name, 0) for name in range(len(self._names)) if name not in progress.said]
        helpful = {self._names[name][written] for name, written in (*progress.begun, *openings)}
        now = self._worth(progress)
        exceptions = {token: self._worth(self._advanced(progress, token)) - now for token in helpful}
        return progress.banked - now, exceptions

    def only(self, tokens: Tokens) -> set[int | None] | None:
        """The tokens that can follow, if the text is in the middle of a name's word."""
        for start in range(max(0, len(tokens) - 16), len(tokens) - 1) if self._spellings else ():
            following = self._spellings.get(tokens[start:])
            # One token, or two letters, may as well begin an ordinary word.
            if following and None not in following and len(self._source.text(tokens[start:])) > 2:
                return following
        return None

    def looping(self, tokens: Tokens) -> set[int]:
        """The tokens that would begin a phrase's third turn in a row, or write a long phrase for the third time."""
        found, after = set(), []
        for place in [i for i, token in enumerate(tokens[:-1]) if token == tokens[-1]]:
            size = len(tokens) - 1 - place
            if tokens[-size:] == tokens[-2 * size : -size]:
                found.add(tokens[-size])
            if tokens[max(0, place + 1 - _LOOP_TOKENS) : place + 1] == tokens[-_LOOP_TOKENS:]:
                after.append(tokens[place + 1])
        found |= {token for token in after if after.count(token) > 1}
        # A name may repeat itself, and may be said any number of times.
        return found - self._own if len(tokens) < 2 or tokens[-1] in self._own else found

    def may_end(self, tokens: Tokens) -> bool:
        return not self._reward or self.requirements.values.isdisjoint(
            self.requirements.unsaid(self._source.text(tokens))
        )

    def _progress_of(self, tokens: Tokens) -> _Progress:
        known = next(length for length in range(len(tokens), -1, -1) if tokens[:length] in self._progress)
        for length in range(known, len(tokens)):
            self._progress[tokens[: length + 1]] = self._advanced(self._progress[tokens[:length]], tokens[length])
        return self._progress[tokens]

    def _advanced(self, progress: _Progress, token: int) -> _Progress:
        places = (*progress.begun, *((name, 0) for name in range(len(self._names)) if name not in progress.said))
        moved = [(name, written + 1) for name, written in places if self._names[name][written] == token]
        said = progress.said | {name for name, written in moved if written == len(self._names[name])}
        banked = progress.banked + self._reward_at(progress.length) * len(said - progress.said)
        return _Progress(said, tuple(place for place in moved if place[0] not in said), progress.length + 1, banked)

    def _reward_at(self, length: int) -> float:
        """A full reward from the start would fill the beams with texts that blurt the name out first."""
        return self._reward * min(1, _FIRST_SHARE + length / self._drafted)

    def _worth(self, progress: _Progress) -> float:
        # Beginning a name is the unlikely step, so it earns half.
        partial = max(((1 + written / len(self._names[name])) / 2 for name, written in progress.begun), default=0)
        return progress.banked + self._reward_at(progress.length) * partial


class CoverageGuide:
    """Applies each graph's constraints to its rows of a search."""

    def __init__(self, constraints: Sequence[Constraints], end: int) -> None:
        self.constraints, self.end = constraints, end

    def __call__(self, input_ids: np.ndarray, scores: np.ndarray, graphs: Sequence[int] = ()) -> np.ndarray:
        """`graphs` are those still being searched, if not all are."""
        graphs = graphs or range(len(self.constraints))
        ends = [self.end, *self.constraints[0].final_marks]
        end_log_probs = (scores[:, ends].max(1) - scores.max(1)).tolist()
        rulings = [
            self.constraints[graphs[row * len(graphs) // len(scores)]].ruling(
                tuple(written), self.end, end > _PLAUSIBLE
            )
            for row, (written, end) in enumerate(zip(input_ids[:, 1:].tolist(), end_log_probs, strict=True))
        ]
        steered = scores + np.array([usual for usual, _ in rulings], scores.dtype)[:, None]
        exceptions = [(row, token, change) for row, (_, own) in enumerate(rulings) for token, change in own.items()]
        rows, tokens, changes = map(list, zip(*exceptions, strict=True))
        steered[rows, tokens] = scores[rows, tokens] + np.array(changes, scores.dtype)
        return steered
