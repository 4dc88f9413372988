"""Small array helpers that the stages of a summary share."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

Floats = NDArray[np.floating[Any]]
Indices = NDArray[np.signedinteger[Any]]
Flags = NDArray[np.bool_]

TINY = 1e-9


def unit(vectors: Floats) -> Floats:
    scaled: Floats = vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + TINY)
    return scaled


def unit_rows(matrix: sparse.csr_array) -> sparse.csr_array:
    scaled = sparse.csr_array(matrix, copy=True)
    lengths = np.sqrt(scaled.multiply(scaled).sum(axis=1))
    scaled.data /= np.repeat(lengths + TINY, np.diff(scaled.indptr))
    scaled.eliminate_zeros()
    return scaled


def membership(groups: Indices, count: int, weights: Floats | None = None) -> sparse.csr_array:
    """Return the matrix that sums rows by group. Rows in group -1 are left out."""
    (rows,) = np.nonzero(groups >= 0)
    values = np.ones(len(rows)) if weights is None else weights[rows]
    return sparse.csr_array((values, (groups[rows], rows)), (count, len(groups)))


def best_first(values: Floats) -> Indices:
    """Return positions by falling value; of equals, the earlier comes first."""
    return np.argsort(-values, kind="stable")


def share_of_best(values: Floats) -> Floats:
    scaled: Floats = values / (values.max(initial=0) + TINY)
    return scaled
