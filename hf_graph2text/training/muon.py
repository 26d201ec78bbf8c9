"""Muon (Jordan et al. 2024), with the step size of Liu et al. 2025, so that it shares AdamW's learning rate.

`torch.optim.Muon` always iterates in bf16, which is ten times slower than fp32 on a CPU without bf16.
"""

from collections import defaultdict
from typing import Any

import torch
from torch import Tensor, nn

_MOMENTUM = 0.95
_QUINTIC = (3.4445, -4.7750, 2.0315)
_ITERATIONS = 5


class MuonWithAdamW(torch.optim.AdamW):
    """Muon for the matrices of hidden layers, and AdamW for embeddings, the output layer, gains and biases."""

    def __init__(self, model: Any, weight_decay: float, **settings: Any) -> None:
        hidden = {module.weight for module in model.modules() if isinstance(module, nn.Linear)}
        hidden.discard(model.get_output_embeddings().weight)
        trained = [parameter for parameter in model.parameters() if parameter.requires_grad]
        groups = [
            {"params": [p for p in trained if p in hidden], "muon": True, "weight_decay": weight_decay},
            {"params": [p for p in trained if p not in hidden], "muon": False, "weight_decay": 0.0},
        ]
        super().__init__(groups, **settings)

    @torch.no_grad()
    def step(self, closure: Any = None) -> Any:
        for group in self.param_groups:
            by_shape = defaultdict(list)
            for parameter in group["params"]:
                if group["muon"] and parameter.grad is not None:
                    by_shape[parameter.shape].append(parameter)
            for shape, parameters in by_shape.items():
                updates = orthogonalised(torch.stack(self._take_gradients(parameters)))
                torch._foreach_mul_(parameters, 1 - group["lr"] * group["weight_decay"])
                torch._foreach_add_(parameters, updates.unbind(), alpha=-group["lr"] * 0.2 * max(shape) ** 0.5)
        return super().step(closure)

    def _take_gradients(self, parameters: list[Any]) -> Any:
        """Nesterov momentum. With its gradient taken away, AdamW passes over a parameter."""
        gradients = [parameter.grad for parameter in parameters]
        for parameter in parameters:
            parameter.grad = None
            if not self.state[parameter]:
                self.state[parameter].update(step=torch.zeros(()), momentum=torch.zeros_like(parameter))
        momenta = [self.state[parameter]["momentum"] for parameter in parameters]
        torch._foreach_lerp_(momenta, gradients, 1 - _MOMENTUM)
        return torch._foreach_lerp(gradients, momenta, _MOMENTUM)


def orthogonalised(matrices: Tensor) -> Tensor:
    """Newton-Schulz iterations that bring the singular values of [count, rows, columns] close to one."""
    if matrices.shape[1] > matrices.shape[2]:
        return orthogonalised(matrices.mT).mT
    a, b, c = _QUINTIC
    x = matrices / matrices.norm(dim=(1, 2), keepdim=True).clamp(min=1e-7)
    for _ in range(_ITERATIONS):
        gram = x @ x.mT
        x = torch.baddbmm(x, torch.baddbmm(gram, gram, gram, beta=b, alpha=c), x, beta=a)
    return x
