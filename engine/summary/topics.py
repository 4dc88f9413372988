"""Groups conversations into topics, and sorts every message of the thread into them."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.cluster.hierarchy import fcluster, linkage

from engine.summary.arrays import Floats, Indices, membership, unit, unit_rows
from engine.summary.reading import Reading

NO_TOPIC = -1

_SAME_TOPIC = 0.1
_SAME_TOPIC_IN_A_TREE = 0.24
_SAME_TOPIC_IN_CHAT = 0.42
_SAME_WORDS = 0.5
_BELONGS = 0.13
_BELONGS_IN_CHAT = 0.25
_ROWS_AT_ONCE = 20_000


@dataclass(frozen=True)
class Topics:
    of_message: Indices
    """Each message's topic, or `NO_TOPIC`."""
    weights: Floats


def find_topics(reading: Reading, candidates: Indices, embeddings: Floats) -> Topics:
    """Cluster the conversations that have embeddings; the others join by their words."""
    links = reading.links
    count = len(reading.messages)
    conversation_of = links.conversation[reading.message_of]
    summed = membership(conversation_of, count, reading.voice) @ reading.terms.vectors
    wording = unit_rows(summed)
    seeds, seed_of = np.unique(conversation_of[candidates], return_inverse=True)
    # What every sentence here is about can't tell one topic from another.
    centred = embeddings - embeddings.sum(axis=0) / (len(embeddings) + 20)
    meaning = unit(membership(seed_of, len(seeds)) @ centred)
    alike = (meaning @ meaning.T + (wording[seeds] @ wording[seeds].T).toarray()) / 2
    topic_of = np.full(count, NO_TOPIC)
    least = _SAME_TOPIC_IN_A_TREE if reading.is_threaded else _SAME_TOPIC
    topic_of[seeds] = _clusters(alike, _SAME_TOPIC_IN_CHAT if links.is_chat else least)
    total = int(topic_of.max()) + 1
    joined = topic_of
    for _ in range(1 if reading.is_threaded else 2):  # the first to join bring more of its words
        centres = unit_rows(membership(joined, total) @ summed)
        nearest = _nearest(wording, centres, _BELONGS_IN_CHAT if links.is_chat else _BELONGS)
        joined = np.where(topic_of == NO_TOPIC, nearest, topic_of)
    if not reading.is_threaded:
        # Clusters that the encoder set apart by tone alone turn out to use the same words.
        merged = _clusters((centres @ centres.T).toarray(), _SAME_WORDS)
        joined = np.where(joined == NO_TOPIC, NO_TOPIC, merged[joined])
    of_message = joined[links.conversation]
    return Topics(of_message, reading.weigh(of_message, total))


def _clusters(alike: Floats, least: float) -> Indices:
    if len(alike) < 2:
        return np.zeros(len(alike), int)
    distances = np.maximum(1 - alike[np.triu_indices(len(alike), 1)], 0)
    numbers: Indices = fcluster(linkage(distances, "average"), 1 - least, "distance") - 1
    return numbers


def _nearest(rows: sparse.csr_array, centres: sparse.csr_array, least: float) -> Indices:
    nearest = []
    for start in range(0, rows.shape[0], _ROWS_AT_ONCE):
        alike = (rows[start : start + _ROWS_AT_ONCE] @ centres.T).toarray()
        nearest.append(np.where(alike.max(axis=1) >= least, alike.argmax(axis=1), NO_TOPIC))
    return np.concatenate(nearest)
