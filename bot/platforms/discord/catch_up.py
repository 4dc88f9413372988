"""Picks up the mentions that came while the bot was away.

Discord replays events when a session resumes, but not for a new one. So each new session reads
history from where the last one is known to have been listening.
"""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial

import discord
import structlog
from discord.utils import utcnow
from sqlalchemy.exc import SQLAlchemyError

from bot.platforms.discord.access import Channel, Readable, lacking
from bot.platforms.discord.errors import translated
from bot.platforms.discord.mentions import answered_by, calls_on
from bot.platforms.discord.sources import closed_threads, has_news
from bot.store.store import Store
from bot.usecases.platform import UndeliverableError

log = structlog.get_logger()

LONGEST_GAP = timedelta(days=3)
# A mention may be heard but not yet stored, and this clock may differ from Discord's.
_OVERLAP = timedelta(minutes=5)
_SHORTEST_AUTO_ARCHIVE = timedelta(hours=1)
_ROUND_SECONDS = 15
_DIRECT_MESSAGES = 0
"""Stands in for a server's id, so that they have a cursor too."""


class CatchUp:
    def __init__(
        self,
        client: discord.Client,
        store: Store,
        on_mention: Callable[[discord.Message], Awaitable[None]],
    ) -> None:
        self._client = client
        self._cursors = store.cursors
        self._usage = store.usage
        self._on_mention = on_mention
        self._up_to_date: set[int] = set()
        self._heard_until: datetime | None = None
        self._news = asyncio.Event()

    def heard(self, message: discord.Message) -> None:
        """Only an event proves that the bot was listening: a dead connection looks like a calm."""
        self._heard_until = message.created_at

    def fell_behind(self, guild: discord.Guild | None) -> None:
        """Events of this server were lost, so its cursor stays put until history is read."""
        self._up_to_date.discard(guild.id if guild else _DIRECT_MESSAGES)
        self._news.set()

    def new_session(self) -> None:
        self._up_to_date.clear()

    async def run(self) -> None:
        while True:
            self._news.clear()
            for guild in self._client.guilds:
                if not (guild.unavailable or guild.id in self._up_to_date):
                    await self._catch_up(guild.id, partial(_channels_active_since, guild))
            if _DIRECT_MESSAGES not in self._up_to_date:
                await self._catch_up(_DIRECT_MESSAGES, self._known_direct_channels)
            if self._heard_until:
                with suppress(SQLAlchemyError):
                    await self._advance(self._up_to_date, self._heard_until)
            with suppress(TimeoutError):
                async with asyncio.timeout(_ROUND_SECONDS):
                    await self._news.wait()

    async def _catch_up(
        self, server_id: int, channels: Callable[[datetime], AsyncIterator[discord.abc.Messageable]]
    ) -> None:
        # Marked first, so that falling behind again in the middle of this is not overwritten.
        self._up_to_date.add(server_id)
        try:
            started = utcnow()
            since = await self._resume_point(server_id)
            async for channel in channels(since):
                with suppress(UndeliverableError), translated():  # deleted, or hidden just now
                    await self._read(channel, since)
            await self._advance([server_id], started)
        except Exception:  # one server's trouble must not stop the rest
            self._up_to_date.discard(server_id)
            log.exception("will catch up later", server=server_id)

    async def _known_direct_channels(self, since: datetime) -> AsyncIterator[discord.DMChannel]:
        """Discord won't list a bot's direct messages, so only the ledger's are searched."""
        for channel_id in await asyncio.to_thread(self._usage.private_channels):
            with suppress(UndeliverableError), translated():
                channel = await self._client.fetch_channel(int(channel_id))
                if isinstance(channel, discord.DMChannel):
                    yield channel

    async def _resume_point(self, server_id: int) -> datetime:
        seen_until = await asyncio.to_thread(self._cursors.seen_until, str(server_id))
        if seen_until is None:
            await self._advance([server_id], utcnow())
        return max(seen_until or utcnow() - _OVERLAP, utcnow() - LONGEST_GAP)

    async def _advance(self, guild_ids: Iterable[int], moment: datetime) -> None:
        servers = [str(guild_id) for guild_id in guild_ids]
        await asyncio.to_thread(self._cursors.advance, servers, moment - _OVERLAP)

    async def _read(self, channel: discord.abc.Messageable, since: datetime) -> None:
        bot_id = self._client.user.id if self._client.user else 0
        unanswered: dict[int, discord.Message] = {}
        async for message in channel.history(limit=None, after=since):
            if calls_on(message, bot_id):
                unanswered[message.id] = message
            # The ledger knows these too, unless the database is new.
            elif mention_id := answered_by(message, bot_id):
                unanswered.pop(mention_id, None)
        for mention in unanswered.values():
            await self._on_mention(mention)


async def _channels_active_since(guild: discord.Guild, since: datetime) -> AsyncIterator[Channel]:
    threads_may_have_closed = utcnow() - since > _SHORTEST_AUTO_ARCHIVE
    for channel in [*guild.channels, *guild.threads]:
        if not isinstance(channel, Readable) or lacking(channel, "read_message_history"):
            continue
        if isinstance(channel, Channel) and has_news(channel, since):
            yield channel
        if threads_may_have_closed:
            async for thread in closed_threads(channel, since):
                yield thread
