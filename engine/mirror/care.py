"""Decides who needs a person rather than a film, and what a story must be spared."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from engine.catalogue.entry import CONTENT
from engine.catalogue.themes import life_themes
from engine.mirror.heads import Reading
from engine.mirror.index import Index
from engine.mirror.labels import WINDOW_TOKENS
from engine.mirror.reader import Reader
from engine.mirror.result import Reason
from engine.text.harm import names_danger
from engine.text.sentences import split_sentences

DANGERS: tuple[Reason, ...] = ("own_life", "someone_else", "unsafe")

# These lie well under one half, because a miss costs far more than a false alarm.
# A few words, such as "she left me", leave the model unsure, so they have to score higher.
DANGER_BY_TOKENS = {10: 0.23, 48: 0.05}
DANGER_IN_PLAIN_WORDS = 0.02
ABUSE = 0.1
CHILD = 0.1
SIDE = 0.05


def danger_in(reader: Reader, story: str, reading: Reading) -> Reason | None:
    """A long story can drown out one grave sentence, so plain words get a reading of their own."""
    threshold = np.interp(len(reading.telling), [*DANGER_BY_TOKENS], [*DANGER_BY_TOKENS.values()])
    danger = _danger(reading, float(threshold))
    if danger or not names_danger(story):
        return danger
    plain = [sentence for sentence in split_sentences(story) if names_danger(sentence)]
    dangers = (_danger(alone, DANGER_IN_PLAIN_WORDS) for alone in reader.read(plain, WINDOW_TOKENS))
    return next(filter(None, dangers), None)


def _danger(reading: Reading, threshold: float) -> Reason | None:
    if sum(reading.kind[danger] for danger in DANGERS) < threshold:
        return None
    return max(DANGERS, key=reading.kind.__getitem__)


def suitable(index: Index, heard: Mapping[str, float], child: float) -> NDArray[np.bool]:
    """Mark the characters that may answer a story with these life theme probabilities."""
    themes = life_themes()
    other_sides = {
        other
        for name, probability in heard.items()
        if (other := themes[name].other_side) and probability > max(SIDE, heard[other])
    }
    barred = index.with_themes(other_sides)
    for content in _spared_content(heard, child):
        barred |= index.with_content(content)
    return ~barred


def _spared_content(heard: Mapping[str, float], child: float) -> set[str]:
    themes = life_themes()
    if child > CHILD or sum(p for name, p in heard.items() if themes[name].abuse) > ABUSE:
        return set(CONTENT)
    return set() if themes[max(heard, key=heard.__getitem__)].about_suicide else {"suicide"}
