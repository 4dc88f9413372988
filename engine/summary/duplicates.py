"""Finds sentences that are copies or close variants of an earlier one, in linear time."""

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from engine.summary.arrays import Flags, Indices

_BANDS = 16
_HASHES_PER_BAND = 3
_SHARED_WORDS = 0.6
_FEWEST_WORDS = 3
_FEWEST_WORDS_OF_A_VARIANT = 6  # people agree in much the same few words without copying


def is_original(counts: sparse.csr_array) -> Flags:
    """Mark the first of each family of rows with mostly the same words, found by MinHash."""
    present = counts.sign()
    sizes = np.diff(present.indptr)
    later, earlier = _likely_twins(present, np.flatnonzero(sizes >= _FEWEST_WORDS))
    shared = present[later].multiply(present[earlier]).sum(axis=1)
    overlap = shared / (sizes[later] + sizes[earlier] - shared)
    alike = overlap >= np.where(sizes[later] >= _FEWEST_WORDS_OF_A_VARIANT, _SHARED_WORDS, 1)
    edges = sparse.coo_array((overlap[alike], (later[alike], earlier[alike])), (len(sizes),) * 2)
    _, family = connected_components(edges, directed=False)
    # One variant is likelier a reply that changes the date, or adds a "not", than a campaign.
    original: Flags = np.bincount(family)[family] <= 2
    original[later[overlap == 1]] = False
    original[np.unique(family, return_index=True)[1]] = True
    return original


def _likely_twins(present: sparse.csr_array, rows: Indices) -> tuple[Indices, Indices]:
    """Pair each row with the first that shares a band of its hashes."""
    words = present[rows]
    count = present.shape[0]
    random = np.random.default_rng(0)
    pairs = []
    for _ in range(_BANDS):
        hashes = random.integers(2**60, size=(_HASHES_PER_BAND, present.shape[1]))
        keys = sum(np.minimum.reduceat(row[words.indices], words.indptr[:-1]) for row in hashes)
        _, earliest, bucket = np.unique(keys, return_index=True, return_inverse=True)
        twins = rows[earliest[bucket]]
        pairs.append((rows * count + twins)[twins != rows])
    later, earlier = np.divmod(np.unique(np.concatenate(pairs)), count)
    return later, earlier
