"""The network of the trained judge: a T5 encoder with relation-aware attention, and two linear read-outs."""

from os import PathLike
from typing import Any, Self

import torch
from torch import Tensor, nn
from transformers import AutoConfig, PreTrainedConfig, PreTrainedModel, T5EncoderModel
from transformers import initialization as init
from transformers.configuration_utils import SubConfigSpec

from ..hub.saving import FORMAT_VERSION, JUDGE_TYPE, check_format
from ..modules.attention import IMPLEMENTATION, RelationVectors, additive_mask, attention_layers
from ..modules.backbones import fuse_activations
from ..path_encoders import PATH_ENCODERS
from .judge_inputs import RELATIONS, Role

# T5's embeddings are about this large, and those of the roles are added to them.
_ROLE_SCALE = 8.0
_LOGIT_SCALE = 4.0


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
            inputs_embeds=encoder.embed_tokens(input_ids) + _ROLE_SCALE * self.roles(role_ids),
            attention_mask=additive_mask(attention_mask[:, None, None], self.dtype),
            relations=dict(zip(attention_layers(encoder), self.relations(relation_ids), strict=True)),
        ).last_hidden_state
        of_facts, of_words = (_LOGIT_SCALE * self.verdicts(states).float()).unbind(-1)
        return (fact_tokens * of_facts[:, None]).sum(-1) / fact_tokens.sum(-1).clamp(min=1), of_words
