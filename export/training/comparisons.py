"""Finds what the CCM should learn from: Select's own best candidates, with a grade for each."""

import random
from collections.abc import Callable, Mapping, Sequence

import numpy as np

from engine.mirror.heads import Reading
from engine.mirror.likeness import likeness
from engine.runtime.vectors import Floats
from export.corpus.example import Example
from export.corpus.pairs import Comparison

SELECTED = 20
COMPARED = 6


def story_comparisons(
    stories: Sequence[Example],
    entries: Sequence[Example],
    readings: Mapping[str, Reading],
    life: Sequence[str],
) -> list[Comparison]:
    """The character that a story was written for beats others who only share its themes."""

    def grade(story: Example, entry: Example) -> float:
        shared = sum(weight * entry.life.get(theme, 0) for theme, weight in story.life.items())
        return min(shared, 1.25) + (story.group == entry.group)

    listed = np.array([[entry.life.get(name, 0) for name in life] for entry in entries], np.float32)
    return _hard_comparisons(stories, entries, listed, readings, grade)


def note_comparisons(notes: Sequence[Example], readings: Mapping[str, Reading]) -> list[Comparison]:
    def grade(note: Example, other: Example) -> float:
        return float(not set(note.ontology).isdisjoint(other.ontology))

    heard = np.array([readings[note.text].themes for note in notes])
    return _hard_comparisons(notes, notes, heard, readings, grade)


def _hard_comparisons(
    queries: Sequence[Example],
    pool: Sequence[Example],
    themes: Floats,
    readings: Mapping[str, Reading],
    grade: Callable[[Example, Example], float],
) -> list[Comparison]:
    rng = random.Random(0)
    embeddings = np.array([readings[example.text].embedding for example in pool])
    by_group = {example.group: example for example in pool if example.group}
    comparisons = []
    for query in queries:
        reading = readings[query.text]
        shared = themes @ reading.themes[: themes.shape[1]]
        best = np.argsort(-likeness(shared, embeddings @ reading.embedding))[:SELECTED]
        selected = [pool[position] for position in best if pool[position].text != query.text]
        others = rng.sample(selected, min(COMPARED, len(selected)))
        if query.group in by_group:
            others[0] = by_group[query.group]
        grades = {other.text: grade(query, other) for other in others}
        if len(set(grades.values())) > 1:
            comparisons.append(Comparison(query.text, grades))
    return comparisons
