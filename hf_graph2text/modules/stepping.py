"""A PyTorch model's decoder, one token at a time. The beams of a graph share its cross-attention keys and values."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor
from transformers import DynamicCache, EncoderDecoderCache

from .attention import additive_mask
from .beam_search import best_of


class TorchDecoder:
    """With a `shortlist`, a text has only those tokens and its source's, which spares most of a large output layer."""

    @torch.no_grad()
    def __init__(
        self,
        model: Any,
        input_ids: Any,
        attention_mask: Tensor | None = None,
        shortlist: Sequence[int] | None = None,
        **structure: Tensor | None,
    ):
        encoded = model.get_encoder()(input_ids, attention_mask, **structure)
        allowed = torch.ones_like(input_ids) if attention_mask is None else attention_mask
        self.model, self.decoder, self.length, self.beams = model, model.get_decoder(), 0, 1
        self.memory, self.absent = encoded.last_hidden_state, encoded.absent_placeholders
        self.mask = additive_mask(allowed[:, None, None], model.dtype)
        self.cache = EncoderDecoderCache(DynamicCache(), DynamicCache())
        self.tokens: Tensor | None = None
        self.output = model.next_token_logits
        if shortlist:
            listed = input_ids.new_tensor([model.generation_config.pad_token_id, *shortlist])
            self.tokens, columns = torch.cat([input_ids.flatten(), listed]).unique(return_inverse=True)
            own = torch.isin(self.tokens, listed).repeat(len(input_ids), 1)
            own.scatter_(1, columns[: input_ids.numel()].view_as(input_ids), True)
            # No graph may use its neighbours' tokens, or its text would depend on its batch.
            self.absent, rows = additive_mask(own[:, None], model.dtype), model.output_rows(self.tokens)
            self.output = lambda states, absent: rows(states).add_(absent)

    @torch.no_grad()
    def best(self, tokens: np.ndarray, count: int, steer: Callable | None) -> tuple[np.ndarray, np.ndarray]:
        self.length, self.beams = self.length + 1, tokens.shape[1]
        self.model.check_position(self.length)
        states = self.decoder(
            input_ids=self._tensor(tokens.reshape(-1, 1)),
            encoder_hidden_states=self.memory,
            encoder_attention_mask=self.mask,
            cache=self.cache,
            use_cache=True,
        ).last_hidden_state
        log_probs = self.output(states.view(*tokens.shape, -1), self.absent).float().log_softmax(-1)
        if steer:
            return best_of(steer(log_probs.cpu().numpy()), count)
        scores, columns = log_probs.topk(min(count, log_probs.shape[-1]))
        return scores.cpu().numpy(), (columns if self.tokens is None else self.tokens[columns]).cpu().numpy()

    def keep(self, graphs: np.ndarray, parents: np.ndarray) -> None:
        is_smaller = len(graphs) < len(self.mask)
        if is_smaller or parents.shape[1] > 1:
            self.cache.self_attention_cache.reorder_cache(
                self._tensor((graphs[:, None] * self.beams + parents).ravel())
            )
        if is_smaller:
            self.cache.cross_attention_cache.reorder_cache(kept := self._tensor(graphs))
            # Only its presence matters once the keys and values are cached.
            self.memory = self.memory[: len(graphs)]
            self.mask, self.absent = self.mask[kept], self.absent[kept]

    def _tensor(self, numbers: np.ndarray) -> Tensor:
        return torch.tensor(numbers, device=self.mask.device)
