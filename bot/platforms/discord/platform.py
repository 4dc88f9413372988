"""Discord, as the use cases see it."""

import asyncio
from collections.abc import Collection, MutableMapping
from dataclasses import replace

import discord

from bot.platforms.discord import messages
from bot.platforms.discord.access import Channel, Readable, all_may_read, lacking
from bot.platforms.discord.errors import translated
from bot.platforms.discord.held import Typed
from bot.platforms.discord.history import History
from bot.platforms.discord.members import with_nicknames
from bot.platforms.discord.mentions import PLATFORM, focus_in, words_in
from bot.platforms.discord.posting import Posting
from bot.platforms.discord.routes import is_mention
from bot.platforms.discord.sources import NO_HISTORY, find_channel, list_sources
from bot.request import Kind, Request
from bot.store.quotes import Correction
from bot.store.servers import Servers
from bot.usecases.answers import Answer, Digest, Report
from bot.usecases.platform import (
    CannotReadError,
    Conversation,
    Nearby,
    OnPage,
    Source,
    UndeliverableError,
    Window,
)
from engine.threads.thread import Message

NO_INTENT = (
    "I can't read messages yet. Whoever runs this bot needs to switch on Message Content Intent "
    "on its Bot page at <https://discord.com/developers/applications>, and then restart it."
)


class DiscordPlatform:
    name = PLATFORM

    def __init__(
        self,
        client: discord.Client,
        held: MutableMapping[str, Typed],
        servers: Servers,
        local_helplines: str,
    ) -> None:
        self.history = History()
        self._client = client
        self._held = held
        self._servers = servers
        self._posting = Posting(client, local_helplines)

    @property
    def bot_id(self) -> int:
        return self._client.user.id if self._client.user else 0

    async def words(self, request: Request) -> str | None:
        if request.options.subject_id:
            return ""
        if typed := self._held.get(request.id):
            words = typed.words
        elif not is_mention(request):  # a command, which unlike a message can't be fetched again
            return None
        else:
            words = words_in(await self._mention(request), self.bot_id)
        return focus_in(words) if request.kind is Kind.SUMMARY and is_mention(request) else words

    async def nearby(self, request: Request) -> Nearby:
        if (typed := self._held.get(request.id)) and typed.nearby:
            return typed.nearby
        place = self._place(request)
        with translated():
            if subject_id := request.options.subject_id:
                return self.picked(await messages.fetch(place, int(subject_id)), request.channel_id)
            if not is_mention(request):
                return Nearby()
            mention = await self._mention(request)
            channel = (
                await find_channel(self._client, request.channel_id) if request.server_id else None
            )
            is_thread = isinstance(channel, discord.Thread)
            opening = await messages.fetch(channel, channel.id) if channel and is_thread else None
        # Where some can't read history, the reply would tell them what another's message is about.
        is_open = channel is None or all_may_read(channel, channel)
        pointed_at, opening = (
            each if each and (is_open or each.author.id == mention.author.id) else None
            for each in (messages.replied_to(mention), opening)
        )
        nearby = Nearby(self._story(pointed_at), self._story(opening))
        found = [each.text for each in (nearby.pointed_at, nearby.opening) if each]
        if found and not any(found) and not request.refusal:
            self._need_intent()
        return nearby

    def picked(self, message: discord.Message | None, channel_id: str) -> Nearby:
        """A message that was chosen from its menu, with no other to fall back on."""
        story = self._story(message)
        return Nearby(story, story if story and story.id == channel_id else None)

    async def sources(
        self, request: Request, channel_id: str | None, window: Window
    ) -> list[Source]:
        if request.kind is not Kind.OVERVIEW:  # which only counts
            self._need_intent()
        with translated():
            return await list_sources(self._client, request, channel_id, window)

    async def read(self, source: Source, window: Window, on_page: OnPage) -> Conversation:
        with translated():
            channel = await find_channel(self._client, source.id)
            if not isinstance(channel, Channel):
                raise CannotReadError(NO_HISTORY)
            try:
                return await self.history.read(channel, window, on_page)
            except (discord.Forbidden, discord.NotFound):
                raise CannotReadError(NO_HISTORY) from None

    async def show_progress(self, request: Request, messages_read: int) -> None:
        with translated():
            await self._posting.show_progress(request, messages_read)

    async def deliver(self, request: Request, answer: Answer, *, again: bool) -> str:
        with translated():
            if isinstance(answer, Report | Digest):
                answer = await self._signed(request, answer)
            answer_id = await self._posting.deliver(request, answer, again=again)
        self._held.pop(request.id, None)
        return answer_id

    async def texts(self, source_id: str, message_ids: Collection[str]) -> dict[str, str]:
        """Where the bot can no longer look, it can't vouch for its quotes, and so has none."""
        self._need_intent()
        with translated():
            try:
                channel = await find_channel(self._client, source_id)
                if lacking(channel, "read_message_history"):
                    return {}
                found = [await messages.fetch(channel, int(each)) for each in message_ids]
            except (CannotReadError, discord.Forbidden):
                return {}
        return {str(message.id): message.content for message in found if message}

    async def take_out(self, correction: Correction) -> None:
        with translated():
            await self._posting.take_out(
                correction.request, correction.answer_id, correction.message_ids
            )

    async def _signed(self, request: Request, answer: Report | Digest) -> Report | Digest:
        channel = self._client.get_channel(int((request.sources or [request.channel_id])[0]))
        guild = self._client.get_guild(int(request.server_id))
        if guild is None:
            raise UndeliverableError("the bot has left the server")
        if isinstance(answer, Digest):
            answer = replace(answer, server=guild.name)
        rules = await asyncio.to_thread(self._servers.rules, request.server_id)
        return await with_nicknames(
            answer, guild, channel if isinstance(channel, Readable) else None, rules
        )

    async def _mention(self, request: Request) -> discord.Message:
        with translated():
            try:
                return await self._place(request).fetch_message(int(request.id))
            except discord.Forbidden:
                raise CannotReadError(NO_HISTORY) from None

    def _story(self, message: discord.Message | None) -> Message | None:
        if message is None:
            return None
        return replace(messages.neutral(message), text=words_in(message, self.bot_id))

    def _place(self, request: Request) -> discord.PartialMessageable:
        guild_id = int(request.server_id) if request.server_id else None
        return self._client.get_partial_messageable(int(request.channel_id), guild_id=guild_id)

    def _need_intent(self) -> None:
        if not self._client.intents.message_content:
            raise CannotReadError(NO_INTENT)
