"""A PyTorch model, as a search drives it."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor
from transformers import LogitsProcessor, LogitsProcessorList

from ..encoding.padding import padded_sources
from ..modules.stepping import TorchDecoder
from .constraints import CoverageGuide

_BATCH_SIZE, _BATCH_SIZE_ON_A_GPU = 64, 512


class TorchModel:
    workers = 1

    def __init__(self, model: Any, tokenizer: Any) -> None:
        self.model, self.device, self.terms = model, model.device, model.config.terms
        self.generation_settings = model.generation_config.to_dict()
        self.batch_size = _BATCH_SIZE_ON_A_GPU if model.device.type == "cuda" else _BATCH_SIZE
        self._pad, self._end = tokenizer.pad_token_id, tokenizer.eos_token_id

    def decoder(self, rows: Sequence[Mapping[str, Any]], shortlist: Sequence[int] | None) -> TorchDecoder:
        return TorchDecoder(self.model, shortlist=shortlist, **self._inputs(rows))

    @torch.inference_mode()
    def generate(
        self, rows: Sequence[Mapping[str, Any]], options: Mapping[str, Any], guide: CoverageGuide | None, scores: bool
    ) -> tuple[Any, Sequence[float | None]]:
        """By Transformers' own search, for the options that ours lacks."""
        options = {**options, **self._inputs(rows)}
        if guide:
            options["logits_processor"] = LogitsProcessorList(
                [*(options.get("logits_processor") or ()), _Guided(guide)]
            )
        if not scores:
            sequences = self.model.generate(**options)
            return sequences, [None] * len(sequences)
        output = self.model.generate(**options, return_dict_in_generate=True, output_scores=True)
        if "sequences_scores" in output:
            return output.sequences, output.sequences_scores.tolist()
        steps = self.model.compute_transition_scores(output.sequences, output.scores, normalize_logits=True)
        ends = output.sequences[:, 1:] == self._end
        real = ends.cumsum(1) - ends.long() == 0
        return output.sequences, (steps.masked_fill(~real, 0).sum(1) / real.sum(1)).tolist()

    def _inputs(self, rows: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
        return {name: torch.from_numpy(ids).to(self.device) for name, ids in padded_sources(rows, self._pad).items()}


class _Guided(LogitsProcessor):
    def __init__(self, guide: CoverageGuide) -> None:
        self.guide = guide

    def __call__(self, input_ids: Tensor, scores: Tensor) -> Tensor:
        steered: np.ndarray = self.guide(input_ids.cpu().numpy(), scores.float().cpu().numpy())
        return torch.from_numpy(steered).to(scores)
