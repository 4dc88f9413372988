"""The paper's Siamese Select: a classifier over two embeddings and their difference."""

import torch
from torch import Tensor, nn

from export.networks.base import WIDTH

HIDDEN = 128


class Siamese(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(nn.Linear(3 * WIDTH, HIDDEN), nn.ReLU(), nn.Linear(HIDDEN, 1))

    def forward(self, u: Tensor, v: Tensor) -> Tensor:
        """Give the logit that each pair of unit vectors is similar."""
        features = torch.cat([u, v, (u - v).abs()], -1) * WIDTH**0.5
        logits: Tensor = self.layers(features)[..., 0]
        return logits
