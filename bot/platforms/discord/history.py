"""Reads channels, and remembers for a few minutes what it has read."""

import asyncio
import time
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime, timedelta

import discord
from cachetools import TLRUCache
from discord.utils import time_snowflake

from bot.platforms.discord.access import Channel
from bot.platforms.discord.messages import Entry, entry_for
from bot.usecases.platform import Conversation, OnPage, Window
from engine.threads.thread import Thread

MOST_MESSAGES = 100_000
SECONDS = 900
_PAGE = 100


@dataclass
class _Stretch:
    """Holds every entry whose id is in `known`, and may hold others."""

    guild_id: int
    known: range = range(0)
    is_current: bool = False
    """It reaches the channel's latest message, so each new one can extend it."""
    entries: dict[int, Entry] = field(default_factory=dict)
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    expires: float = field(default_factory=lambda: time.monotonic() + SECONDS)

    def __len__(self) -> int:
        return min(1 + len(self.entries), MOST_MESSAGES)

    def between(self, low: int, high: int) -> list[Entry]:
        return [self.entries[each] for each in sorted(self.entries) if low <= each < high]

    def learn(self, low: int, high: int) -> None:
        if low <= self.known.stop and self.known.start <= high and self.known:
            low, high = min(low, self.known.start), max(high, self.known.stop)
        self.known = range(low, high)


class History:
    """Every event must be passed on to it, and it must be cleared when any went unheard."""

    def __init__(self) -> None:
        self._stretches: TLRUCache[int, _Stretch] = TLRUCache(
            MOST_MESSAGES, lambda _, stretch, _now: stretch.expires, getsizeof=len
        )

    async def read(self, channel: Channel, window: Window, on_page: OnPage) -> Conversation:
        is_thread = isinstance(channel, discord.Thread)
        low = 0 if is_thread and window.whole_thread else _first_id_from(window.since)
        high = _first_id_from(window.until)
        stretch = self._stretches.setdefault(channel.id, _Stretch(channel.guild.id))
        async with stretch.turn:
            reached = await _fill(stretch, channel, range(low, high), window, on_page)
            stretch.learn(reached, high)
            stretch.is_current = (channel.last_message_id or -1) in stretch.known
            if self._stretches.get(channel.id) is stretch:
                self._stretches[channel.id] = stretch  # weighs it again
        entries = stretch.between(max(low, reached), high)
        messages = [entry.message for entry in entries if entry.message]
        if not window.whole_thread:  # a thread's first entry stands for a message that is older
            messages = [each for each in messages if int(each.id) >= low]
        title = channel.name if is_thread else f"#{channel.name}"
        return Conversation(
            Thread(str(channel.id), title, tuple(messages[-window.limit :])),
            # Later entries count too: the bot's reply may be what shows that a message was a story.
            frozenset(story for entry in stretch.entries.values() for story in entry.stories),
            is_partial=reached > low or len(messages) > window.limit,
        )

    def arrived(self, message: discord.Message, bot_id: int) -> None:
        stretch = self._stretches.get(message.channel.id)
        if stretch is not None and (stretch.is_current or message.id in stretch.known):
            stretch.entries.setdefault(message.id, entry_for(message, bot_id))
            stretch.learn(stretch.known.start, message.id + 1)
            self._stretches[message.channel.id] = stretch  # weighs it again

    def edited(self, message: discord.Message, bot_id: int) -> None:
        self._replace(message.channel.id, message.id, entry_for(message, bot_id))

    def deleted(self, channel_id: int, message_ids: Iterable[int]) -> None:
        for message_id in message_ids:
            self._replace(channel_id, message_id, Entry())

    def expire(self) -> None:
        self._stretches.expire()

    def clear(self, guild_id: int | None = None) -> None:
        for channel_id, stretch in list(self._stretches.items()):
            if guild_id in (None, stretch.guild_id):
                self._stretches.pop(channel_id, None)

    def _replace(self, channel_id: int, message_id: int, entry: Entry) -> None:
        if (stretch := self._stretches.get(channel_id)) is not None:
            stretch.entries[message_id] = entry
        if message_id != channel_id:
            self._stretches.pop(message_id, None)  # a thread that began from it holds a copy


async def _fill(
    stretch: _Stretch, channel: Channel, wanted: range, window: Window, on_page: OnPage
) -> int:
    """Fetch what is missing, newest first, and return the lowest id from which all is known."""
    cursor, count, has_time = wanted.stop, 0, True
    if isinstance(channel, discord.Thread) and (channel.last_message_id or -1) in stretch.known:
        cursor = min(cursor, stretch.known.stop)  # which saves a call for each thread
    while cursor > wanted.start and count <= window.limit and has_time:
        if cursor - 1 in stretch.known:
            lower = stretch.known.start
            passed = stretch.between(max(lower, wanted.start), cursor)
        else:
            page = [m async for m in channel.history(limit=_PAGE, before=discord.Object(cursor))]
            lower = page[-1].id if len(page) == _PAGE else 0
            # An edit or deletion that overtook this page is the later word.
            passed = [
                stretch.entries.setdefault(m.id, entry_for(m, channel.guild.me.id)) for m in page
            ]
            has_time = await on_page(sum(m.id >= wanted.start for m in page))
        cursor = lower
        authors = [entry.message.person for entry in passed if entry.message]
        count += len(authors)
        if window.back_to_author in authors:
            break
    return cursor


def _first_id_from(moment: datetime) -> int:
    """Ids count milliseconds, so a moment inside one belongs to the next."""
    return max(0, time_snowflake(moment + timedelta(microseconds=-moment.microsecond % 1000 + 1)))
