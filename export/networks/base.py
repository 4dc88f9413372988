"""The pretrained transformer, taken apart so that each model can use the layers it needs."""

from collections.abc import Iterable
from typing import Any

from torch import Tensor, nn
from transformers import AutoModel

from engine.runtime.checkpoint import MINILM

WIDTH = 384
MASKED = -10_000.0  # stays finite in fp16


def load_base() -> Any:
    """Load the frozen base. Eager attention is the form that onnxruntime can fuse."""
    return AutoModel.from_pretrained(
        MINILM.name,
        revision=MINILM.revision,
        attn_implementation="eager",
        # Drawing dropout masks is slow on a CPU; training drops whole tokens instead.
        hidden_dropout_prob=0.0,
        attention_probs_dropout_prob=0.0,
    ).requires_grad_(False)


class Layers(nn.Module):
    """Some of the base's layers, under the names that they have in the checkpoint."""

    def __init__(self, base: Any, numbers: Iterable[int]) -> None:
        super().__init__()
        self.layer = nn.ModuleDict({str(number): base.encoder.layer[number] for number in numbers})

    def forward(self, states: Tensor, mask: Tensor, numbers: Iterable[int]) -> Tensor:
        bias = (1.0 - mask.unsqueeze(1).unsqueeze(2).to(states.dtype)) * MASKED
        for number in numbers:
            output = self.layer[str(number)](states, attention_mask=bias)
            states = output[0] if isinstance(output, tuple) else output  # transformers 4 or 5
        return states


def trained_tensors(network: nn.Module) -> dict[str, Tensor]:
    return {
        name: tensor.detach() for name, tensor in network.named_parameters() if tensor.requires_grad
    }
