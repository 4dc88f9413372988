"""What a reader may ask of a summary."""

from dataclasses import dataclass
from enum import StrEnum

from engine.errors import InputError

MAX_POINTS = 500
MAX_WORDS = 10_000


class Method(StrEnum):
    """The briefing, then the methods and baselines of Žagar and Robnik-Šikonja (2021)."""

    BRIEFING = "briefing"
    TEXTRANK = "textrank"
    KMEANS = "kmeans"
    GAUSSIAN_MIXTURE = "gmm"
    LEAD = "lead"
    RANDOM = "random"


class Reduction(StrEnum):
    NONE = "none"
    PCA = "pca"
    UMAP = "umap"


@dataclass(frozen=True)
class SummaryOptions:
    """With neither `points` nor `words`, the length follows the thread."""

    points: int | None = None
    words: int | None = None
    focus: str | None = None
    author: str | None = None
    blocked_words: tuple[str, ...] = ()
    unquotable: frozenset[str] = frozenset()
    """Ids of messages that count as read, but are never quoted or used in a label."""
    method: Method = Method.BRIEFING
    reduction: Reduction = Reduction.NONE

    def __post_init__(self) -> None:
        if self.points is not None and self.words is not None:
            raise InputError("Give the length in points or in words, not both.")
        for unit, length, most in (
            ("points", self.points, MAX_POINTS),
            ("words", self.words, MAX_WORDS),
        ):
            if length is not None and not 1 <= length <= most:
                raise InputError(f"A summary has 1 to {most:,} {unit}, not {length}.")
        if self.reduction != Reduction.NONE and self.method == Method.BRIEFING:
            raise InputError("A reduction needs the method textrank, kmeans or gmm.")
        if (self.focus or self.author) and self.method != Method.BRIEFING:
            raise InputError(f"The {self.method} method takes no focus or author.")
