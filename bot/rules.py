"""What a server's moderators have chosen."""

from dataclasses import dataclass
from enum import StrEnum

from engine.errors import InputError

MOST_BLOCKED_WORDS = 200
LONGEST_BLOCKED_WORD = 60
MOST_PER_HOUR = 1000
HIGHEST_MINIMUM = 1000


class Scope(StrEnum):
    """Whose message a bare mention may have mirrored."""

    OWN = "own"
    OPENING = "opening"
    """One's own, or the post that opens the thread."""
    ANY = "any"


@dataclass(frozen=True)
class Rules:
    moderator_roles: frozenset[str] = frozenset()
    """Beside those whom the platform itself calls moderators."""
    excluded: frozenset[str] = frozenset()
    """Channels that are never read, and where nothing is mirrored."""
    mirror_off: frozenset[str] = frozenset()
    scope: Scope = Scope.OPENING
    stories_per_hour: int = 120
    readings_per_hour: int = 60
    """These two are for each member. Moderators have no cooldown, and 0 means nobody has."""
    blocked_words: frozenset[str] = frozenset()
    fewest_messages: int = 5
    """A shorter thread or topic stays out of digests."""
    is_paused: bool = False

    def __post_init__(self) -> None:
        if not all(
            0 <= n <= MOST_PER_HOUR for n in (self.stories_per_hour, self.readings_per_hour)
        ):
            raise InputError(
                f"A cooldown allows 1 to {MOST_PER_HOUR:,} an hour, or 0 for no limit."
            )
        if not 1 <= self.fewest_messages <= HIGHEST_MINIMUM:
            raise InputError(f"The minimum thread length is 1 to {HIGHEST_MINIMUM:,} messages.")
        if len(self.blocked_words) > MOST_BLOCKED_WORDS:
            raise InputError(f"At most {MOST_BLOCKED_WORDS} words can be blocked.")
        if not all(0 < len(word) <= LONGEST_BLOCKED_WORD for word in self.blocked_words):
            raise InputError(f"A blocked word has 1 to {LONGEST_BLOCKED_WORD} characters.")

    def excludes(self, *channel_ids: str) -> bool:
        return not self.excluded.isdisjoint(channel_ids)

    def mirrors_in(self, *channel_ids: str) -> bool:
        return (self.excluded | self.mirror_off).isdisjoint(channel_ids)
