"""Pretrained models on the Hugging Face hub."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Checkpoint:
    name: str
    revision: str


MINILM = Checkpoint(
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
)
"""The base of all three models: Apache 2.0, 470 MB, about 50 languages."""

LABSE = Checkpoint("sentence-transformers/LaBSE", "836121a0533e5664b21c7aacc5d22951f2b8b25b")
"""A larger sentence encoder: Apache 2.0, 1.9 GB, about 110 languages."""
