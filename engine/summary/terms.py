"""Counts the words of every sentence: the cheap view of a thread, which covers all of it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, pairwise

import numpy as np
import Stemmer
from scipy import sparse

from engine.summary.arrays import Flags, Floats, unit_rows
from engine.text.words import UNSPACED_CHARACTER, stop_words, words


@dataclass(frozen=True)
class Terms:
    columns: dict[str, int]
    """Each word's column, which it shares with the other forms of its stem."""
    stop_words: set[str]
    counts: sparse.csr_array
    is_subject: Flags
    """For each column, whether it can tell one subject from another."""
    rarity: Floats
    """Inverse document frequency, and 0 for stop words."""
    vectors: sparse.csr_array
    """TF-IDF rows of unit length."""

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
    starts = np.cumsum([0, *map(len, rows)])
    counts = sparse.csr_array(
        (np.ones(len(indices), np.float32), indices, starts), (len(rows), len(stems))
    )
    counts.sum_duplicates()
    is_subject = np.array([not stem.startswith(" ") for stem in stems], bool)
    rarity = is_subject * np.log1p(len(rows) / np.bincount(counts.indices, minlength=len(stems)))
    vectors = unit_rows(counts.sign() @ sparse.diags_array(rarity))
    return Terms(columns, stops, counts, is_subject, rarity, vectors)


def _is_subject(word: str, stops: set[str]) -> bool:
    if word in stops or len(word) == 1:
        return False
    return not (UNSPACED_CHARACTER.match(word) and stops.issuperset(word))
