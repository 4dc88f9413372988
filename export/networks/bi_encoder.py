"""The bi-encoder: reads one text, and hears its themes and whether its writer needs care."""

import torch
from torch import Tensor, nn

from engine.mirror.labels import Labels
from export.networks.base import WIDTH, Layers, load_base
from export.networks.low_rank import adapt

# The lower layers align the languages. Frozen, they keep that, and need to be run only once.
FROZEN_LAYERS = range(4)
TUNED_LAYERS = range(4, 12)


class BiEncoder(nn.Module):
    """`forward` is the exported graph. The heads are single matrices, which the engine applies."""

    def __init__(self, labels: Labels) -> None:
        super().__init__()
        base = load_base()
        self.labels = labels
        self.embeddings = base.embeddings
        self.encoder = Layers(base, [*FROZEN_LAYERS, *TUNED_LAYERS])
        for number in TUNED_LAYERS:
            adapt(self.encoder.layer[str(number)])
        rows = {
            "salience": 2,  # how much each token tells of the themes, and of the need for care
            "life": len(labels.life),
            "ontology": len(labels.ontology),
            "kind": len(labels.kinds),
            "child": 2,
        }
        self.heads = nn.ParameterDict({name: torch.zeros(n, WIDTH) for name, n in rows.items()})

    def forward(self, token_vectors: Tensor, attention_mask: Tensor) -> Tensor:
        return self.upper(self.lower(token_vectors, attention_mask), attention_mask)

    def lower(self, token_vectors: Tensor, mask: Tensor) -> Tensor:
        embedded = self.embeddings(inputs_embeds=token_vectors, token_type_ids=mask * 0)
        states: Tensor = self.encoder(embedded, mask, FROZEN_LAYERS)
        return states

    def upper(self, states: Tensor, mask: Tensor) -> Tensor:
        tuned: Tensor = self.encoder(states, mask, TUNED_LAYERS)
        return tuned
