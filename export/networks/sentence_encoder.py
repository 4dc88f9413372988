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
        self.max_tokens = int(self.stages.max_seq_length)

    def checkpoint_files(self) -> dict[str, str]:
        """Give, for each prefix of tensor names, the file where sentence-transformers saves it."""
        transformer = self.stages[0].auto_model
        prefix = next(name for name, module in self.named_modules() if module is transformer)
        return {f"{prefix}.": "model.safetensors"} | {
            f"stages.{number}.": f"{number}_{type(stage).__name__}/model.safetensors"
            for number, stage in enumerate(self.stages)
            if number and list(stage.parameters())
        }

    def forward(self, token_vectors: Tensor, attention_mask: Tensor) -> Tensor:
        transformer, *pooling = self.stages
        output = transformer.auto_model(inputs_embeds=token_vectors, attention_mask=attention_mask)
        features = {"token_embeddings": output.last_hidden_state, "attention_mask": attention_mask}
        for stage in pooling:
            features = stage(features)
        embedding: Tensor = features["sentence_embedding"]
        return embedding
