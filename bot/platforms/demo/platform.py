"""The invented community, as the use cases see it. It is the smallest example of a platform."""

import asyncio
from collections.abc import Collection
from dataclasses import replace

from bot.platforms.demo.community import Community
from bot.request import Request
from bot.store.quotes import Correction
from bot.usecases.answers import Answer
from bot.usecases.platform import CannotReadError, Conversation, Nearby, OnPage, Source, Window


class DemoPlatform:
    name = "demo"

    def __init__(self, community: Community) -> None:
        self._community = community
        self.answers: asyncio.Queue[Answer] = asyncio.Queue()

    async def words(self, request: Request) -> str | None:
        return self._community.mention.text

    async def nearby(self, request: Request) -> Nearby:
        return Nearby()

    async def sources(
        self, request: Request, channel_id: str | None, window: Window
    ) -> list[Source]:
        channels = self._community.channels
        if channel_id and channel_id not in channels:
            raise CannotReadError("There is no such channel.")
        return [Source(name) for name in channels if channel_id in (None, name)]

    async def read(self, source: Source, window: Window, on_page: OnPage) -> Conversation:
        channel = self._community.channels[source.id]
        recent = [m for m in channel.messages if m.time and window.since <= m.time < window.until]
        return Conversation(replace(channel, messages=tuple(recent)))

    async def show_progress(self, request: Request, messages_read: int) -> None:
        """Reading from memory takes no time."""

    async def deliver(self, request: Request, answer: Answer, *, again: bool) -> str:
        self.answers.put_nowait(answer)
        return ""

    async def texts(self, source_id: str, message_ids: Collection[str]) -> dict[str, str]:
        messages = self._community.channels[source_id].messages
        return {message.id: message.text for message in messages if message.id in message_ids}

    async def take_out(self, correction: Correction) -> None:
        """What a terminal has printed can't be changed."""
