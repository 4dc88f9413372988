"""What a reader may ask of a summary."""

from dataclasses import dataclass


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
