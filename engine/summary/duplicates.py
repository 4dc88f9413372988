"""Finds sentences that are copies or close variants of an earlier one, in linear time."""

import numpy as np
from scipy import sparse

from engine.summary.arrays import Indices

_BANDS = 16
_HASHES_PER_BAND = 3
_SHARED_WORDS = 0.6
_FEWEST_WORDS = 6  # people agree in the same few words without copying each other


def originals(counts: sparse.csr_array) -> Indices:
    """For each row of word counts, return the first row that says the same, by MinHash."""
    present = counts.sign()
    sizes = np.diff(present.indptr)
    first = np.arange(len(sizes))
    (rows,) = np.nonzero(sizes >= _FEWEST_WORDS)
    if not len(rows):
        return first
    long_rows = present[rows]
    random = np.random.default_rng(0)
    for _ in range(_BANDS):
        hashes = random.integers(2**60, size=(_HASHES_PER_BAND, present.shape[1]))
        keys = sum(
            np.minimum.reduceat(row[long_rows.indices], long_rows.indptr[:-1]) for row in hashes
        )
        _, earliest, bucket = np.unique(keys, return_index=True, return_inverse=True)
        twins = rows[earliest[bucket]]
        later, earlier = rows[twins < first[rows]], twins[twins < first[rows]]
        shared = present[later].multiply(present[earlier]).sum(axis=1)
        alike = shared >= _SHARED_WORDS * (sizes[later] + sizes[earlier] - shared)
        first[later[alike]] = earlier[alike]
    while (first[first] != first).any():
        first = first[first]
    return first
