"""Answers a story with characters, and a character with others like them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from engine.mirror.care import danger_in, suitable
from engine.mirror.ending import heart_of
from engine.mirror.heads import Reading
from engine.mirror.index import Index, Query
from engine.mirror.ranking import CANDIDATES, Ranked, refine, select
from engine.mirror.reader import Reader
from engine.mirror.result import Match, Mirror
from engine.mirror.story import MAX_TOKENS, story_text
from engine.mirror.why import why_lines
from engine.runtime.session import Session

NOT_A_STORY = 0.35
FAINTEST_THEME = 0.1
SECOND_THEME_SHARE = 0.35
PADDING_GAP = 1.5
"""A character who scores this far below the first would only be padding."""


@dataclass(frozen=True)
class Matcher:
    reader: Reader
    ccm: Session
    index: Index

    def mirror(self, story: str, top: int, *, refined: bool = True) -> Mirror:
        text = story_text(story)
        if not any(character.isalpha() for character in text):
            return Mirror("no_match", reason="not_a_story")
        [whole] = self.reader.read([text], MAX_TOKENS)
        if danger := danger_in(self.reader, text, whole):
            return Mirror("support", reason=danger)
        reading = heart_of(self.reader, text, whole)
        if reading.kind["not_a_story"] > NOT_A_STORY:
            return Mirror("no_match", reason="not_a_story")

        themes = _clearest(self._heard(reading))
        allowed = self.index.with_themes(themes)
        for part in (whole,) if reading is whole else (whole, reading):
            allowed &= suitable(self.index, self._heard(part), part.child)
        best = self._without_repeats(self._rank(Query.of(reading), allowed, 2 * top, refined))[:top]
        best = [found for found in best if found.score > best[0].score - PADDING_GAP]
        if not best:
            return Mirror("no_match", reason="nobody_fits")

        entries = [self.index.entries[found.position] for found in best]
        whys = why_lines(self.reader, reading, entries)
        matches = [
            Match(entry.id, entry.character, entry.film, entry.year, why, round(found.score, 3))
            for entry, why, found in zip(entries, whys, best, strict=True)
        ]
        return Mirror("matches", themes, tuple(matches))

    def similar(self, position: int, top: int, *, refined: bool = True) -> list[Ranked]:
        """Rank the characters of other films by their likeness to this entry."""
        elsewhere = self.index.films != self.index.films[position]
        return self._rank(self.index.query(position), elsewhere, top, refined)[:top]

    def _heard(self, reading: Reading) -> dict[str, float]:
        return dict(zip(self.reader.labels.life, reading.life.tolist(), strict=True))

    def _rank(
        self, query: Query, allowed: NDArray[np.bool], count: int, refined: bool
    ) -> list[Ranked]:
        selected = select(self.index, query, allowed, max(CANDIDATES, count))
        return refine(self.ccm, self.index, query, selected) if refined else selected

    def _without_repeats(self, ranked: Sequence[Ranked]) -> list[Ranked]:
        """Keep one character of each film, and one film of a character who is in several."""
        kept, films, names = [], set(), set()
        for found in ranked:
            film = self.index.films[found.position]
            name = self.index.entries[found.position].character
            if film not in films and name not in names:
                kept.append(found)
                films.add(film)
                names.add(name)
        return kept


def _clearest(heard: Mapping[str, float]) -> tuple[str, ...]:
    """Name the strongest theme, and the next one where it comes close."""
    strongest = sorted(heard, key=heard.__getitem__, reverse=True)[:2]
    floor = max(FAINTEST_THEME, SECOND_THEME_SHARE * heard[strongest[0]])
    return tuple(theme for theme in strongest if heard[theme] >= floor)
