"""The two auxiliary heads, which rebuild the graph from the decoder's states (Song et al., section 4)."""

import math

import torch
from torch import Tensor, nn
from transformers import PegasusConfig, PreTrainedConfig
from transformers import initialization as init
from transformers.models.pegasus.modeling_pegasus import PegasusDecoder

from .attention import IMPLEMENTATION

# A linearisation has brackets and labels that its source has not, so it can be the longer of the two.
_GRAPH_LENGTH_FACTOR = 3


class BiaffineHead(nn.Module):
    """Loss 1, equations 6 to 13. With h and m the MLP outputs of a head word and a modifier word:

    arc(m, h)      = h·U·m + h·v
    label(m, h)[l] = h·U_l·m + [h; m]·V_l + b_l
    """

    def __init__(self, config: PreTrainedConfig) -> None:
        super().__init__()

        def mlp(size: int) -> nn.Module:
            hidden = config.biaffine_hidden_size
            return nn.Sequential(
                nn.Linear(config.backbone_config.hidden_size, hidden), nn.ReLU(), nn.Linear(hidden, size), nn.ReLU()
            )

        self.arc_head, self.arc_modifier = mlp(config.arc_size), mlp(config.arc_size)
        self.arc_bilinear = nn.Linear(config.arc_size, config.arc_size)  # U, with v as its bias
        self.predicts_labels = config.predict_arc_labels
        if self.predicts_labels:
            self.label_head, self.label_modifier = mlp(config.label_size), mlp(config.label_size)
            self.label_bilinear = nn.Linear(config.label_size**2, config.num_arc_labels, bias=False)
            self.label_linear = nn.Linear(2 * config.label_size, config.num_arc_labels)

    def arc_scores(self, states: Tensor, mask: Tensor) -> Tensor:
        """[texts, modifiers, heads]. No padded position can be a head."""
        scores = self.arc_bilinear(self.arc_modifier(states)) @ self.arc_head(states).transpose(1, 2)
        return scores.masked_fill(~mask[:, None], torch.finfo(scores.dtype).min)

    def label_scores(self, states: Tensor, heads: Tensor, modifiers: Tensor) -> Tensor:
        """[arcs, labels], for the given arcs between rows of `states` alone.

        At the paper's size h·U_l is most of the work, so it is done once for all the arcs of a head word.
        """
        words, word, arc_counts = heads.unique(return_inverse=True, return_counts=True)
        head, modifier = self.label_head(states[words]), self.label_modifier(states[modifiers])
        size, labels = head.shape[1], self.label_linear.out_features
        # U is stored as [labels, modifier size * head size].
        halves = nn.functional.linear(head, self.label_bilinear.weight.view(-1, size)).view(-1, labels, size)
        slot = word.argsort(stable=True).argsort() - (arc_counts.cumsum(0) - arc_counts)[word]
        by_word = modifier.new_zeros(len(words), max(arc_counts.tolist(), default=0), size)
        bilinear = (halves @ by_word.index_put((word, slot), modifier).transpose(1, 2))[word, :, slot]
        return bilinear + self.label_linear(torch.cat([head[word], modifier], dim=-1))

    def log_probs(self, states: Tensor, mask: Tensor, arcs: Tensor) -> Tensor:
        """Of each arc with its label, in order and without the padding."""
        return -self._losses(states, mask, arcs)[0]

    def forward(self, states: Tensor, mask: Tensor, arcs: Tensor) -> tuple[Tensor, Tensor, Tensor | None]:
        """The loss summed over `arcs` ([texts, arcs, 3]: head, modifier, label), the arc and the label scores."""
        losses, arc_logits, label_logits = self._losses(states, mask, arcs)
        return losses.sum(), arc_logits, label_logits

    def _losses(self, states: Tensor, mask: Tensor, arcs: Tensor) -> tuple[Tensor, Tensor, Tensor | None]:
        text, slot = (arcs[..., 0] >= 0).nonzero(as_tuple=True)
        head, modifier, label = arcs[text, slot].unbind(-1)
        arc_logits = self.arc_scores(states, mask)
        loss = nn.functional.cross_entropy(arc_logits[text, modifier].float(), head, reduction="none")
        if not self.predicts_labels:
            return loss, arc_logits, None
        first_row = text * states.shape[1]
        label_logits = self.label_scores(states.flatten(0, 1), first_row + head, first_row + modifier)
        loss = loss + nn.functional.cross_entropy(label_logits.float(), label, reduction="none")
        return loss, arc_logits, label_logits


class GraphDecoder(nn.Module):
    """Loss 2, equations 14 and 15: a decoder that attends to the sentence decoder's states alone.

    It has no embeddings or output layer of its own; the model lends it the backbone's.
    """

    def __init__(self, config: PreTrainedConfig) -> None:
        super().__init__()
        backbone = config.backbone_config
        size = config.graph_decoder_size or backbone.hidden_size
        own_width = config.graph_decoder_size is not None
        settings = PegasusConfig(
            vocab_size=1,
            eos_token_id=None,
            forced_eos_token_id=None,
            d_model=size,
            decoder_layers=config.graph_decoder_layers,
            decoder_attention_heads=math.gcd(size, 4 if own_width else backbone.num_attention_heads),
            decoder_ffn_dim=4 * size if own_width else getattr(backbone, "decoder_ffn_dim", 4 * size),
            max_position_embeddings=_GRAPH_LENGTH_FACTOR * getattr(backbone, "max_position_embeddings", 512),
            activation_function="relu",
            dropout=getattr(backbone, "dropout", 0.1),
            scale_embedding=getattr(backbone, "scale_embedding", False),
            init_std=getattr(backbone, "init_std", 0.02),
            attn_implementation=IMPLEMENTATION,
        )
        self.decoder = PegasusDecoder(settings)
        self.decoder.embed_tokens = None
        self.narrow: nn.ModuleList | None = None
        self.widen: nn.Module = nn.Identity()
        if own_width:
            self.narrow = nn.ModuleList(nn.Linear(backbone.hidden_size, size) for _ in ("embeddings", "states"))
            self.widen = nn.Linear(size, backbone.hidden_size, bias=False)
            init.zeros_(self.widen.weight)

    def forward(self, embeddings: Tensor, states: Tensor, mask: Tensor) -> Tensor:
        if self.narrow is not None:
            # Pretrained embeddings come in any scale: T5's are hundreds of times BART's.
            embeddings, states = (
                narrow(nn.functional.layer_norm(wide, wide.shape[-1:]))
                for narrow, wide in zip(self.narrow, (embeddings, states), strict=True)
            )
        decoded = self.decoder(
            inputs_embeds=embeddings, encoder_hidden_states=states, encoder_attention_mask=mask, use_cache=False
        )
        return self.widen(decoded.last_hidden_state)
