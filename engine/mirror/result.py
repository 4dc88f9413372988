"""What the mirror answers."""

from dataclasses import dataclass
from typing import Literal

Outcome = Literal["matches", "no_match", "support"]
Reason = Literal["not_a_story", "nobody_fits", "own_life", "someone_else", "unsafe"]


@dataclass(frozen=True)
class Match:
    id: str
    character: str
    film: str
    year: int | None
    why: str
    score: float


@dataclass(frozen=True)
class Mirror:
    """`reason` says why there are no characters, and so which words to answer with.

    With `no_match` it is `not_a_story` (a greeting, a recipe) or `nobody_fits`. With `support`
    it is `own_life` (suicide or self-harm), `someone_else` (fear for another person) or
    `unsafe` (the writer is in danger from someone).
    """

    outcome: Outcome
    themes: tuple[str, ...] = ()
    matches: tuple[Match, ...] = ()
    reason: Reason | None = None
