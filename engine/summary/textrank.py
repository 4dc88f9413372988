"""TextRank (Mihalcea and Tarau, 2004) over cosine similarity."""

import numpy as np
from scipy import sparse

from engine.summary.arrays import TINY, Floats

DAMPING = 0.85
_MAX_STEPS = 50
_TOLERANCE = 1e-3


def textrank(vectors: Floats | sparse.csr_array, trust: Floats) -> Floats:
    """Rank rows whose dot products are the edges. A row's vote counts as much as its `trust`.

    Multiplying by the vectors twice avoids the n-by-n matrix, so the cost is linear.
    """
    own = (vectors * vectors).sum(axis=1)
    transposed = vectors.T

    def spread(values: Floats) -> Floats:
        received: Floats = np.maximum(vectors @ (transposed @ values) - own * values, 0)
        return received

    restart = trust / (trust.sum() + TINY)
    # Negative cosines can cancel a row's degree, which would give its few edges huge weights.
    degree = spread(restart)
    degree = np.maximum(degree, 0.1 * (restart @ degree)) + TINY
    rank = np.ones(len(trust))
    for _ in range(_MAX_STEPS):
        votes = spread(restart * rank / degree)
        previous, rank = rank, 1 - DAMPING + DAMPING * votes / (restart @ votes + TINY)
        if np.abs(rank - previous).max(initial=0) < _TOLERANCE:
            break
    return rank
