"""Reads a text with the bi-encoder: what it is about, and whether its writer needs care."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

from engine.mirror.labels import LOGIT_SCALE, WINDOW_TOKENS, Labels
from engine.runtime.blueprint import TRAINED, Blueprint
from engine.runtime.models import Models
from engine.runtime.sentence_encoder import unit
from engine.runtime.session import Floats

WINDOW_OVERLAP = 24  # so that a sentence cut by one window is whole in the next
TELLING_TOKENS = 48
HEADS = ("salience", "life", "ontology", "kind", "child")


@dataclass(frozen=True)
class Reading:
    embedding: Floats
    life: Floats
    """The probability of each life theme."""
    ontology: Floats
    """The same for the Theme Ontology's themes."""
    kind: dict[str, float]
    child: float
    """The probability that the writer is under 18."""
    telling: NDArray[np.int8]
    """The states of the most telling tokens, which are what the CCM compares."""


class Reader:
    def __init__(self, models: Models, blueprint: Blueprint) -> None:
        self.name = models.name_of(blueprint)
        self.width = blueprint.width
        self.labels = Labels.read(blueprint.folder)
        self._session = models.session(blueprint)
        self._vocabulary = models.vocabulary(blueprint)
        with safe_open(blueprint.folder / TRAINED, "numpy") as tensors:
            self._heads = {h: tensors.get_tensor(f"heads.{h}").astype(np.float32) for h in HEADS}

    def read(self, texts: Sequence[str], max_tokens: int) -> list[Reading]:
        windowed = [_windows(vectors) for vectors in self._vocabulary.vectors(texts, max_tokens)]
        windows = [window for of_text in windowed for window in of_text]
        outputs = zip(self._session.run(windows), windows, strict=True)
        states = (output[: len(window)] for output, window in outputs)
        return [self._hear(np.concatenate([*islice(states, len(w))])) for w in windowed]

    def _hear(self, states: Floats) -> Reading:
        """Pool by learned salience, so that a key sentence counts wherever it stands."""
        salience = self._heads["salience"] @ states.T
        meaning, care = unit(_softmax(salience) @ states)
        telling = states[np.sort(np.argsort(-salience[0])[:TELLING_TOKENS])]
        kinds = self._probabilities("kind", care).tolist()
        return Reading(
            embedding=meaning,
            life=self._probabilities("life", meaning),
            ontology=self._probabilities("ontology", meaning),
            kind=dict(zip(self.labels.kinds, kinds, strict=True)),
            child=float(self._probabilities("child", care)[1]),
            telling=np.rint(127 * telling / np.abs(telling).max(1, keepdims=True)).astype(np.int8),
        )

    def _probabilities(self, head: str, vector: Floats) -> Floats:
        # einsum stays on this thread, where BLAS would wake threads that then spin.
        return _softmax(LOGIT_SCALE * np.einsum("rw,w->r", self._heads[head], vector))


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


def _softmax(logits: Floats) -> Floats:
    weights = np.exp(logits - logits.max(-1, keepdims=True))
    shares: Floats = weights / weights.sum(-1, keepdims=True)
    return shares
