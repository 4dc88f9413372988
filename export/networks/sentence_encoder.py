"""Any sentence-transformers model, as a graph that starts after the embedding table."""

from sentence_transformers import SentenceTransformer
from torch import Tensor, nn

from engine.runtime.checkpoint import Checkpoint


class SentenceEncoder(nn.Module):
    def __init__(self, checkpoint: Checkpoint) -> None:
        super().__init__()
        self.stages = SentenceTransformer(
            checkpoint.name,
            revision=checkpoint.revision,
            device="cpu",
            model_kwargs={"attn_implementation": "eager"},
        ).requires_grad_(False)

    def forward(self, token_vectors: Tensor, attention_mask: Tensor) -> Tensor:
        transformer, *pooling = self.stages
        output = transformer.auto_model(inputs_embeds=token_vectors, attention_mask=attention_mask)
        features = {"token_embeddings": output.last_hidden_state, "attention_mask": attention_mask}
        for stage in pooling:
            features = stage(features)
        embedding: Tensor = features["sentence_embedding"]
        return embedding
