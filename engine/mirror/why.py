"""Picks the line of a character's entry that says why they fit a story."""

from collections.abc import Sequence
from itertools import islice

import numpy as np

from engine.catalogue.entry import Entry
from engine.mirror.heads import Reading
from engine.mirror.labels import WINDOW_TOKENS
from engine.mirror.likeness import likeness
from engine.mirror.reader import Reader
from engine.text.sentences import split_sentences

MOST_SENTENCES = 8
OPENING_BONUS = 0.5  # an entry's first sentence is the likeliest to stand alone


def why_lines(reader: Reader, story: Reading, entries: Sequence[Entry]) -> list[str]:
    choices = [split_sentences(entry.text)[:MOST_SENTENCES] for entry in entries]
    readings = iter(reader.read([line for lines in choices for line in lines], WINDOW_TOKENS))
    return [lines[_closest(story, [*islice(readings, len(lines))])] for lines in choices]


def _closest(story: Reading, lines: Sequence[Reading]) -> int:
    scores = likeness(
        np.array([line.life @ story.life for line in lines]),
        np.array([line.embedding @ story.embedding for line in lines]),
    )
    scores[0] += OPENING_BONUS
    return int(scores.argmax())
