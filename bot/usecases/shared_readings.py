"""Lets the digests of one period read each source once."""

import asyncio
from collections.abc import Awaitable, Callable, Collection
from dataclasses import dataclass, field

from cachetools import TTLCache

from bot.usecases.platform import Conversation, Source, Window

_MOST_MESSAGES = 50_000
_SECONDS = 300


@dataclass
class _Reading:
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    conversation: Conversation | None = None
    changed: set[str] = field(default_factory=set)

    def __len__(self) -> int:
        return 1 + (len(self.conversation.thread.messages) if self.conversation else 0)


class SharedReadings:
    def __init__(self) -> None:
        self._readings: TTLCache[tuple[Source, Window], _Reading] = TTLCache(
            _MOST_MESSAGES, _SECONDS, getsizeof=len
        )

    async def get(
        self, source: Source, window: Window, read: Callable[[], Awaitable[Conversation]]
    ) -> Conversation:
        reading = self._readings.setdefault((source, window), _Reading())
        async with reading.turn:
            known = reading.conversation
            if known and reading.changed.isdisjoint(each.id for each in known.thread.messages):
                return known
            reading.conversation, reading.changed = None, set()
            reading.conversation = conversation = await read()
            # One that left the cache meanwhile has missed changes, and must not come back.
            if self._readings.get((source, window)) is reading:
                self._readings[source, window] = reading  # weighs it again
            return conversation

    def note_changed(self, message_ids: Collection[str]) -> None:
        for reading in list(self._readings.values()):
            reading.changed.update(message_ids)

    def expire(self) -> None:
        self._readings.expire()

    def clear(self) -> None:
        self._readings.clear()
