"""Reads texts of any length with the bi-encoder."""

import math
from collections.abc import Sequence
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from engine.mirror.heads import Heads, Reading
from engine.mirror.labels import WINDOW_TOKENS
from engine.runtime.blueprint import Blueprint
from engine.runtime.models import Models

WINDOW_OVERLAP = 24  # so that a sentence cut by one window is whole in the next


class Reader:
    def __init__(self, models: Models, blueprint: Blueprint) -> None:
        self.name = models.name_of(blueprint)
        self._heads = Heads(blueprint.folder)
        self.labels = self._heads.labels
        self._session = models.session(blueprint)
        self._vocabulary = models.vocabulary(blueprint)

    def read(self, texts: Sequence[str], max_tokens: int) -> list[Reading]:
        windowed = [_windows(vectors) for vectors in self._vocabulary.vectors(texts, max_tokens)]
        windows = [window for of_text in windowed for window in of_text]
        outputs = zip(self._session.run(windows), windows, strict=True)
        states = (output[: len(window)] for output, window in outputs)
        return [self._heads.hear(np.concatenate([*islice(states, len(w))])) for w in windowed]


def _windows(vectors: NDArray[np.float16]) -> list[NDArray[np.float16]]:
    """Cut a text into overlapping windows of equal length, each with the start and end marks."""
    if len(vectors) <= WINDOW_TOKENS:
        return [vectors]
    body = vectors[1:-1]
    count = math.ceil((len(body) - WINDOW_OVERLAP) / (WINDOW_TOKENS - 2 - WINDOW_OVERLAP))
    step = math.ceil((len(body) - WINDOW_OVERLAP) / count)
    return [
        np.concatenate([vectors[:1], body[start : start + step + WINDOW_OVERLAP], vectors[-1:]])
        for start in range(0, count * step, step)
    ]
