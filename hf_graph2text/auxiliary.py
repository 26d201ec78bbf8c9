"""Auxiliary losses from outside the package."""

from typing import Any, NamedTuple

from torch import Tensor, nn

from .errors import Graph2TextError


class LossInputs(NamedTuple):
    """One row for each text of a batch. Labels and arcs are padded with -100.

    Attributes:
        states: [texts, tokens, width] of the decoder. State `i` predicts `labels[:, i]`, and reads the token before.
        labels: [texts, tokens]
        source_states: [texts, source tokens, width] of the encoder.
        source_mask: [texts, source tokens], true for all but padding.
        arcs: [texts, arcs, 3]: the states of a head and a modifier, and the label. The targets of Loss 1.
        graph_labels: [texts, graph tokens], the linearised graph. The targets of Loss 2.
    """

    states: Tensor
    labels: Tensor
    source_states: Tensor
    source_mask: Tensor
    arcs: Tensor | None
    graph_labels: Tensor | None


class AuxiliaryLoss(nn.Module):
    """`class Mine(AuxiliaryLoss, name="mine")` is used by a model whose `extra_losses` give `"mine"` a weight.

    `forward` returns the loss summed over the batch. The model divides it by the number of text tokens, so that
    accumulated and distributed batches give the gradients of one large batch.

    >>> class SmallStates(AuxiliaryLoss, name="small"):
    ...     def forward(self, inputs):
    ...         return inputs.states[inputs.labels >= 0].square().sum()
    >>> from hf_graph2text import Graph2TextConfig
    >>> Graph2TextConfig(extra_losses={"small": 0.01}).loss_weights()["small_loss"]
    0.01
    """

    def __init_subclass__(cls, name: str | None = None, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        if name is None:
            return
        if name in ("lm", "triple", "graph") or not name.isidentifier():
            raise Graph2TextError(f"{name!r} cannot name a loss; use an identifier other than lm, triple and graph")
        AUXILIARY_LOSSES[name] = cls

    def __init__(self, config: Any) -> None:
        super().__init__()

    def forward(self, inputs: LossInputs) -> Tensor:
        raise NotImplementedError


AUXILIARY_LOSSES: dict[str, type[AuxiliaryLoss]] = {}
