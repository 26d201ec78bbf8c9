"""The settings of a model."""

from typing import Any

from transformers import AutoConfig, PreTrainedConfig
from transformers.configuration_utils import SubConfigSpec

from .auxiliary import AUXILIARY_LOSSES
from .errors import Graph2TextError
from .hub.saving import FORMAT_VERSION, MODEL_TYPE, STUB_MODULE, KeepsItsCode, check_format
from .path_encoders import PATH_ENCODERS

_IMPORT_IT = "if it is your own, import its module first"

PAPER_BACKBONE = {
    "d_model": 512,
    "encoder_layers": 6,
    "decoder_layers": 6,
    "encoder_attention_heads": 8,
    "decoder_attention_heads": 8,
    "encoder_ffn_dim": 2048,
    "decoder_ffn_dim": 2048,
    "activation_function": "relu",
    "scale_embedding": True,
    "forced_eos_token_id": None,
}


class Graph2TextConfig(KeepsItsCode, PreTrainedConfig):
    """
    Args:
        backbone_config: A stock encoder-decoder's config. The default is a Pegasus of Song et al.'s size.
        relation_attention: `"vectors"` (equations 1 to 3), `"bias"` (one number a head) or `"none"`.
        separate_output_layer: Whether the backbone's output layer is not its embedding table, as in Flan-T5.
        path_encoder: `"whole"` embeds each path; `"self-attention"` and `"convolution"` compose its steps.
            Or the name of your own `PathEncoder`.
        num_paths: The size of the relation vocabulary: paths, or their steps.
        triple_loss_weight: Alpha of equation 16. Zero switches the biaffine head off.
        graph_loss_weight: Beta of equation 16. Zero switches the graph decoder off.
        dropped_heads: Heads (`"triple"`, `"graph"`) that the checkpoint lacks, and that training attaches afresh.
        predict_arc_labels: Whether Loss 1 predicts the labels of arcs too.
        num_arc_labels: How many labels Loss 1 tells apart.
        biaffine_hidden_size, arc_size, label_size: The hidden and output widths of the two-layer MLPs.
        graph_decoder_layers: The depth of the decoder of Loss 2.
        graph_decoder_size: Its width, if it is to differ from the backbone's.
        placeholder_token_ids: Tokens that the model can write only if its source has them.
        factors: The name of each factor of a node, with the number of its values.
        factor_size: The width of each factor's embedding.
        terms: The licence, language and data that the model's card names, and that fine-tuned models inherit.
        extra_losses: The names of your own `AuxiliaryLoss` classes, with their weights.

    >>> Graph2TextConfig(relation_attention="bias", graph_loss_weight=0).loss_weights()
    {'lm_loss': 1.0, 'triple_loss': 0.05, 'graph_loss': 0}
    """

    model_type = MODEL_TYPE
    sub_configs_defaults = {"backbone_config": SubConfigSpec(AutoConfig, "pegasus", PAPER_BACKBONE)}

    backbone_config: Any = None
    relation_attention: str = "vectors"
    separate_output_layer: bool = False
    path_encoder: str = "whole"
    num_paths: int = 20_001
    triple_loss_weight: float = 0.05
    graph_loss_weight: float = 0.15
    dropped_heads: list[str] | None = None
    predict_arc_labels: bool = True
    num_arc_labels: int = 2
    biaffine_hidden_size: int = 512
    arc_size: int = 512
    label_size: int = 128
    graph_decoder_layers: int = 3
    graph_decoder_size: int | None = None
    placeholder_token_ids: list[int] | None = None
    is_encoder_decoder: bool = True
    format_version: int = FORMAT_VERSION
    factors: dict[str, int] | None = None
    factor_size: int = 16
    terms: dict[str, Any] | None = None
    extra_losses: dict[str, Any] | None = None

    def __post_init__(self, **kwargs: Any) -> None:
        check_format(self.format_version, "model")
        if self.relation_attention not in ("vectors", "bias", "none"):
            raise Graph2TextError(f"relation_attention is 'vectors', 'bias' or 'none', not {self.relation_attention!r}")
        if self.path_encoder not in PATH_ENCODERS:
            known = ", ".join(PATH_ENCODERS)
            raise Graph2TextError(f"path_encoder is one of {known}, not {self.path_encoder!r}; {_IMPORT_IT}")
        self.check_losses()
        if not set(self.dropped_heads or ()) <= {"triple", "graph"}:
            raise Graph2TextError(f"the heads are 'triple' and 'graph', not {self.dropped_heads}")
        super().__post_init__(**kwargs)
        if not self.backbone_config.is_encoder_decoder:
            raise Graph2TextError(f"the backbone must be an encoder-decoder; {self.backbone_config.model_type} is not")
        model = f"{STUB_MODULE}.Graph2TextForConditionalGeneration"
        self.auto_map = {
            "AutoConfig": f"{STUB_MODULE}.Graph2TextConfig",
            "AutoModel": model,
            "AutoModelForSeq2SeqLM": model,
        }

    def check_losses(self) -> None:
        if not isinstance(self.extra_losses, dict | None):
            raise Graph2TextError("extra_losses gives each name its weight, as in {mine: 0.1}")
        if unknown := (self.extra_losses or {}).keys() - AUXILIARY_LOSSES.keys():
            raise Graph2TextError(f"extra_losses names {min(unknown)!r}, which is unknown; {_IMPORT_IT}")
        for name, weight in self.loss_weights().items():
            if not isinstance(weight, int | float) or weight < 0:
                raise Graph2TextError(f"the weight of {name} must be a number and cannot be negative; it is {weight!r}")

    def loss_weights(self) -> dict[str, float]:
        weights = {"lm": 1.0, "triple": self.triple_loss_weight, "graph": self.graph_loss_weight}
        return {f"{name}_loss": weight for name, weight in (weights | (self.extra_losses or {})).items()}

    def has_head(self, name: str) -> bool:
        return getattr(self, f"{name}_loss_weight") > 0 and name not in (self.dropped_heads or ())

    def get_text_config(self, decoder: bool | None = None, encoder: bool | None = None) -> PreTrainedConfig:
        return self.backbone_config.get_text_config(decoder=decoder, encoder=encoder)
