"""What the encoder says of the shortlisted sentences, in one pass."""

import re
from dataclasses import dataclass

import numpy as np

from engine.summary.arrays import Floats, Indices, share_of_best, unit
from engine.summary.axes import Axes, Encoder
from engine.summary.reading import Reading
from engine.summary.terms import Terms
from engine.text.words import english, words

_MOST_TOKENS = 64
_WORDS_PER_TOKEN = 0.65
_NEGATION = re.compile(r"n['’]t\b|^(?:no|not|never|nothing|without|against)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Meaning:
    embeddings: Floats
    stance: Floats
    substance: Floats
    relevance: Floats
    like_the_title: Floats


def read_meaning(
    encoder: Encoder,
    axes: Axes,
    reading: Reading,
    passages: Indices,
    focus: str | None,
    shared_words: Floats,
    token_budget: int,
) -> Meaning:
    # A channel's name says nothing of what matters in it today.
    subject = focus or ("" if reading.links.is_chat else reading.thread.title)
    tokens = min(_MOST_TOKENS, token_budget // len(passages))
    gists = [_gist(text, reading.terms, tokens) for text in reading.texts(passages)]
    embeddings = encoder.encode(gists, tokens)
    (about,) = encoder.encode([subject], _MOST_TOKENS) if subject else np.zeros_like(embeddings[:1])
    like_the_title = embeddings @ about * (not focus)
    if focus:
        closeness = np.maximum(embeddings @ about, 0.02) + 0.3 * shared_words[passages]
        relevance = share_of_best(closeness) ** 2
    else:
        in_opening = reading.message_of[passages] == reading.opening
        about = unit(about + 2 * unit(embeddings[in_opening].sum(axis=0)))
        closeness = np.maximum(embeddings @ about, 0.05)
        if in_opening.any():
            closeness *= shared_words[passages] ** 0.7
        relevance = np.minimum(1, closeness / closeness[~in_opening].max(initial=0.05)) ** 0.5
    stance, substance = embeddings @ axes.stance, embeddings @ axes.substance
    return Meaning(embeddings, stance, substance, relevance, like_the_title)


def _gist(text: str, terms: Terms, tokens: int) -> str:
    """Drop a long sentence's small words, which keeps more meaning than cutting off its end."""
    spaced = text.split()
    room = round(tokens * _WORDS_PER_TOKEN)
    if len(spaced) <= room:
        return text

    def need(position: int) -> int:
        if _NEGATION.search(spaced[position]):
            return 3
        said = set(words(spaced[position])) - terms.stop_words
        return bool(said) + bool(said - english("vague"))

    kept = sorted(range(len(spaced)), key=need, reverse=True)[:room]
    return " ".join(spaced[position] for position in sorted(kept))
