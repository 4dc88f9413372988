"""Text to the token vectors that the graphs take."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from engine.runtime.tokenizer import Tokenizer


class Vocabulary:
    def __init__(self, folder: Path) -> None:
        self.tokenizer = Tokenizer(folder / "tokenizer.json")
        # Mapped, so that the rows of languages that nobody writes here take no memory.
        self._table = np.asarray(np.load(folder / "table.npy", mmap_mode="r"))

    def vectors(self, texts: Sequence[str], max_tokens: int) -> list[NDArray[np.float16]]:
        return [self._table[ids] for ids in self.tokenizer.ids(texts, max_tokens)]
