"""From label paths to vectors: one embedding for each whole path, or a vector composed from the path's steps.

The composed encoders are those of RA-Trans-SA and RA-Trans-CNN (Zhu et al. 2019). Each encoder gives the vectors of
a batch's distinct paths, [paths, size], and the row of each pair of tokens, [batch, tokens, tokens].
"""

from typing import Any

import torch
from torch import Tensor, nn

from .errors import Graph2TextError

_KERNEL_WIDTH = 4


class WholePaths(nn.Embedding):
    def encode(self, relation_ids: Tensor, path_steps: Tensor | None) -> tuple[Tensor, Tensor]:
        if torch.compiler.is_exporting():
            return self.weight, relation_ids  # no shape may depend on the data
        present = torch.bincount(relation_ids.flatten(), minlength=self.num_embeddings) > 0
        return self(present.nonzero()[:, 0]), (present.cumsum(0) - 1)[relation_ids]


PATH_ENCODERS: dict[str, Any] = {"whole": WholePaths}


class PathEncoder(nn.Module):
    """`class Mine(PathEncoder, name="mine")` is used by a model whose `path_encoder` is `"mine"`.

    `forward` takes the embedded steps of equally long paths, [paths, steps, size], and gives [paths, size].

    >>> class MeanPaths(PathEncoder, name="mean"):
    ...     def forward(self, steps):
    ...         return steps.mean(1)
    >>> from hf_graph2text import Graph2TextConfig
    >>> Graph2TextConfig(path_encoder="mean").path_encoder
    'mean'
    """

    def __init_subclass__(cls, name: str | None = None, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        if name is not None:
            PATH_ENCODERS[name] = cls

    def __init__(self, num_steps: int, size: int) -> None:
        super().__init__()
        self.steps = nn.Embedding(num_steps, size)

    def encode(self, relation_ids: Tensor, path_steps: Tensor | None) -> tuple[Tensor, Tensor]:
        """`relation_ids` are rows of each graph's own `path_steps`: [batch, paths, steps], padded with -100."""
        if path_steps is None:
            raise Graph2TextError("this model needs path_steps; pass it all that the processor returns")
        paths = path_steps.flatten(0, 1)
        lengths = (paths >= 0).sum(1)
        rows, vectors, count = torch.zeros_like(lengths), [], 0
        for length in lengths[lengths > 0].unique().tolist():
            members = lengths == length
            distinct, row = paths[members, :length].unique(dim=0, return_inverse=True)
            rows[members] = row + count
            vectors.append(self(self.steps(distinct)).type_as(self.steps.weight))
            count += len(distinct)
        index = rows.view(len(path_steps), -1).gather(1, relation_ids.flatten(1))
        return torch.cat(vectors), index.view_as(relation_ids)


class SelfAttentionPaths(PathEncoder, name="self-attention"):
    """One layer of self-attention over the steps and their positions, then a learned weighted mean."""

    def __init__(self, num_steps: int, size: int) -> None:
        super().__init__(num_steps, size)
        self.attention = nn.Linear(size, 3 * size)
        self.pooling = nn.Sequential(nn.Linear(size, size), nn.Tanh(), nn.Linear(size, 1, bias=False))

    def waves(self) -> tuple[Tensor, Tensor]:
        """The rate and the phase of each dimension's sinusoid of the position."""
        dimensions = torch.arange(size := self.steps.embedding_dim, device=self.steps.weight.device)
        return 100 ** -(dimensions // 2 * 2 / size), dimensions % 2 * torch.pi / 2

    def forward(self, steps: Tensor) -> Tensor:
        _, length, size = steps.shape
        rates, phases = self.waves()
        steps = steps + (torch.arange(length, device=steps.device)[:, None] * rates + phases).sin().type_as(steps)
        query, key, value = self.attention(steps).chunk(3, dim=-1)
        states = steps + (query @ key.mT * size**-0.5).softmax(-1) @ value
        return (self.pooling(states).softmax(1) * states).sum(1)


class ConvolutionPaths(PathEncoder, name="convolution"):
    """A convolution over the steps, then the maximum over its positions."""

    def __init__(self, num_steps: int, size: int) -> None:
        super().__init__(num_steps, size)
        self.kernel = nn.Linear(_KERNEL_WIDTH * size, size)

    def forward(self, steps: Tensor) -> Tensor:
        padded = nn.functional.pad(steps, (0, 0, 0, max(0, _KERNEL_WIDTH - steps.shape[1])))
        return self.kernel(padded.unfold(1, _KERNEL_WIDTH, 1).flatten(2)).relu().amax(1)
