"""The Character Comparison Model: a cross-encoder that reads two texts together."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from export.networks.base import WIDTH, Layers, load_base
from export.networks.low_rank import adapt

JOINT_LAYERS = (10, 11)
HIDDEN = 128


class CCM(nn.Module):
    """Takes the bi-encoder's token states of both texts, and lets each attend to the other.

    Only these last layers depend on the pair (as in PreTTR, MacAvaney et al. 2020), so a story
    is read once for all its candidates, and the CCM starts out knowing the themes.
    """

    def __init__(self) -> None:
        super().__init__()
        self.encoder = Layers(load_base(), JOINT_LAYERS)
        adapt(self.encoder)
        self.sides = nn.Parameter(torch.randn(2, WIDTH) * 0.02)
        self.norm = nn.LayerNorm(WIDTH)
        nn.init.constant_(self.norm.weight, 0.4)  # about the spread that these layers expect
        self.judge = nn.Sequential(nn.Linear(2 * WIDTH, HIDDEN), nn.GELU(), nn.Linear(HIDDEN, 1))
        self.agreement = nn.Parameter(torch.ones(1))

    def forward(
        self, token_vectors: Tensor, attention_mask: Tensor, token_type_ids: Tensor
    ) -> Tensor:
        """Give one logit for each pair."""
        states = self.read(token_vectors, attention_mask, token_type_ids)
        first = mean_of(states, attention_mask * (1 - token_type_ids))
        second = mean_of(states, attention_mask * token_type_ids)
        cosine = (functional.normalize(first) * functional.normalize(second)).sum(1)
        verdict: Tensor = self.judge(torch.cat([first * second, (first - second).abs()], 1))
        return verdict[:, 0] + 5 * self.agreement * cosine

    def embed(self, token_vectors: Tensor, mask: Tensor) -> Tensor:
        """The paper's Character Encoding Model (CEM): this encoder, given one text alone."""
        return functional.normalize(mean_of(self.read(token_vectors, mask, mask * 0), mask))

    def read(self, token_vectors: Tensor, mask: Tensor, token_type_ids: Tensor) -> Tensor:
        # The norm comes first, so states can be stored as whole numbers without their scale.
        marked = self.norm(token_vectors) + functional.embedding(token_type_ids, self.sides)
        states: Tensor = self.encoder(marked, mask, JOINT_LAYERS)
        return states


def mean_of(states: Tensor, mask: Tensor) -> Tensor:
    weights = mask.unsqueeze(2).to(states.dtype)
    return (states * (weights / weights.sum(1, keepdim=True))).sum(1)
