"""The Theme Ontology: notes on what characters went through, each under a theme."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Container, Sequence
from dataclasses import dataclass
from pathlib import Path

import totolo

from engine.catalogue.themes import life_themes
from engine.errors import InputError
from export.corpus.example import Example

TRAINING_BUCKETS = range(8)
PERSONAL = "personal human experience"
RAREST_THEME = 3
FULLY_TRUSTED_NOTES = 30


@dataclass(frozen=True)
class Note:
    story: str
    text: str
    themes: tuple[str, ...]


class Ontology:
    def __init__(self, folder: Path) -> None:
        self._source = totolo.files(str(folder))
        if PERSONAL not in self._source.theme:
            raise InputError(f"{folder} holds no Theme Ontology: name its `notes` folder.")
        self.personal = {theme.name for theme in self._source.theme[PERSONAL].descendants()}

    def notes(self, buckets: Container[int], themes: Container[str], min_words: int) -> list[Note]:
        """List the distinct notes on these themes, from the stories that hash to these buckets."""
        found: dict[tuple[str, str], set[str]] = defaultdict(set)
        for story in self._source.stories():
            if int(hashlib.sha256(story.name.encode()).hexdigest(), 16) % 10 not in buckets:
                continue
            for _, entry in story.iter_theme_entries():
                words = entry.motivation.split()
                if entry.keyword in themes and len(words) >= min_words:
                    found[story.name, " ".join(words)].add(entry.keyword)
        return [Note(*key, tuple(sorted(names))) for key, names in sorted(found.items())]

    def training_notes(self) -> list[Note]:
        mapped = {name for theme in life_themes().values() for name in theme.ontology}
        return self.notes(TRAINING_BUCKETS, self.personal | mapped, min_words=6)


def frequent_themes(notes: Sequence[Note]) -> list[str]:
    counts = Counter(theme for note in notes for theme in note.themes)
    return sorted(theme for theme, count in counts.items() if count >= RAREST_THEME)


def note_examples(notes: Sequence[Note]) -> list[Example]:
    """Label notes with life themes too, trusting each less the more notes its theme has.

    The ontology has a thousand notes on friendship and none on dementia care; counted alike,
    they would let generic themes crowd out specific ones.
    """
    life_of = {name: theme.name for theme in life_themes().values() for name in theme.ontology}
    lives = [{life_of[name]: 1.0 for name in note.themes if name in life_of} for note in notes]
    counts = Counter(name for life in lives for name in life)
    return [
        Example(
            note.text,
            life=life,
            trust=0.5 * min([1.0, *(FULLY_TRUSTED_NOTES / counts[name] for name in life)]),
            ontology=note.themes,
        )
        for note, life in zip(notes, lives, strict=True)
    ]
