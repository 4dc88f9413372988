"""Select: scores every character against a text, cheaply."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from engine.catalogue.entry import CONTENT, Entry
from engine.catalogue.themes import centrality
from engine.mirror.heads import Reading
from engine.mirror.likeness import likeness
from engine.mirror.reader import Reader
from engine.mirror.readings import STRONGEST_THEMES, stored_readings
from engine.runtime.vectors import Floats

CLEARLY_HEARD = 0.2
HEARD_LIFE_WEIGHT = 0.15
"""Where no themes are listed, the ontology's finer ones are the better guide."""


@dataclass(frozen=True)
class Query:
    embedding: Floats
    themes: Floats
    """A weight for each theme, the life themes first."""
    telling: NDArray[np.int8]

    @classmethod
    def of(cls, reading: Reading) -> "Query":
        return cls(reading.embedding, reading.themes, reading.telling)


class Index:
    """An entry's listed life themes stand in for those that the bi-encoder hears in it."""

    def __init__(self, entries: Sequence[Entry], reader: Reader, cache_dir: Path) -> None:
        self.entries = entries
        self._stored = stored_readings(reader, [entry.text for entry in entries], cache_dir)
        self._numbers = {name: number for number, name in enumerate(reader.labels.life)}
        self._theme_count = len(reader.labels.life) + len(reader.labels.ontology)
        self._themes = np.array(self._stored["themes"])
        is_life = self._themes < len(reader.labels.life)
        self._weights = self._stored["weights"] * np.where(is_life, HEARD_LIFE_WEIGHT, 1).astype(
            "f4"
        )
        for position, entry in enumerate(entries):
            known = [theme for theme in entry.themes if theme in self._numbers]
            if listed := centrality(known[:STRONGEST_THEMES]):
                self._weights[position] = 0
                self._weights[position, : len(listed)] = list(listed.values())
                self._themes[position, : len(listed)] = [self._numbers[name] for name in listed]
        self._content = {c: np.array([c in entry.content for entry in entries]) for c in CONTENT}
        films = [f"{e.film.casefold()} {e.year}" if e.film else e.id for e in entries]
        self.films = np.unique(films, return_inverse=True)[1]
        """A number for each entry, which the characters of one film share."""

    def scores(self, query: Query) -> Floats:
        shared = np.einsum("et,et->e", query.themes.take(self._themes), self._weights)
        return likeness(shared, np.einsum("ew,w->e", self._stored["embedding"], query.embedding))

    def query(self, position: int) -> Query:
        """Ask for characters like this entry."""
        themes = np.bincount(self._themes[position], self._weights[position], self._theme_count)
        embedding = self._stored["embedding"][position]
        return Query(embedding, themes.astype(np.float32), self.telling(position))

    def telling(self, position: int) -> NDArray[np.int8]:
        return self._stored["telling"][position, : self._stored["length"][position]]

    def with_themes(self, themes: Collection[str]) -> NDArray[np.bool]:
        """Mark the entries that have any of these life themes."""
        wanted = np.zeros(self._theme_count, bool)
        wanted[[self._numbers[theme] for theme in themes]] = True
        hits = np.flatnonzero(wanted.take(self._themes))
        least = CLEARLY_HEARD * HEARD_LIFE_WEIGHT
        marks = np.zeros(len(self.entries), bool)
        marks[hits[self._weights.take(hits) >= least] // STRONGEST_THEMES] = True
        return marks

    def with_content(self, content: str) -> NDArray[np.bool]:
        return self._content[content]
