"""Song et al.'s model: a stock encoder-decoder with relation-aware attention and two graph-reconstruction losses."""

from collections.abc import Callable
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any, Self

import torch
from torch import Tensor, nn
from transformers import AutoModelForSeq2SeqLM, Cache, GenerationMixin, PreTrainedModel
from transformers import initialization as init
from transformers.modeling_outputs import BaseModelOutput, Seq2SeqLMOutput
from transformers.utils import can_return_tuple

from .auxiliary import AUXILIARY_LOSSES, LossInputs
from .configuration_graph2text import Graph2TextConfig
from .errors import Graph2TextError
from .hub.publishing import publish_model
from .hub.saving import KeepsItsCode, write_stub
from .modules import beam_search
from .modules.attention import IMPLEMENTATION, RelationBias, RelationVectors, additive_mask, attention_layers
from .modules.backbones import fit_to_tokenizer, fuse_activations, load_backbone, untie_output_layer
from .modules.factors import FactoredEmbedding
from .modules.heads import BiaffineHead, GraphDecoder
from .modules.losses import TokenSample, summed_cross_entropy
from .modules.stepping import TorchDecoder
from .path_encoders import PATH_ENCODERS


@dataclass
class Graph2TextOutput(Seq2SeqLMOutput):
    """`loss` is equation 16: `lm_loss + alpha * triple_loss + beta * graph_loss`, each a mean over its own items.

    Args:
        arc_logits: [texts, modifier, head]
        label_logits: [arcs, labels], for the batch's arcs in order, without their padding.
        graph_logits: [texts, tokens of the linearisation, vocabulary]
        extra_losses: Each of the config's `extra_losses` as `NAME_loss`, which `loss` includes with its weight.

    >>> from hf_graph2text import load
    >>> model, processor = load("kg-en-compact")
    >>> output = model(**processor([("Elder Pier", "location", "Oslo")], "Elder Pier is in Oslo.", return_tensors="pt"))
    >>> bool(output.loss > output.lm_loss > 0)
    True
    """

    lm_loss: Tensor | None = None
    triple_loss: Tensor | None = None
    graph_loss: Tensor | None = None
    arc_logits: Tensor | None = None
    label_logits: Tensor | None = None
    graph_logits: Tensor | None = None
    extra_losses: dict[str, Tensor] | None = None


@dataclass
class GraphEncoderOutput(BaseModelOutput):
    """`absent_placeholders` ([graphs, placeholders]) marks those that the decoder may not write."""

    absent_placeholders: Tensor | None = None


class GraphEncoder(nn.Module):
    """The backbone's encoder together with the relations, in the form that `generate()` asks for."""

    def __init__(
        self, encoder: PreTrainedModel, relations: nn.Module | None, factors: nn.Module | None, placeholders: list[int]
    ) -> None:
        super().__init__()
        self.encoder, self.relations, self.factors, self.placeholders = encoder, relations, factors, placeholders

    def forward(
        self,
        input_ids: Tensor,
        attention_mask: Tensor | None = None,
        relation_ids: Tensor | None = None,
        path_steps: Tensor | None = None,
        factor_ids: Tensor | None = None,
        **kwargs: Any,
    ) -> GraphEncoderOutput:
        mask = torch.ones_like(input_ids) if attention_mask is None else attention_mask
        mask = additive_mask(mask[:, None, None], self.encoder.dtype)
        if self.relations is not None and relation_ids is None:
            raise Graph2TextError("this model needs relation_ids; pass it all that the processor returns")
        if self.encoder.config._attn_implementation != IMPLEMENTATION:
            raise Graph2TextError("the backbone's attention has been replaced by one that cannot read the relations")
        relations = None if self.relations is None else self.relations(relation_ids, path_steps)
        if isinstance(relations, Tensor):
            mask = mask + relations
        elif relations is not None:
            kwargs["relations"] = dict(zip(attention_layers(self.encoder), relations, strict=True))
        if self.factors is None:
            kwargs["input_ids"] = input_ids
        elif factor_ids is None:
            raise Graph2TextError("this model needs factor_ids; pass it all that the processor returns")
        else:
            # Pegasus scales its embeddings only where it looks them up itself.
            tokens = self.encoder.get_input_embeddings()(input_ids) * getattr(self.encoder, "embed_scale", 1.0)
            kwargs["inputs_embeds"] = self.factors(tokens, factor_ids)
        output = self.encoder(attention_mask=mask, **kwargs)
        absent = (input_ids[:, :, None] != input_ids.new_tensor(self.placeholders)).all(dim=1)
        return GraphEncoderOutput(output.last_hidden_state, output.hidden_states, output.attentions, absent)


class Graph2TextForConditionalGeneration(KeepsItsCode, PreTrainedModel, GenerationMixin):
    """A stock encoder-decoder with relation-aware attention, and the heads of the two reconstruction losses.

    >>> from hf_graph2text import load
    >>> model, processor = load("kg-en-compact")
    >>> graph = [("Elder Pier", "architect", "Ida Fenn")]
    >>> "Ida Fenn" in processor.decode(model.generate(**processor(graph, return_tensors="pt"))[0], graph)
    True
    """

    config_class = Graph2TextConfig
    base_model_prefix = "graph2text"
    supports_gradient_checkpointing = True
    accepts_loss_kwargs = False
    _supports_sdpa = True
    _keys_to_ignore_on_load_unexpected = [r"\.lora_(up|down)$"]
    #: Where inside `name_or_path` the processor that belongs to these weights is.
    loaded_at: dict[str, str | None] = {}

    def __init__(self, config: Graph2TextConfig) -> None:
        super().__init__(config)
        settings = config.backbone_config
        self.backbone = AutoModelForSeq2SeqLM.from_config(settings, attn_implementation=IMPLEMENTATION)
        fuse_activations(self.backbone)
        if config.separate_output_layer:
            untie_output_layer(self.backbone)
        heads = settings.num_attention_heads
        head_size = getattr(settings, "d_kv", settings.hidden_size // heads)
        self.relations: RelationVectors | RelationBias | None = None
        if config.relation_attention != "none":
            paths = PATH_ENCODERS[config.path_encoder](config.num_paths, head_size)
            if config.relation_attention == "bias":
                self.relations = RelationBias(paths, head_size, heads)
            else:
                self.relations = RelationVectors(paths, head_size, len(attention_layers(self.backbone.get_encoder())))
        self.factors = None
        if config.factors:
            self.factors = FactoredEmbedding(config.factors, config.factor_size, settings.hidden_size)
        self.triple_head = BiaffineHead(config) if config.has_head("triple") else None
        self.graph_head = GraphDecoder(config) if config.has_head("graph") else None
        extra = (name for name, weight in (config.extra_losses or {}).items() if weight)
        self.extra_heads = nn.ModuleDict({name: AUXILIARY_LOSSES[name](config) for name in extra})
        self.generation_config.update(
            decoder_start_token_id=getattr(settings, "decoder_start_token_id", settings.pad_token_id),
            pad_token_id=settings.pad_token_id,
            eos_token_id=settings.eos_token_id,
        )
        self.post_init()

    @classmethod
    def from_pretrained(cls, *args: Any, **kwargs: Any) -> Any:
        model, report = super().from_pretrained(*args, **{**kwargs, "output_loading_info": True})
        # Transformers would fill these with random numbers.
        if lacking := sorted(key for key in report["missing_keys"] if key.startswith("backbone.")):
            raise Graph2TextError(f"the weights are not those of this config.json: they lack {lacking[0]}")
        model.loaded_at = {key: kwargs.get(key) for key in ("revision", "subfolder")}
        return (model, report) if kwargs.get("output_loading_info") else model

    def set_attn_implementation(self, attn_implementation: Any, *args: Any, **kwargs: Any) -> None:
        """The backbone keeps the attention that knows the relations, which is SDPA or eager as each call needs."""
        wanted = attn_implementation.values() if isinstance(attn_implementation, dict) else [attn_implementation]
        if others := set(wanted) - {"sdpa", "eager", IMPLEMENTATION}:
            raise Graph2TextError(f"the attention {min(others)!r} cannot read a graph's relations; use sdpa or eager")

    def check_position(self, length: int) -> None:
        beam_search.check_position(length, getattr(self.config.backbone_config, "max_position_embeddings", None))

    @classmethod
    def from_backbone(cls, name: str | PathLike, processor: Any = None, **settings: Any) -> Self:
        """Start from a checkpoint of the T5 or BART family, whose logits the model gives until it is trained.

        The processor, fitted with the same checkpoint's tokenizer, gives the sizes of the model's own vocabularies.
        `settings` are those of `Graph2TextConfig`, or of the backbone's config, such as `dropout_rate`.
        """
        own = {key: settings.pop(key) for key in list(settings) if key in Graph2TextConfig.__annotations__}
        backbone = load_backbone(name, **settings)
        if processor is not None:
            own = processor.model_settings | own
            fit_to_tokenizer(backbone, processor.tokenizer)
        separate = backbone.get_output_embeddings().weight is not backbone.get_input_embeddings().weight
        model = cls(Graph2TextConfig(backbone_config=backbone.config, separate_output_layer=separate, **own))
        if not Path(name).exists():
            model.config.terms = {"base_model": str(name)}
        model.backbone.load_state_dict(backbone.state_dict())
        if processor is not None:
            model.generation_config.max_length = processor.max_length
        return model.eval()

    @torch.no_grad()
    def _init_weights(self, module: nn.Module) -> None:
        # Zero projections make the relations a no-op at first; the paths are random so that both get gradients.
        silent = [*(self.relations.projections if self.relations else ()), self.graph_head and self.graph_head.widen]
        silent.append(self.factors and self.factors.projection)
        if isinstance(module, nn.Linear) and module in silent:
            init.zeros_(module.weight)
        elif isinstance(module, nn.Embedding):
            init.normal_(module.weight)
        elif isinstance(module, nn.Linear):
            init.normal_(module.weight, std=0.5 * module.in_features**-0.5)
            if module.bias is not None:
                init.zeros_(module.bias)

    def get_encoder(self, modality: str | None = None) -> GraphEncoder:
        placeholders = self.config.placeholder_token_ids or []
        return GraphEncoder(self.backbone.get_encoder(), self.relations, self.factors, placeholders)

    def get_decoder(self) -> nn.Module:
        return self.backbone.get_decoder()

    def get_input_embeddings(self) -> nn.Module:
        return self.backbone.get_input_embeddings()

    def set_input_embeddings(self, value: nn.Module) -> None:
        self.backbone.set_input_embeddings(value)

    def get_output_embeddings(self) -> Any:
        return self.backbone.get_output_embeddings()

    def resize_token_embeddings(self, *args: Any, **kwargs: Any) -> nn.Module:
        return self.backbone.resize_token_embeddings(*args, **kwargs)

    def drop_heads(self, *names: str) -> None:
        """Remove the `"triple"` head, the `"graph"` head or, by default, both and all extra ones. No text changes."""
        dropped = {*(self.config.dropped_heads or ()), *(names or ("triple", "graph"))}
        if not dropped <= {"triple", "graph"}:
            raise Graph2TextError(f"the heads are 'triple' and 'graph', not {names}")
        self.config.dropped_heads = sorted(dropped)
        for name in dropped:
            setattr(self, f"{name}_head", None)
        if not names:
            self.config.extra_losses = None
            self.extra_heads.clear()

    def attach_heads(self) -> None:
        """Make the heads match the loss weights: a fresh one where one is lacking, and none where its weight is 0."""
        self.config.dropped_heads = None
        if not self.config.has_head("triple"):
            self.triple_head = None
        elif self.triple_head is None:
            self.triple_head = BiaffineHead(self.config).apply(self._init_weights).to(self.device, self.dtype)
        if not self.config.has_head("graph"):
            self.graph_head = None
        elif self.graph_head is None:
            self.graph_head = GraphDecoder(self.config).to(self.device, self.dtype)
        present = dict(self.extra_heads)
        self.extra_heads.clear()
        for name in (name for name, weight in (self.config.extra_losses or {}).items() if weight):
            head = present.get(name) or AUXILIARY_LOSSES[name](self.config).apply(self._init_weights)
            self.extra_heads[name] = head.to(self.device, self.dtype)

    @can_return_tuple
    def forward(
        self,
        input_ids: Tensor | None = None,
        attention_mask: Tensor | None = None,
        relation_ids: Tensor | None = None,
        labels: Tensor | None = None,
        arcs: Tensor | None = None,
        graph_labels: Tensor | None = None,
        source_index: Tensor | None = None,
        decoder_input_ids: Tensor | None = None,
        decoder_attention_mask: Tensor | None = None,
        encoder_outputs: GraphEncoderOutput | None = None,
        cache: Cache | None = None,
        use_cache: bool | None = None,
        loss_counts: Tensor | None = None,
        label_smoothing: float = 0.0,
        loss_only: bool = False,
        path_steps: Tensor | None = None,
        token_chances: Tensor | None = None,
        factor_ids: Tensor | None = None,
        **kwargs: Any,
    ) -> Graph2TextOutput:
        """
        Args:
            relation_ids: [graphs, tokens, tokens]
            labels, graph_labels: [texts, tokens], padded with -100.
            arcs: [texts, arcs, 3]: head, modifier and label, padded with -100.
            source_index: [texts], the graph of each text, where graphs have several.
            loss_counts: What to divide the three summed losses by, if not by this batch's `count_loss_items`.
            label_smoothing: Applies to both decoders, in training mode.
            loss_only: In training mode, skip the logits of padding, and return none.
            path_steps: [graphs, paths, steps], padded with -100, if the path encoder composes paths.
            token_chances: [vocabulary]. With `loss_only`, the softmax is estimated from the batch's own tokens and a
                sample of the others, each drawn with this probability.
            factor_ids: [graphs, tokens, factors], if the model has factors.
        """
        if encoder_outputs is None:
            structure = (relation_ids, path_steps, factor_ids)
            encoder_outputs = self.get_encoder()(input_ids, attention_mask, *structure, **kwargs)
        memory, absent = encoder_outputs.last_hidden_state, encoder_outputs.get("absent_placeholders")
        if attention_mask is None:
            attention_mask = memory.new_ones(memory.shape[:2])
        if source_index is not None:
            attention_mask = attention_mask[source_index]
            absent = None if absent is None else absent[source_index]
            kwargs["source_index"] = source_index
        if decoder_input_ids is None:
            if labels is None:
                raise Graph2TextError("give the processor text= to get a loss, or call generate() to get a text")
            decoder_input_ids = self.prepare_decoder_input_ids_from_labels(labels)
        self.check_position(decoder_input_ids.shape[1] + (cache.get_seq_length() if cache is not None else 0))
        decoded = self.get_decoder()(
            input_ids=decoder_input_ids,
            attention_mask=decoder_attention_mask,
            encoder_hidden_states=memory,
            encoder_attention_mask=additive_mask(attention_mask[:, None, None], self.dtype),
            cache=cache,
            use_cache=labels is None and use_cache is not False,
            **kwargs,
        )
        states = decoded.last_hidden_state
        results: dict[str, Any] = {"logits": None}
        if not (loss_only and self.training):
            results["logits"] = self.next_token_logits(states, absent)
        if labels is not None:
            counts = count_loss_items(labels, arcs, graph_labels) if loss_counts is None else loss_counts
            smoothing = label_smoothing if self.training else 0.0
            sample = None
            if token_chances is not None and results["logits"] is None:
                sample = TokenSample.draw(token_chances, input_ids, labels, graph_labels)
            results |= self._losses(states, results["logits"], labels, arcs, graph_labels, counts, smoothing, sample)
            if self.extra_heads:
                sources = memory if source_index is None else memory[source_index]
                inputs = LossInputs(states, labels, sources, attention_mask.bool(), arcs, graph_labels)
                tokens, weights = counts[0].clamp(min=1), self.config.loss_weights()
                extra = {f"{name}_loss": head(inputs) / tokens for name, head in self.extra_heads.items()}
                results["loss"] = results["loss"] + sum(weights[name] * loss for name, loss in extra.items())
                results["extra_losses"] = extra
        return Graph2TextOutput(
            cache=decoded.cache,
            decoder_hidden_states=decoded.hidden_states,
            decoder_attentions=decoded.attentions,
            cross_attentions=decoded.cross_attentions,
            encoder_last_hidden_state=memory,
            encoder_hidden_states=encoder_outputs.hidden_states,
            encoder_attentions=encoder_outputs.attentions,
            **results,
        )

    def next_token_logits(self, states: Tensor, absent_placeholders: Tensor | None = None) -> Tensor:
        """The backbone's output layer. Outside training, a placeholder that the graph lacks cannot be written."""
        logits = self.get_output_embeddings()(self._scaled(states))
        if hasattr(self.backbone, "final_logits_bias"):
            logits += self.backbone.final_logits_bias[0]
        if absent_placeholders is not None and self.config.placeholder_token_ids and not self.training:
            penalty = additive_mask(~absent_placeholders[:, None], logits.dtype)
            logits[..., self.config.placeholder_token_ids] += penalty
        return logits

    def output_rows(self, tokens: Tensor) -> Callable[[Tensor], Tensor]:
        """The output layer, for these tokens alone."""
        weight, bias = self.get_output_embeddings().weight[tokens], getattr(self.backbone, "final_logits_bias", None)
        bias = None if bias is None else bias[0, tokens]
        return lambda states: nn.functional.linear(self._scaled(states), weight, bias)

    @property
    def output_scale(self) -> float:
        settings = self.config.backbone_config
        return settings.hidden_size**-0.5 if getattr(settings, "scale_decoder_outputs", False) else 1.0

    def _scaled(self, states: Tensor) -> Tensor:
        return states if self.output_scale == 1 else states * self.output_scale

    def _losses(
        self,
        states: Tensor,
        logits: Tensor | None,
        labels: Tensor,
        arcs: Tensor | None,
        graph_labels: Tensor | None,
        counts: Tensor,
        smoothing: float,
        sample: TokenSample | None,
    ) -> dict[str, Any]:
        def summed_loss(states: Tensor, logits: Tensor | None, labels: Tensor) -> Tensor:
            real = labels >= 0
            if sample is not None:
                scores = self.output_rows(sample.tokens)(states[real]) + sample.log_weights
                return summed_cross_entropy(scores, sample.columns[labels[real]], smoothing)
            scores = self.next_token_logits(states[real]) if logits is None else logits[real]
            return summed_cross_entropy(scores, labels[real], smoothing)

        tokens, arc_count, graph_tokens = counts.clamp(min=1)
        mask = labels >= 0
        mask[:, 0] = True
        results: dict[str, Any] = {"lm_loss": summed_loss(states, logits, labels) / tokens}
        loss = results["lm_loss"]
        if self.triple_head is not None and arcs is not None:
            total, results["arc_logits"], results["label_logits"] = self.triple_head(states, mask, arcs)
            results["triple_loss"] = total / arc_count
            loss = loss + self.config.triple_loss_weight * results["triple_loss"]
        if self.graph_head is not None and graph_labels is not None:
            embeddings = self.get_input_embeddings()(self.prepare_decoder_input_ids_from_labels(graph_labels))
            graph_states = self.graph_head(embeddings, states, mask)
            results["graph_logits"] = None if logits is None else self.next_token_logits(graph_states)
            results["graph_loss"] = summed_loss(graph_states, results["graph_logits"], graph_labels) / graph_tokens
            loss = loss + self.config.graph_loss_weight * results["graph_loss"]
        return {"loss": loss, **results}

    def prepare_decoder_input_ids_from_labels(self, labels: Tensor) -> Tensor:
        settings = self.config.backbone_config
        start = getattr(settings, "decoder_start_token_id", settings.pad_token_id)
        shifted = nn.functional.pad(labels[:, :-1], (1, 0), value=start)
        return shifted.masked_fill(shifted < 0, settings.pad_token_id)

    def generate(self, inputs: Tensor | None = None, generation_config: Any = None, *args: Any, **kwargs: Any) -> Any:
        """Transformers' `generate`. Plain greedy and beam search take a faster road to the same texts."""
        for name in ("labels", "arcs", "graph_labels", "source_index"):
            kwargs.pop(name, None)
        if inputs is not None and "input_ids" not in kwargs:
            inputs, kwargs["input_ids"] = None, inputs
        own = self.generation_config.to_dict()
        search = beam_search.plain_search(
            beam_search.settings_of(own, {**kwargs, "generation_config": generation_config})
        )
        if search is None or args or inputs is not None or kwargs.get("input_ids") is None or self.training:
            return super().generate(inputs, generation_config, *args, **kwargs)
        decoder = TorchDecoder(self, **{name: kwargs.get(name) for name in beam_search.INPUTS})
        return torch.tensor(beam_search.search(decoder, len(kwargs["input_ids"]), search)[0], device=self.device)

    def save_pretrained(self, save_directory: str | PathLike, *args: Any, **kwargs: Any) -> Any:
        if kwargs.get("is_main_process", True):
            write_stub(save_directory)
        self.config.backbone_config.dtype = self.dtype  # as loading would set it
        return super().save_pretrained(save_directory, *args, **kwargs)

    def push_to_hub(self, repo_id: str, *, processor: Any = None, **options: Any) -> Any:
        """Upload a whole checkpoint and a card. The processor is by default the one of the model's origin."""
        return publish_model(self, processor, repo_id, **options)


def count_loss_items(labels: Tensor, arcs: Tensor | None, graph_labels: Tensor | None) -> Tensor:
    """How many text tokens, arcs and graph tokens a batch has."""
    items = (labels, None if arcs is None else arcs[..., 0], graph_labels)
    return torch.stack([labels.new_zeros(()) if item is None else (item >= 0).sum() for item in items])
