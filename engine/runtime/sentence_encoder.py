"""Sentences to embeddings."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine.runtime.session import Session
from engine.runtime.vectors import Floats, unit
from engine.runtime.vocabulary import Vocabulary

TEXTS_AT_ONCE = 1024  # bounds the memory that token vectors take


@dataclass(frozen=True)
class SentenceEncoder:
    vocabulary: Vocabulary
    session: Session
    width: int
    max_tokens: int

    def encode(self, texts: Sequence[str], max_tokens: int | None = None) -> Floats:
        """Give one unit vector for each text, of which `max_tokens` at most are read."""
        limit = min(max_tokens or self.max_tokens, self.max_tokens)
        rows = [
            row
            for start in range(0, len(texts), TEXTS_AT_ONCE)
            for row in self.session.run(
                self.vocabulary.vectors(texts[start : start + TEXTS_AT_ONCE], limit)
            )
        ]
        return unit(np.stack(rows)) if rows else np.empty((0, self.width), np.float32)
