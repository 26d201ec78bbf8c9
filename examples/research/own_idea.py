from torch import Tensor, nn

from hf_graph2text import AuxiliaryLoss, Graph2TextConfig, PathEncoder
from hf_graph2text.auxiliary import LossInputs


class BagOfGraph(AuxiliaryLoss, name="bag"):
    """From the mean of the decoder's states, predict each token of the graph, in no order."""

    def __init__(self, config: Graph2TextConfig) -> None:
        super().__init__(config)
        self.tokens = nn.Linear(config.backbone_config.hidden_size, config.backbone_config.vocab_size)

    def forward(self, inputs: LossInputs) -> Tensor:
        real, wanted = (inputs.labels >= 0)[..., None], inputs.graph_labels
        mean = (inputs.states * real).sum(1) / real.sum(1).clamp(min=1)
        log_probs = self.tokens(mean).float().log_softmax(-1).gather(1, wanted.clamp(min=0))
        return -log_probs[wanted >= 0].sum()


class RecurrentPaths(PathEncoder, name="recurrent"):
    """A GRU reads the path's steps."""

    def __init__(self, num_steps: int, size: int) -> None:
        super().__init__(num_steps, size)
        self.gru = nn.GRU(size, size, batch_first=True)

    def forward(self, steps: Tensor) -> Tensor:
        return self.gru(steps)[0][:, -1]
