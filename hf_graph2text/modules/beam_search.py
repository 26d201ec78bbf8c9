"""Greedy and beam search that give the texts of Transformers' own, with less work, on any `Decoder`.

The first step runs one beam, and a graph leaves the batch as soon as its search has ended.
"""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple, Protocol

import numpy as np

from ..errors import Graph2TextError

INPUTS = {"input_ids", "attention_mask", "relation_ids", "path_steps", "factor_ids"}
_HANDLED = {
    "num_beams",
    "num_return_sequences",
    "max_length",
    "max_new_tokens",
    "length_penalty",
    "early_stopping",
    "decoder_start_token_id",
    "bos_token_id",
    "pad_token_id",
    "eos_token_id",
    "transformers_version",
    "_from_model_config",
}
_NEUTRAL = {
    "do_sample": False,
    "use_cache": True,
    "output_attentions": False,
    "output_hidden_states": False,
    "output_scores": False,
    "return_dict_in_generate": False,
}
_NEVER = np.float32(-1e9)

#: From the texts so far, their next tokens' log-probabilities and the graphs still in the batch, to other scores.
Guide = Callable[[np.ndarray, np.ndarray, list[int]], np.ndarray]


class Decoder(Protocol):
    def best(self, tokens: np.ndarray, count: int, steer: Callable | None) -> tuple[np.ndarray, np.ndarray]:
        """Read [graphs, beams] tokens, and give the log-probabilities and ids of each one's likeliest followers."""

    def keep(self, graphs: np.ndarray, parents: np.ndarray) -> None:
        """Go on with these graphs. `parents` ([graphs, beams]) are the beams that the new ones continue."""


class Search(NamedTuple):
    beams: int
    results: int
    max_new_tokens: int
    length_penalty: float
    early_stopping: bool
    start: int
    pad: int
    end: int


def settings_of(own: Mapping[str, Any], options: Mapping[str, Any]) -> dict[str, Any]:
    """The arguments of `generate`, over their `generation_config`, over the model's `own`."""
    given, settings = options.get("generation_config"), dict[str, Any]()
    for layer in (own, given.to_dict() if given else {}, options):
        settings |= {name: value for name, value in layer.items() if value is not None and name != "generation_config"}
    return settings


def is_plain_search(settings: Mapping[str, Any]) -> bool:
    return all(name in _NEUTRAL and settings[name] == _NEUTRAL[name] for name in settings.keys() - _HANDLED - INPUTS)


def plain_search(settings: Mapping[str, Any]) -> Search | None:
    """The search that these `settings_of` ask for, or None if they ask for more than `search` does."""
    if not is_plain_search(settings):
        return None
    tokens: list[Any] = [settings.get(f"{name}_token_id") for name in ("decoder_start", "pad", "eos")]
    found = Search(
        settings.get("num_beams", 1),
        settings.get("num_return_sequences", 1),
        settings.get("max_new_tokens", settings.get("max_length", 0) - 1),
        settings.get("length_penalty", 1.0),
        settings.get("early_stopping", False),
        *tokens,
    )
    simple = all(isinstance(token, int) for token in tokens) and isinstance(found.early_stopping, bool)
    return found if simple and 1 <= found.results <= found.beams and found.max_new_tokens > 0 else None


def check_position(length: int, limit: int | None) -> None:
    if limit and length > limit:
        raise Graph2TextError(f"the text is past the model's {limit} positions; lower max_length or max_new_tokens")


def search(decoder: Decoder, graphs: int, how: Search, guide: Guide | None = None) -> tuple[np.ndarray, np.ndarray]:
    """The best `how.results` sequences of each graph in consecutive rows, and their length-normalised scores."""
    beams, active = how.beams, np.arange(graphs)
    finished = np.full((graphs, beams, how.max_new_tokens + 1), how.pad)
    finished_scores = np.full((graphs, beams), _NEVER)
    running = np.full((graphs, 1, 1), how.start)  # [active, beams, length]
    running_scores = np.zeros((graphs, 1), np.float32)

    for length in range(1, how.max_new_tokens + 1):
        steer = partial(_steered, guide, running, active) if guide else None
        # Twice the beams, so that enough go on even if each beam's best token is the end.
        log_probs, followers = decoder.best(running[:, :, -1], 2 * beams, steer)
        rows = np.arange(len(active))[:, None]
        scores, choices = _sorted((log_probs + running_scores[..., None]).reshape(len(active), -1), 2 * beams)
        parents, tokens = choices // log_probs.shape[-1], followers.reshape(len(active), -1)[rows, choices]
        candidates = np.concatenate([running[rows, parents], tokens[..., None]], axis=-1)
        ended = (tokens == how.end) | (length == how.max_new_tokens)
        normaliser = length**how.length_penalty

        if len(ending := np.flatnonzero(ended[:, :beams].any(axis=1))):
            owners = active[ending]
            new_scores = np.where(ended[ending, :beams], scores[ending, :beams] / normaliser, _NEVER)
            new = np.full_like(finished[owners], how.pad)
            new[..., : length + 1] = candidates[ending, :beams]
            finished_scores[owners], best = _sorted(np.hstack([finished_scores[owners], new_scores]), beams)
            finished[owners] = np.hstack([finished[owners], new])[rows[: len(ending)], best]

        running_scores, kept = _sorted(scores + ended * _NEVER, beams)
        worst = finished_scores[active, -1]
        going_on = worst <= _NEVER if how.early_stopping or beams == 1 else running_scores[:, 0] / normaliser > worst
        remaining = np.flatnonzero(going_on)
        if not len(remaining):
            break
        decoder.keep(remaining, parents[rows, kept][remaining])
        active, running_scores = active[remaining], running_scores[remaining]
        running = candidates[rows, kept][remaining]

    sequences = finished[:, : how.results].reshape(graphs * how.results, -1)
    used = np.flatnonzero((sequences[:, 1:] != how.pad).any(axis=0))
    return sequences[:, : used[-1] + 2 if len(used) else None], finished_scores[:, : how.results].reshape(-1)


def best_of(scores: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    """The highest along the last axis, in any order, and their places."""
    places = np.argpartition(scores, -min(count, scores.shape[-1]), axis=-1)[..., -count:]
    return np.take_along_axis(scores, places, axis=-1), places


def _sorted(scores: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    places = np.argsort(-scores, axis=1, kind="stable")[:, :count]
    return np.take_along_axis(scores, places, axis=1), places


def _steered(guide: Guide, running: np.ndarray, active: np.ndarray, log_probs: np.ndarray) -> np.ndarray:
    texts, scores = (given.reshape(-1, given.shape[-1]) for given in (running, log_probs))
    return guide(texts, scores, active.tolist()).reshape(log_probs.shape)
