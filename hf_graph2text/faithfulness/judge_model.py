"""The network of the trained judge: a T5 encoder with relation-aware attention, and two linear read-outs."""

from collections.abc import Sequence
from os import PathLike
from typing import Any, Self

import numpy as np
import torch
from torch import Tensor, nn
from transformers import AutoConfig, PreTrainedConfig, PreTrainedModel, T5EncoderModel
from transformers import initialization as init
from transformers.configuration_utils import SubConfigSpec

from ..hub.saving import FORMAT_VERSION, JUDGE_TYPE, check_format
from ..modules.attention import IMPLEMENTATION, RelationVectors, additive_mask, attention_layers
from ..modules.backbones import fuse_activations
from ..modules.batches import batches_by_length
from ..path_encoders import PATH_ENCODERS
from .judge_inputs import RELATIONS, JudgeInput, Role

_BATCH_TOKENS, _BATCH_TOKENS_ON_A_GPU = 800, 32_000


class JudgeConfig(PreTrainedConfig):
    """`fact_threshold` and `word_threshold` are the logits above which a fact is doubtful and a word unsupported."""

    model_type = JUDGE_TYPE
    sub_configs_defaults = {"backbone_config": SubConfigSpec(AutoConfig, "t5", {})}

    backbone_config: Any = None
    fact_threshold: float = 0.0
    word_threshold: float = 0.0
    format_version: int = FORMAT_VERSION

    def __post_init__(self, **kwargs: Any) -> None:
        check_format(self.format_version, "judge")
        super().__post_init__(**kwargs)


class JudgeModel(PreTrainedModel):
    config_class = JudgeConfig
    base_model_prefix = "judge"
    # T5's embeddings are about this large, and those of the roles are added to them.
    role_scale, logit_scale = 8.0, 4.0
    _supports_sdpa = True
    _keys_to_ignore_on_load_unexpected = [r"\.lora_(up|down)$"]

    def __init__(self, config: JudgeConfig) -> None:
        super().__init__(config)
        settings = config.backbone_config
        self.backbone = T5EncoderModel._from_config(settings, attn_implementation=IMPLEMENTATION)
        fuse_activations(self.backbone)
        self.roles = nn.Embedding(len(Role), settings.d_model)
        paths = PATH_ENCODERS["whole"](RELATIONS, settings.d_kv)
        self.relations = RelationVectors(paths, settings.d_kv, settings.num_layers)
        self.verdicts = nn.Linear(settings.d_model, 2)
        self.post_init()

    @classmethod
    def from_backbone(cls, name: str | PathLike, layers: int) -> Self:
        """From the encoder's first layers."""
        backbone = T5EncoderModel.from_pretrained(name, dropout_rate=0.0, num_layers=layers)
        backbone.config.task_specific_params, backbone.config.name_or_path = None, ""
        model = cls(JudgeConfig(backbone_config=backbone.config))
        model.backbone.load_state_dict(backbone.state_dict())
        return model

    @torch.no_grad()
    def _init_weights(self, module: nn.Module) -> None:
        if isinstance(module, nn.Embedding):
            init.normal_(module.weight, std=0.3 if module is self.roles else 1.0)
        elif isinstance(module, nn.Linear):
            init.normal_(module.weight, std=0.02 if module is self.verdicts else 0.01)
            if module.bias is not None:
                init.zeros_(module.bias)

    def get_output_embeddings(self) -> nn.Module:
        return self.verdicts

    def forward(
        self, input_ids: Tensor, role_ids: Tensor, attention_mask: Tensor, relation_ids: Tensor, fact_tokens: Tensor
    ) -> tuple[Tensor, Tensor]:
        """The logits that each fact is not stated ([texts, facts]), and that each token is unsupported."""
        encoder = self.backbone.encoder
        states = encoder(
            inputs_embeds=encoder.embed_tokens(input_ids) + self.role_scale * self.roles(role_ids),
            attention_mask=additive_mask(attention_mask[:, None, None], self.dtype),
            relations=dict(zip(attention_layers(encoder), self.relations(relation_ids), strict=True)),
        ).last_hidden_state
        of_facts, of_words = (self.logit_scale * self.verdicts(states).float()).unbind(-1)
        return (fact_tokens * of_facts[:, None]).sum(-1) / fact_tokens.sum(-1).clamp(min=1), of_words

    def logits(self, rows: Sequence[JudgeInput]) -> tuple[Tensor, Tensor]:
        return self(**{name: tensor.to(self.device) for name, tensor in _collated(rows).items()})

    @torch.inference_mode()
    def read(self, rows: Sequence[JudgeInput]) -> list[tuple[list[float], list[float]]]:
        """Each row's two sorts of logits, which may be followed by padding."""
        found: dict[int, tuple[list[float], list[float]]] = {}
        budget = _BATCH_TOKENS if self.device.type == "cpu" else _BATCH_TOKENS_ON_A_GPU
        for members in batches_by_length([len(row.ids) for row in rows], budget):
            of_facts, of_words = self.logits([rows[number] for number in members])
            found |= zip(members, zip(of_facts.tolist(), of_words.tolist(), strict=True), strict=True)
        return [found[number] for number in range(len(rows))]


def _collated(rows: Sequence[JudgeInput]) -> dict[str, Tensor]:
    length, facts = max(len(row.ids) for row in rows), max(len(row.fact_tokens) for row in rows)
    ids, roles, mask = np.zeros((3, len(rows), length), dtype=np.int64)
    relations = np.zeros((len(rows), length, length), dtype=np.int64)
    fact_tokens = np.zeros((len(rows), facts, length), dtype=np.float32)
    for i, row in enumerate(rows):
        size = len(row.ids)
        ids[i, :size], roles[i, :size], mask[i, :size] = row.ids, row.roles, 1
        relations[i, :size, :size], fact_tokens[i, : len(row.fact_tokens), :size] = row.relations, row.fact_tokens
    names = ("input_ids", "role_ids", "attention_mask", "relation_ids", "fact_tokens")
    return dict(zip(names, map(torch.from_numpy, (ids, roles, mask, relations, fact_tokens)), strict=True))
