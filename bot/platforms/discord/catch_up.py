"""Picks up the mentions that came while the bot was away.

Discord replays events when a session resumes, but not for a new one. So each new session reads
history from where the last one is known to have been listening.
"""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import suppress
from datetime import datetime, timedelta

import discord
import structlog
from discord.utils import snowflake_time, utcnow
from sqlalchemy.exc import SQLAlchemyError

from bot.platforms.discord.errors import translated
from bot.platforms.discord.history import Channel
from bot.platforms.discord.mentions import answered_by, calls_on
from bot.store.cursors import Cursors
from bot.usecases.platform import UndeliverableError

log = structlog.get_logger()

LONGEST_GAP = timedelta(days=3)
# A mention may be heard but not yet stored, and this clock may differ from Discord's.
_OVERLAP = timedelta(minutes=5)
_SHORTEST_AUTO_ARCHIVE = timedelta(hours=1)
_ROUND_SECONDS = 15


class CatchUp:
    def __init__(
        self,
        client: discord.Client,
        cursors: Cursors,
        on_mention: Callable[[discord.Message], Awaitable[None]],
    ) -> None:
        self._client = client
        self._cursors = cursors
        self._on_mention = on_mention
        self._up_to_date: set[int] = set()
        self._heard_until: datetime | None = None
        self._news = asyncio.Event()

    def heard(self, message: discord.Message) -> None:
        """Only an event proves that the bot was listening: a dead connection looks like a calm."""
        self._heard_until = message.created_at

    def fell_behind(self, guild: discord.Guild) -> None:
        """Events of this server were lost, so its cursor stays put until history is read."""
        self._up_to_date.discard(guild.id)
        self._news.set()

    def new_session(self) -> None:
        self._up_to_date.clear()

    async def run(self) -> None:
        while True:
            self._news.clear()
            for guild in self._client.guilds:
                if not (guild.unavailable or guild.id in self._up_to_date):
                    await self._catch_up(guild)
            if self._heard_until:
                with suppress(SQLAlchemyError):
                    await self._advance(self._up_to_date, self._heard_until)
            with suppress(TimeoutError):
                async with asyncio.timeout(_ROUND_SECONDS):
                    await self._news.wait()

    async def _catch_up(self, guild: discord.Guild) -> None:
        # Marked first, so that falling behind again in the middle of this is not overwritten.
        self._up_to_date.add(guild.id)
        try:
            started = utcnow()
            since = await self._resume_point(guild)
            async for channel in _channels_active_since(guild, since):
                with suppress(UndeliverableError), translated():  # deleted, or hidden just now
                    await self._read(channel, since)
            await self._advance([guild.id], started)
        except Exception:  # one server's trouble must not stop the rest
            self._up_to_date.discard(guild.id)
            log.exception("will catch up later", server=guild.id)

    async def _resume_point(self, guild: discord.Guild) -> datetime:
        seen_until = await asyncio.to_thread(self._cursors.seen_until, str(guild.id))
        if seen_until is None:
            await self._advance([guild.id], utcnow())
        return max(seen_until or utcnow() - _OVERLAP, utcnow() - LONGEST_GAP)

    async def _advance(self, guild_ids: Iterable[int], moment: datetime) -> None:
        servers = [str(guild_id) for guild_id in guild_ids]
        await asyncio.to_thread(self._cursors.advance, servers, moment - _OVERLAP)

    async def _read(self, channel: Channel, since: datetime) -> None:
        bot_id = channel.guild.me.id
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
    def may_read(channel: discord.abc.GuildChannel | discord.Thread) -> bool:
        return channel.permissions_for(guild.me).read_message_history

    def may_have_news(channel: Channel) -> bool:
        return not channel.last_message_id or snowflake_time(channel.last_message_id) >= since

    channels = [*guild.channels, *(thread for thread in guild.threads if thread.parent)]
    threads_may_have_closed = utcnow() - since > _SHORTEST_AUTO_ARCHIVE
    for channel in filter(may_read, channels):
        if isinstance(channel, Channel) and may_have_news(channel):
            yield channel
        if threads_may_have_closed and isinstance(
            channel, discord.TextChannel | discord.ForumChannel
        ):
            with suppress(UndeliverableError), translated():
                async for thread in channel.archived_threads(limit=None):
                    if thread.archive_timestamp < since:
                        break
                    yield thread
