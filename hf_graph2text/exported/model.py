"""An exported model, as a search drives it."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from ..encoding.graph_encoding import GraphEncoding
from ..encoding.padding import padded, padded_sources
from ..errors import Graph2TextError
from ..modules.beam_search import best_of, check_position
from .folders import Folder, cores, equally_long

_NEVER = np.float32(-1e30)
# Sums over padding of whole vectors are added in the same order, so a text does not depend on its batch.
_VECTOR = 8
# Finished graphs stay in the caches until they are this share, since copying those costs about a step.
_IDLE_SHARE, _STEPS_AHEAD = 0.25, 64


class ExportedModel:
    device, batch_size = "cpu", 32

    def __init__(self, path: Path) -> None:
        self.folder = folder = Folder(path)
        if "processor" not in folder.manifest:
            raise Graph2TextError(f"cannot load the model {path}: it is a judge, and writes no text")
        try:
            self.processor = GraphEncoding(folder.tokenizer, **folder.manifest["processor"])
        except Exception as error:  # The tokenizers library raises the base class.
            raise folder.damaged(error) from error
        self.terms, self.workers = folder.manifest["terms"], min(2, cores())
        self.generation_settings: dict[str, Any] = folder.manifest["generation"]

    def decoder(self, rows: Sequence[Mapping[str, Any]], shortlist: Sequence[int] | None) -> "_Decoder":
        return _Decoder(self.folder, rows, shortlist)

    def generate(self, *arguments: Any) -> Any:
        raise Graph2TextError("an exported model has greedy and beam search alone; use its checkpoint for any other")


def _encoded(folder: Folder, rows: Sequence[Mapping[str, Any]]) -> list[np.ndarray]:
    found: dict[int, np.ndarray] = {}
    for members in equally_long([len(row["input_ids"]) for row in rows]):
        [batch] = folder.run("encoder", padded_sources([rows[n] for n in members], folder.tokenizer.pad_token_id))
        found |= zip(members, batch.swapaxes(0, 1), strict=True)
    return [found[number] for number in range(len(rows))]


class _Decoder:
    """For the keys and the values of each layer, `source` has [graphs, heads, tokens, size], and `past` has
    [tokens, graphs, heads, size]. `rows` are the graphs in them that are still being searched.
    """

    def __init__(self, folder: Folder, rows: Sequence[Mapping[str, Any]], shortlist: Sequence[int] | None) -> None:
        self.folder, pad = folder, folder.tokenizer.pad_token_id
        lengths = np.array([len(row["input_ids"]) for row in rows])
        width = int(lengths.max() + -lengths.max() % _VECTOR)
        encoded = _encoded(folder, rows)
        layers, heads, _, size = encoded[0].shape
        self.source = np.zeros((layers, len(rows), heads, width, size), np.float32)
        for number, own in enumerate(encoded):
            self.source[:, number, :, : own.shape[2]] = own
        self.source_mask = np.where(np.arange(width) < lengths[:, None], np.float32(0), _NEVER)[:, None, None]
        # No operator takes an empty past, so it begins with a token that is masked.
        self.past = np.zeros((len(self.source), 1, *self.source.shape[1:3], self.source.shape[4]), np.float32)
        self.past_mask, self.past_positions = np.full((len(rows), 1, 1, 1), _NEVER), [0]
        self.rows, self.position = np.arange(len(rows)), 0
        self.names = [f"{name}_{layer}" for layer in range(len(self.source) // 2) for name in ("keys", "values")]
        self._choose_columns([row["input_ids"] for row in rows], shortlist and [pad, *shortlist], pad)

    def _choose_columns(self, sources: list[list[int]], listed: Sequence[int] | None, pad: int) -> None:
        self.tokens: np.ndarray | None = None
        if listed:
            common = set(listed)
            own = padded([sorted(set(ids) - common) for ids in sources], -1)
            own = np.pad(own, ((0, 0), (0, _VECTOR - (len(listed) + own.shape[1]) % _VECTOR)), constant_values=-1)
            self.tokens = np.hstack([np.tile(listed, (len(sources), 1)), own])
            self.mask = np.where(self.tokens < 0, _NEVER, np.float32(0))[:, None]
            self.tokens[self.tokens < 0], self.first_own = pad, len(listed)
            return
        placeholders = self.folder.manifest["placeholders"]
        self.mask = np.zeros((len(sources), 1, self.folder.manifest["vocabulary"]), np.float32)
        for mask, ids in zip(self.mask, sources, strict=True):
            mask[0, sorted(set(placeholders).difference(ids))] = _NEVER

    def best(self, tokens: np.ndarray, count: int, steer: Callable | None) -> tuple[np.ndarray, np.ndarray]:
        check_position(self.position + 1, self.folder.manifest["positions"])
        inputs = {"states": self._states(tokens), "mask": self.mask}
        inputs["count"] = np.array([min(count, self.mask.shape[-1])])
        if self.tokens is not None:
            inputs["own_tokens"] = np.ascontiguousarray(self.tokens[:, self.first_own :])
            scores, columns = self.folder.run("shortlist", inputs, ["best", "columns"])
            return scores, np.take_along_axis(self.tokens[:, None], columns, axis=-1)
        if steer:
            return best_of(steer(self.folder.run("vocabulary", inputs, ["log_probs"])[0]), count)
        scores, columns = self.folder.run("vocabulary", inputs, ["best", "columns"])
        return scores, columns

    def _states(self, tokens: np.ndarray) -> np.ndarray:
        beams, used = tokens.shape[1], len(self.past_positions)
        if used + beams > self.past.shape[1]:
            self._move(used + beams * _STEPS_AHEAD, slice(None))
        fed = np.zeros((len(self.source_mask), beams), np.int64)
        fed[self.rows] = tokens
        positions = np.array([self.past_positions])
        inputs = {"tokens": fed, "position": np.array([self.position]), "past_positions": positions}
        inputs |= {"past_mask": self.past_mask, "source_mask": self.source_mask}
        for name, past, source in zip(self.names, self.past, self.source, strict=True):
            inputs[f"past_{name}"], inputs[f"source_{name}"] = past[:used], source
        states, written = self.folder.run("decoder", inputs)
        self.past[:, used : used + beams] = written.transpose(0, 3, 1, 2, 4)
        own = np.where(np.eye(beams), np.float32(0), _NEVER)
        self.past_mask = np.concatenate([self.past_mask, np.tile(own, (len(fed), 1, 1, 1))], axis=-1)
        self.past_positions += [self.position] * beams
        self.position += 1
        return states[self.rows]

    def _move(self, capacity: int, graphs: Any) -> None:
        """Room that is never written to takes no memory."""
        kept = self.past[:, : len(self.past_positions), graphs]
        self.past = np.empty((len(kept), capacity, *kept.shape[2:]), np.float32)
        self.past[:, : kept.shape[1]] = kept

    def keep(self, graphs: np.ndarray, parents: np.ndarray) -> None:
        if len(graphs) < len(self.rows):
            self.rows, self.mask = self.rows[graphs], self.mask[graphs]
            self.tokens = None if self.tokens is None else self.tokens[graphs]
        inherited = self.past_mask[self.rows[:, None], 0, parents]
        if len(self.rows) <= (1 - _IDLE_SHARE) * len(self.source_mask):
            self.source = self.source.take(self.rows, axis=1)
            self._move(self.past.shape[1], self.rows)
            self.source_mask, self.rows = self.source_mask[self.rows], np.arange(len(self.rows))
        self.past_mask = np.zeros((len(self.source_mask), 1, *inherited.shape[1:]), np.float32)
        self.past_mask[self.rows, 0] = inherited
