"""Measures how much of what a thread keeps saying a sentence would add to the summary."""

import numpy as np
from scipy import sparse

from engine.summary.arrays import TINY, Floats, Indices
from engine.summary.reading import Reading
from engine.text.words import english

_TYPICAL_SUMMARY_WORDS = 80
_PAIR_WORTH = 1.5
_CONVERSATIONAL_WORTH = 0.2
_PERSONAL = "i i'm i've me my you you're we we're it it's that that's just so don't think know"


class Coverage:
    """Treats a good summary as words drawn at random from the thread's best sentences.

    A word or pair is worth the chance that such a summary holds it once more than ours does yet,
    so each repeat is worth less (the tail of a Poisson distribution).
    """

    def __init__(self, reading: Reading, candidates: Indices, merit: Floats) -> None:
        terms = reading.terms
        sizes = terms.counts.sum(axis=1)
        weights = 0.7 * reading.voice / (reading.voice @ sizes + TINY)
        weights[candidates] += 0.3 * merit**2 / (merit**2 @ sizes[candidates] + TINY)
        counts = sparse.hstack([terms.counts, terms.pairs], format="csr")
        # A word that only one sentence uses is no evidence of what the thread is about.
        shared = 1 - 0.8 / np.bincount(counts.indices, minlength=counts.shape[1])
        worth = np.full(counts.shape[1], _PAIR_WORTH)
        worth[: len(terms.rarity)] = np.where(terms.is_subject, 1, 0.8)
        chatty = (english("filler") | set(_PERSONAL.split())) & terms.columns.keys()
        worth[[terms.columns[word] for word in chatty]] = _CONVERSATIONAL_WORTH
        used = np.unique(counts[candidates].indices)
        self._holds = counts[candidates][:, used].sign()
        self._worth = worth[used]
        self._expected = (_TYPICAL_SUMMARY_WORDS * shared * (weights @ counts))[used]
        self._times = np.zeros(len(used))
        self._exactly = np.exp(-self._expected)
        self._more = 1 - self._exactly
        self._cost = sizes[candidates] + 4

    def gains(self) -> Floats:
        """Return what each candidate would add, per word."""
        gains: Floats = np.maximum(self._holds @ (self._worth * self._more), TINY) / self._cost
        return gains

    def add(self, candidate: int) -> None:
        start, stop = self._holds.indptr[candidate : candidate + 2]
        said = self._holds.indices[start:stop]
        self._times[said] += 1
        self._exactly[said] *= self._expected[said] / self._times[said]
        self._more[said] -= self._exactly[said]
