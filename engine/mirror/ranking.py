"""Select and Refine (Wang, Lin and Wu 2021): something cheap narrows, and the CCM decides."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from engine.mirror.index import Index, Query
from engine.runtime.session import Session
from engine.runtime.vectors import Floats

CANDIDATES = 20
CCM_WEIGHT = 0.5


@dataclass(frozen=True)
class Ranked:
    position: int
    score: float


def select(index: Index, query: Query, allowed: NDArray[np.bool], count: int) -> list[Ranked]:
    """Give the best `count` of the allowed entries, best first."""
    positions = np.flatnonzero(allowed)
    scores = index.scores(query)[positions]
    best = np.argpartition(-scores, count)[:count] if count < len(scores) else range(len(scores))
    return _best_first([Ranked(int(positions[i]), float(scores[i])) for i in best])


def refine(ccm: Session, index: Index, query: Query, selected: Sequence[Ranked]) -> list[Ranked]:
    """Add the CCM's verdict on each pair to its Select score, and rank again."""
    verdicts = compare(ccm, query.telling, [index.telling(found.position) for found in selected])
    return _best_first(
        [
            Ranked(found.position, found.score + CCM_WEIGHT * float(verdict))
            for found, verdict in zip(selected, verdicts, strict=True)
        ]
    )


def compare(ccm: Session, text: NDArray[np.int8], others: Sequence[NDArray[np.int8]]) -> Floats:
    pairs = [np.concatenate([text, other]) for other in others]
    return np.array(ccm.run(pairs, first_lengths=[len(text)] * len(pairs)), np.float32)


def _best_first(ranked: list[Ranked]) -> list[Ranked]:
    return sorted(ranked, key=lambda found: (-found.score, found.position))
