"""A summary while it is being chosen, and how long it may get."""

import math
from dataclasses import dataclass, field

from engine.summary.options import MAX_POINTS, SummaryOptions
from engine.summary.reading import Reading
from engine.text.words import length_in_words

_WORDS_PER_QUOTE = 16


@dataclass(frozen=True)
class Pick:
    passage: int
    answers: int | None = None
    """The picked passage that this one responds to."""


@dataclass
class Draft:
    reading: Reading
    options: SummaryOptions
    picks: list[Pick] = field(default_factory=list)
    """Best first."""
    words: int = 0

    @property
    def is_open_ended(self) -> bool:
        return self.options.points is None and self.options.words is None

    @property
    def quotes_wanted(self) -> int:
        """Unless it is given, this grows by about one each time the thread doubles."""
        if self.options.words:
            return math.ceil(self.options.words / _WORDS_PER_QUOTE)
        sentences = max(1, len(self.reading.passages))
        return self.options.points or min(
            12, math.ceil(sentences / 3), max(1, round(1.25 * math.log2(sentences)))
        )

    @property
    def room(self) -> float:
        """About how many more quotes fit."""
        if self.options.words and len(self.picks) < MAX_POINTS:
            return (self.options.words - self.words) / _WORDS_PER_QUOTE
        return self.quotes_wanted - len(self.picks)

    def add(self, passage: int, answers: int | None = None) -> None:
        self.picks.append(Pick(passage, answers))
        self.words += length_in_words(self.reading.passages[passage].text)
