"""Two directions in an encoder's space, found from a few example sentences.

They hold in every language that the encoder knows, which word lists do not.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from engine.summary.arrays import Floats, unit

_IN_FAVOUR = (
    "I support this, it is a good idea.",
    "This is great and it will help everyone.",
    "Yes, we should do it.",
    "I love the change, it is much better now.",
)
_AGAINST = (
    "I oppose this, it is a bad idea.",
    "This is terrible and it will hurt everyone.",
    "No, we should not do it.",
    "I hate the change, it is much worse now.",
)
_INFORMATIVE = (
    "This setting controls how often the task runs.",
    "You can solve the problem by installing the update.",
    "The new version has been released and adds a feature.",
    "The rule takes effect on Friday for all members.",
    "The failure was caused by a fault in the system.",
    "The proposal would raise costs because demand is growing.",
)
_CHATTER = (
    "lol that's so funny dude",
    "brb, going to sleep now",
    "i dunno, i'll try it later and let you know",
    "oh man I love this so much",
    "reminds me of that scene in the movie",
    "damn, what a crazy day I had",
)


class Encoder(Protocol):
    def encode(self, texts: Sequence[str], max_tokens: int | None = None) -> Floats:
        """Give one unit vector for each text."""


@dataclass(frozen=True)
class Axes:
    stance: Floats
    """From against to in favour."""
    substance: Floats
    """From chatter to information."""


def find_axes(encoder: Encoder) -> Axes:
    def between(low: Sequence[str], high: Sequence[str]) -> Floats:
        return unit(encoder.encode(high).mean(axis=0) - encoder.encode(low).mean(axis=0))

    return Axes(between(_AGAINST, _IN_FAVOUR), between(_CHATTER, _INFORMATIVE))
