"""Counts the words of every sentence: the cheap view of a thread, which covers all of it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, pairwise

import numpy as np
import Stemmer
from scipy import sparse

from engine.summary.arrays import Flags, Floats, Indices, unit_rows
from engine.text.words import UNSPACED_CHARACTER, english, stop_words, words


@dataclass(frozen=True)
class Terms:
    columns: dict[str, int]
    """Each word's column, which it shares with the other forms of its stem."""
    stop_words: set[str]
    counts: sparse.csr_array
    pairs: sparse.csr_array
    """Counts of neighbouring words, in columns of their own. Pairs of stop words are left out."""
    is_subject: Flags
    """For each column, whether it can tell one subject from another."""
    rarity: Floats
    """Inverse document frequency, and 0 for stop words."""
    vectors: sparse.csr_array
    """TF-IDF rows of unit length."""

    @cached_property
    def says_something(self) -> Flags:
        """For each row: it is more than "lol", "nice one" or "what a day"."""
        is_specific = self.is_subject.copy()
        is_specific[[self.columns[word] for word in english("vague") & self.columns.keys()]] = False
        says: Flags = (self.counts @ is_specific > 0) & (self.counts.sum(axis=1) >= 3)
        return says

    def vector(self, text: str) -> Floats:
        """Weigh the words of another text like a row."""
        vector = np.zeros(len(self.rarity))
        known = [self.columns[term] for term in terms_of(text) if term in self.columns]
        vector[known] = self.rarity[known]
        return vector / (np.linalg.norm(vector) or 1)


def terms_of(text: str) -> list[str]:
    """Pairs of characters stand in for words in scripts without spaces."""
    found = words(text)
    if text.isascii():
        return found
    unspaced = UNSPACED_CHARACTER.match
    return found + [a + b for a, b in pairwise(found) if unspaced(a) and unspaced(b)]


def count_terms(texts: Sequence[str], names: set[str]) -> Terms:
    seen: dict[str, str] = {}  # one string object for each word keeps a long thread small
    rows = [[seen.setdefault(term, term) for term in terms_of(text)] for text in texts]
    uses = Counter(chain.from_iterable(rows))
    stops = stop_words(uses) | names
    stems: dict[str, int] = {}
    columns = {
        word: stems.setdefault(stem if _is_subject(word, stops) else f" {word}", len(stems))
        for word, stem in zip(uses, Stemmer.Stemmer("english", 0).stemWords(uses), strict=True)
    }
    indices = np.fromiter(map(columns.__getitem__, chain.from_iterable(rows)), np.int32)
    row_of = np.repeat(np.arange(len(rows), dtype=np.int32), list(map(len, rows)))
    counts = _counts(row_of, indices, (len(rows), len(stems)))
    is_subject = np.array([not stem.startswith(" ") for stem in stems], bool)
    is_pair = (row_of[1:] == row_of[:-1]) & (is_subject[indices[1:]] | is_subject[indices[:-1]])
    keys = indices[:-1][is_pair].astype(np.int64) * len(stems) + indices[1:][is_pair]
    distinct, pair_columns = np.unique(keys, return_inverse=True)
    pairs = _counts(row_of[1:][is_pair], pair_columns, (len(rows), len(distinct)))
    rarity = is_subject * np.log1p(len(rows) / np.bincount(counts.indices, minlength=len(stems)))
    vectors = unit_rows(counts.sign() * rarity)
    return Terms(columns, stops, counts, pairs, is_subject, rarity, vectors)


def _counts(rows: Indices, columns: Indices, shape: tuple[int, int]) -> sparse.csr_array:
    return sparse.csr_array((np.ones(len(rows), np.float32), (rows, columns)), shape)


def _is_subject(word: str, stops: set[str]) -> bool:
    if word in stops or len(word) == 1:
        return False
    return not (UNSPACED_CHARACTER.match(word) and stops.issuperset(word))
