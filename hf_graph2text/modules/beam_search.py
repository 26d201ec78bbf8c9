"""Greedy and beam search that give the texts of Transformers' own, with less work.

The beams of a graph share its cross-attention keys and values, the first step runs one beam, and a graph leaves the
batch as soon as its search has ended.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor
from transformers import DynamicCache, EncoderDecoderCache

from .attention import additive_mask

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
_NEVER = -1e9


class Search(NamedTuple):
    beams: int
    results: int
    max_new_tokens: int
    length_penalty: float
    early_stopping: bool
    start: int
    pad: int
    end: int


def settings_of(model: Any, options: Mapping[str, Any]) -> dict[str, Any]:
    """The arguments of `generate`, over their `generation_config`, over the model's own."""
    given, settings = options.get("generation_config"), dict[str, Any]()
    for layer in (model.generation_config.to_dict(), given.to_dict() if given else {}, options):
        settings |= {name: value for name, value in layer.items() if value is not None and name != "generation_config"}
    return settings


def plain_search(model: Any, settings: Mapping[str, Any]) -> Search | None:
    """The search that these `settings_of` ask for, or None if they ask for more than `search` does."""
    others = settings.keys() - _HANDLED - INPUTS
    if any(name not in _NEUTRAL or settings[name] != _NEUTRAL[name] for name in others):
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
    valid = 1 <= found.results <= found.beams and found.max_new_tokens > 0
    return found if simple and valid and "input_ids" in settings and not model.training else None


@torch.no_grad()
def search(
    model: Any,
    how: Search,
    input_ids: Any,
    attention_mask: Tensor | None = None,
    relation_ids: Tensor | None = None,
    path_steps: Tensor | None = None,
    guide: Callable[[Tensor, Tensor, list[int]], Tensor] | None = None,
    shortlist: Sequence[int] | None = None,
    factor_ids: Tensor | None = None,
) -> tuple[Tensor, Tensor]:
    """The best `how.results` sequences of each graph in consecutive rows, and their length-normalised scores.

    `guide` is a logits processor that is also told which graphs are still in the batch. With a `shortlist`,
    a text has only those tokens and its source's, which spares most of a large output layer.
    """
    structure = (relation_ids, path_steps, factor_ids)
    decoder = _Decoder(model, shortlist and [how.pad, *shortlist], input_ids, attention_mask, *structure)
    graphs, beams, device = len(input_ids), how.beams, input_ids.device
    finished = input_ids.new_full((graphs, beams, how.max_new_tokens + 1), how.pad)
    finished_scores = torch.full((graphs, beams), _NEVER, device=device)
    active = torch.arange(graphs, device=device)
    running = input_ids.new_full((graphs, 1, 1), how.start)  # [active, beams, length]
    running_scores = torch.zeros(graphs, 1, device=device)

    for length in range(1, how.max_new_tokens + 1):
        model.check_position(length)
        log_probs = decoder.step(running[:, :, -1])  # [active, beams, vocabulary]
        if guide:
            log_probs = guide(running.flatten(0, 1), log_probs.flatten(0, 1), active.tolist()).view_as(log_probs)
        # Twice the beams, so that enough go on even if each beam's best token is the end.
        scores, choices = _best(log_probs, running_scores, 2 * beams)
        parents, tokens = choices // log_probs.shape[-1], choices % log_probs.shape[-1]
        tokens = tokens if decoder.tokens is None else decoder.tokens[tokens]
        rows = torch.arange(len(active), device=device)[:, None]
        candidates = torch.cat([running[rows, parents], tokens[..., None]], dim=-1)
        ended = (tokens == how.end) | (length == how.max_new_tokens)
        normaliser = length**how.length_penalty

        if len(ending := ended[:, :beams].any(dim=1).nonzero()[:, 0]):
            owners = active[ending]
            new_scores = (scores[ending, :beams] / normaliser).masked_fill(~ended[ending, :beams], _NEVER)
            new = torch.nn.functional.pad(candidates[ending, :beams], (0, how.max_new_tokens - length), value=how.pad)
            finished_scores[owners], best = torch.cat([finished_scores[owners], new_scores], dim=1).topk(beams)
            finished[owners] = torch.cat([finished[owners], new], dim=1)[rows[: len(ending)], best]

        running_scores, kept = (scores + ended * _NEVER).topk(beams)
        worst = finished_scores[active, -1]
        if how.early_stopping or beams == 1:
            going_on = worst <= _NEVER
        else:
            going_on = running_scores[:, 0] / normaliser > worst
        remaining = going_on.nonzero()[:, 0]
        if not len(remaining):
            break
        decoder.keep(remaining, (rows * running.shape[1] + parents[rows, kept])[remaining].flatten())
        active, running, running_scores = (
            active[remaining],
            candidates[rows, kept][remaining],
            running_scores[remaining],
        )

    sequences = finished[:, : how.results].flatten(0, 1)
    longest = int((sequences[:, 1:] != how.pad).any(dim=0).nonzero().max()) + 2 if sequences.ne(how.pad).any() else None
    return sequences[:, :longest], finished_scores[:, : how.results].flatten()


def _best(log_probs: Tensor, running_scores: Tensor, count: int) -> tuple[Tensor, Tensor]:
    """The best continuations of each graph's beams: their total scores, and their places in beams × vocabulary."""
    return log_probs.add_(running_scores[..., None]).flatten(1).topk(count)


class _Decoder:
    """The backbone's decoder, one token at a time, over graphs that come and go."""

    def __init__(
        self,
        model: Any,
        shortlist: Sequence[int] | None,
        input_ids: Tensor,
        attention_mask: Tensor | None,
        *structure: Tensor | None,
    ):
        encoded = model.get_encoder()(input_ids, attention_mask, *structure)
        allowed = torch.ones_like(input_ids) if attention_mask is None else attention_mask
        self.decoder = model.get_decoder()
        self.memory, self.absent = encoded.last_hidden_state, encoded.absent_placeholders
        self.mask = additive_mask(allowed[:, None, None], model.dtype)
        self.cache = EncoderDecoderCache(DynamicCache(), DynamicCache())
        self.tokens: Tensor | None = None
        self.output = model.next_token_logits
        if shortlist:
            listed = input_ids.new_tensor(shortlist)
            self.tokens, columns = torch.cat([input_ids.flatten(), listed]).unique(return_inverse=True)
            own = torch.isin(self.tokens, listed).repeat(len(input_ids), 1)
            own.scatter_(1, columns[: input_ids.numel()].view_as(input_ids), True)
            # No graph may use its neighbours' tokens, or its text would depend on its batch.
            self.absent, rows = additive_mask(own[:, None], model.dtype), model.output_rows(self.tokens)
            self.output = lambda states, absent: rows(states).add_(absent)

    def step(self, tokens: Tensor) -> Tensor:
        states = self.decoder(
            input_ids=tokens.reshape(-1, 1),
            encoder_hidden_states=self.memory,
            encoder_attention_mask=self.mask,
            cache=self.cache,
            use_cache=True,
        ).last_hidden_state
        return self.output(states.view(*tokens.shape, -1), self.absent).float().log_softmax(-1)

    def keep(self, graphs: Tensor, beams: Tensor) -> None:
        self.cache.self_attention_cache.reorder_cache(beams)
        if len(graphs) < len(self.mask):
            self.cache.cross_attention_cache.reorder_cache(graphs)
            # Only its presence matters once the keys and values are cached.
            self.memory = self.memory[: len(graphs)]
            self.mask, self.absent = self.mask[graphs], self.absent[graphs]
