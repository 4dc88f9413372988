"""The invented community, as the use cases see it. It is the smallest example of a platform."""

import asyncio
from dataclasses import replace

from bot.platforms.demo.community import Community
from bot.request import Request
from bot.usecases.answers import Answer
from bot.usecases.platform import CannotReadError, Conversation, Window


class DemoPlatform:
    name = "demo"

    def __init__(self, community: Community) -> None:
        self._community = community
        self.answers: asyncio.Queue[Answer] = asyncio.Queue()

    async def story(self, request: Request) -> str:
        return self._community.mention.text

    async def read(self, request: Request, channel_id: str, window: Window) -> Conversation:
        if not (channel := self._community.channels.get(channel_id)):
            raise CannotReadError("There is no such channel.")
        recent = [each for each in channel.messages if each.time and each.time >= window.since]
        return Conversation(replace(channel, messages=tuple(recent)))

    async def deliver(self, request: Request, answer: Answer, *, again: bool) -> str:
        self.answers.put_nowait(answer)
        return request.id
