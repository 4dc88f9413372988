"""Turns the bi-encoder's token states into what a text is about, and whether it calls for care."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

from engine.mirror.labels import LOGIT_SCALE, Labels
from engine.runtime.blueprint import TRAINED
from engine.runtime.vectors import Floats, softmax, unit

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

    @property
    def themes(self) -> Floats:
        """Both kinds of theme in one row, the life themes first."""
        return np.concatenate([self.life, self.ontology])


class Heads:
    def __init__(self, folder: Path) -> None:
        self.labels = Labels.read(folder)
        with safe_open(folder / TRAINED, "numpy") as tensors:
            self._heads = {h: tensors.get_tensor(f"heads.{h}").astype(np.float32) for h in HEADS}

    def hear(self, states: Floats) -> Reading:
        """Pool by learned salience, so that a key sentence counts wherever it stands."""
        # einsum stays on this thread, where BLAS would wake threads that then spin.
        salience = np.einsum("hw,tw->ht", self._heads["salience"], states)
        meaning, care = unit(np.einsum("ht,tw->hw", softmax(salience), states))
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
        return softmax(LOGIT_SCALE * np.einsum("rw,w->r", self._heads[head], vector))
