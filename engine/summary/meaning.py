"""What the encoder says of the shortlisted sentences, in one pass."""

from dataclasses import dataclass

import numpy as np

from engine.summary.arrays import Floats, Indices, share_of_best, unit
from engine.summary.axes import Axes, Encoder
from engine.summary.reading import Reading

_TOKENS_READ = 32


@dataclass(frozen=True)
class Meaning:
    embeddings: Floats
    stance: Floats
    substance: Floats
    relevance: Floats


def read_meaning(
    encoder: Encoder,
    axes: Axes,
    reading: Reading,
    passages: Indices,
    focus: str | None,
    shared_words: Floats,
) -> Meaning:
    # A channel's name says nothing of what matters in it today.
    subject = focus or ("" if reading.links.is_chat else reading.thread.title)
    encoded = encoder.encode([*reading.texts(passages), subject], _TOKENS_READ)
    embeddings, about = encoded[:-1], encoded[-1]
    if focus:
        closeness = np.maximum(embeddings @ about, 0.02) + 0.3 * shared_words[passages]
        relevance = share_of_best(closeness) ** 2
    else:
        in_opening = reading.message_of[passages] == reading.opening
        about = unit(about * bool(subject) + 2 * unit(embeddings[in_opening].sum(axis=0)))
        closeness = np.maximum(embeddings @ about, 0.05)
        if in_opening.any():
            closeness *= shared_words[passages] ** 0.7
        relevance = np.minimum(1, closeness / closeness[~in_opening].max(initial=0.05)) ** 0.5
    return Meaning(embeddings, embeddings @ axes.stance, embeddings @ axes.substance, relevance)
