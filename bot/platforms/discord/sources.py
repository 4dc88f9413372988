"""Lists what a request may read."""

from collections.abc import AsyncIterator
from contextlib import suppress
from datetime import datetime

import discord
from discord.utils import snowflake_time

from bot.platforms.discord.access import (
    Channel,
    Readable,
    all_may_read,
    holders_of,
    is_voice,
    lacking,
    may_read,
)
from bot.platforms.discord.routes import has_token
from bot.request import Refusal, Request
from bot.usecases import notices
from bot.usecases.platform import CannotReadError, Source, UnavailableError, Window

NO_HISTORY = "To read that channel I need View Channel and Read Message History in it."
NO_CONNECT = "To read a voice channel's chat I need Connect in it."
NOT_FOR_ASKER = notices.REFUSALS[Refusal.MAY_NOT_READ].text
MORE_PRIVATE = (
    "Not everyone who can see that answer may read that channel, so I can't post it there."
)
AGE_RESTRICTED = "That channel is age-restricted, so I quote it only in an age-restricted channel."


async def find_channel(client: discord.Client, channel_id: str) -> Readable:
    """Archived threads aren't announced, so they are fetched."""
    try:
        channel = client.get_channel(int(channel_id)) or await client.fetch_channel(int(channel_id))
    except (discord.Forbidden, discord.NotFound):
        raise CannotReadError(NO_HISTORY) from None
    if not isinstance(channel, Readable):
        raise CannotReadError("I can read text channels, forums, threads and forum posts.")
    if not isinstance(channel.guild, discord.Guild) or channel.guild.unavailable:
        raise UnavailableError
    return channel


async def list_sources(
    client: discord.Client, request: Request, channel_id: str | None, window: Window
) -> list[Source]:
    guild = client.get_guild(int(request.server_id))
    if guild is None:
        raise CannotReadError("I'm no longer in that server.")
    if guild.unavailable:
        raise UnavailableError
    shown_in = await _shown_in(client, request)
    if channel_id is None:
        asker = await _asker(guild, request)
        found = [
            c
            for c in _whole_server(guild, window)
            if not await objection(c, asker, shown_in, is_private=True)
        ]
        return list(map(_source, found))
    channel = await find_channel(client, channel_id)
    if channel.guild.id != guild.id:
        raise CannotReadError(NOT_FOR_ASKER)
    needs_check = request.asker_id and not _rights_came_with(request)
    reader = await _asker(guild, request) if needs_check else None
    if problem := await objection(channel, reader, shown_in, is_private=request.is_private):
        raise CannotReadError(problem)
    threads = [thread async for thread in _public_threads(channel, window.since)]
    itself = [] if isinstance(channel, discord.ForumChannel) else [channel]
    return list(map(_source, [*itself, *_latest_first(threads)]))


async def objection(
    source: Readable, asker: discord.Member | None, shown_in: Readable | None, *, is_private: bool
) -> str | None:
    """Say why this source must not be quoted there, or with no `shown_in`, in a DM."""
    if lacking(source, "view_channel", "read_message_history"):
        return NO_HISTORY
    if is_voice(source) and lacking(source, "connect"):
        return NO_CONNECT
    if asker and not await may_read(asker, source):
        return NOT_FOR_ASKER
    if source.is_nsfw() and not (shown_in and shown_in.is_nsfw()):
        return AGE_RESTRICTED
    if not is_private and not (shown_in and all_may_read(source, shown_in)):
        return MORE_PRIVATE
    return None


def has_news(channel: Channel, since: datetime) -> bool:
    return not channel.last_message_id or snowflake_time(channel.last_message_id) >= since


async def closed_threads(channel: Readable, since: datetime) -> AsyncIterator[discord.Thread]:
    """The public threads that were archived since then."""
    if isinstance(channel, discord.TextChannel | discord.ForumChannel):
        with suppress(discord.Forbidden, discord.NotFound):
            async for thread in channel.archived_threads(limit=None):
                if thread.archive_timestamp < since:
                    break
                yield thread


def _rights_came_with(request: Request) -> bool:
    """They were checked on arrival, but for that channel and that moment only."""
    return not (request.sources or (request.expires_at and not has_token(request)))


async def _shown_in(client: discord.Client, request: Request) -> Readable | None:
    if not request.channel_id or (request.is_private and not has_token(request)):
        return None
    return await find_channel(client, request.channel_id)


async def _asker(guild: discord.Guild, request: Request) -> discord.Member:
    """Fetched, because without the members intent nothing keeps a cached one up to date."""
    try:
        return await guild.fetch_member(int(request.asker_id))
    except discord.NotFound:
        raise CannotReadError(NOT_FOR_ASKER) from None


async def _public_threads(channel: Readable, since: datetime) -> AsyncIterator[discord.Thread]:
    known = {each.id: each for each in channel.guild.threads if each.parent_id == channel.id}
    known |= {each.id: each async for each in closed_threads(channel, since)}
    for thread in known.values():
        if not thread.is_private() and has_news(thread, since):
            yield thread


def _whole_server(guild: discord.Guild, window: Window) -> list[Channel]:
    channels = [each for each in [*guild.channels, *guild.threads] if isinstance(each, Channel)]
    return _latest_first([c for c in channels if c.last_message_id and has_news(c, window.since)])


def _latest_first(channels: list[Channel] | list[discord.Thread]) -> list[Channel]:
    return sorted(channels, key=lambda each: each.last_message_id or 0, reverse=True)


def _source(channel: Channel) -> Source:
    return Source(str(channel.id), isinstance(channel, discord.Thread), holders_of(channel))
