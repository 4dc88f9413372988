"""Low-rank adaptation (Hu et al. 2021): what is trained is small enough to ship."""

import torch
from torch import Tensor, nn
from torch.nn import functional

RANK = 32


class LowRankLinear(nn.Module):
    """A frozen linear layer, under its checkpoint's tensor names, plus a trained change."""

    def __init__(self, frozen: nn.Linear) -> None:
        super().__init__()
        self.weight, self.bias = frozen.weight, frozen.bias
        self.down = nn.Parameter(torch.randn(RANK, frozen.in_features) / frozen.in_features**0.5)
        self.up = nn.Parameter(torch.zeros(frozen.out_features, RANK))

    def forward(self, inputs: Tensor) -> Tensor:
        if self.training:
            change = functional.linear(functional.linear(inputs, self.down), self.up)
            return functional.linear(inputs, self.weight, self.bias) + change
        # In an exported graph, constant folding turns this sum into one plain weight.
        return functional.linear(inputs, self.weight + self.up @ self.down, self.bias)


def adapt(block: nn.Module) -> None:
    """Make a frozen block trainable: its linear layers by a low rank, its norms in full."""
    for name, child in block.named_children():
        if isinstance(child, nn.Linear):
            setattr(block, name, LowRankLinear(child))
        elif isinstance(child, nn.LayerNorm):
            child.requires_grad_(True)
        else:
            adapt(child)
