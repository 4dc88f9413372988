"""What the rows of the bi-encoder's heads stand for."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

LABELS = "labels.json"

KINDS = ("not_a_story", "story", "someone_else", "unsafe", "own_life")
"""Least grave first. The last three are answered with support."""

LOGIT_SCALE = 20.0
"""Heads are applied to unit vectors, whose products are too small to be logits."""

WINDOW_TOKENS = 160
"""The most that the bi-encoder reads at once. A longer text is read in several windows."""


@dataclass(frozen=True)
class Labels:
    life: Sequence[str]
    ontology: Sequence[str]
    kinds: Sequence[str] = KINDS

    @classmethod
    def read(cls, folder: Path) -> Self:
        return cls(**json.loads((folder / LABELS).read_bytes()))
