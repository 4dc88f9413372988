"""What people typed for the bot, held in memory until it is answered."""

from dataclasses import dataclass

from cachetools import TTLCache

from bot.usecases.platform import Nearby

_MOST = 2000
_SECONDS = 900


@dataclass(frozen=True)
class Typed:
    words: str = ""
    nearby: Nearby | None = None


def holding_cache() -> TTLCache[str, Typed]:
    """By request id. It outlives a connection, so a reconnect loses nobody's form."""
    return TTLCache(_MOST, _SECONDS)
