"""Turns Discord's events into requests."""

import asyncio
from collections.abc import Awaitable, Callable, Collection

import discord
import sqlalchemy as sa
import structlog
from cachetools import TTLCache
from discord.abc import GuildChannel

from bot.delivery.dispatcher import Dispatcher
from bot.platforms.discord.access import Readable
from bot.platforms.discord.catch_up import CatchUp
from bot.platforms.discord.commands.desk import Desk
from bot.platforms.discord.commands.tree import command_tree, take_press_or_form
from bot.platforms.discord.errors import no_blind_reposts
from bot.platforms.discord.held import Typed
from bot.platforms.discord.mentions import PLATFORM, calls_on
from bot.platforms.discord.platform import DiscordPlatform
from bot.settings import Settings
from bot.store.servers import Servers
from bot.usecases.inference import Inference

log = structlog.get_logger()

WAIT_FOR_SERVERS_SECONDS = 1
_EXPIRY_SECONDS = 30


class Client(discord.Client):
    """Lives until its connection fails beyond resuming."""

    def __init__(
        self,
        settings: Settings,
        inference: Inference,
        database: sa.Engine,
        held: TTLCache[str, Typed],
        *,
        message_content: bool,
    ) -> None:
        super().__init__(
            intents=discord.Intents(
                guilds=True, guild_messages=True, dm_messages=True, message_content=message_content
            ),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,  # discord.py's cache would keep text with no expiry
            guild_ready_timeout=WAIT_FOR_SERVERS_SECONDS,
            http_trace=no_blind_reposts(),
        )
        self.was_ready = False
        self._held = held
        self._platform = DiscordPlatform(
            self, held, Servers(database, PLATFORM), settings.local_helplines
        )
        self._dispatcher = Dispatcher(self._platform, inference, database)
        self._store = self._dispatcher.store
        self._desk = Desk(self, self._platform, self._dispatcher, inference, held)
        self._catch_up = CatchUp(self, self._store, self._desk.take_mention)
        self._commands = command_tree(self._desk)

    async def serve(self, token: str) -> None:
        async with self:
            await self.login(token)
            await self._commands.sync()
            jobs = [
                asyncio.create_task(self.connect(reconnect=False)),
                asyncio.create_task(self._once_ready(self._dispatcher.run)),
                asyncio.create_task(self._once_ready(self._catch_up.run)),
                asyncio.create_task(self._expire_text()),
            ]
            try:
                await next(asyncio.as_completed(jobs))
            finally:
                for job in jobs:
                    job.cancel()
                await asyncio.wait(jobs)

    async def _once_ready(self, job: Callable[[], Awaitable[None]]) -> None:
        await self.wait_until_ready()
        await job()

    async def _expire_text(self) -> None:
        """The caches would only notice the time when they are next used."""
        while True:
            await asyncio.sleep(_EXPIRY_SECONDS)
            self._held.expire()
            self._platform.history.expire()

    async def on_ready(self) -> None:
        self.was_ready = True
        self._missed_changes()
        log.info("listening on Discord", servers=len(self.guilds))

    async def on_connect(self) -> None:
        self._platform.history.clear()
        self._catch_up.new_session()

    async def on_guild_available(self, guild: discord.Guild) -> None:
        self._catch_up.fell_behind(guild)
        if self.is_ready():
            self._missed_changes(guild)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        self._catch_up.fell_behind(guild)

    on_guild_unavailable = on_guild_join

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await asyncio.to_thread(self._store.servers.forget, str(guild.id))

    # While a channel is hidden from the bot, so are its edits and deletions.
    async def on_guild_channel_update(self, old: GuildChannel, new: GuildChannel) -> None:
        if old.permissions_for(new.guild.me) != new.permissions_for(new.guild.me):
            self._missed_changes(new.guild)

    async def on_guild_role_update(self, old: discord.Role, new: discord.Role) -> None:
        if old.permissions != new.permissions and new in new.guild.me.roles:
            self._missed_changes(new.guild)

    async def on_member_update(self, old: discord.Member, new: discord.Member) -> None:
        if new.id == self._platform.bot_id and old.roles != new.roles:
            self._missed_changes(new.guild)

    async def on_guild_channel_delete(self, channel: GuildChannel) -> None:
        if isinstance(channel, Readable):  # its messages and threads go with it, unannounced
            self._missed_changes(channel.guild)

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await asyncio.to_thread(self._store.quotes.withdraw_source, str(event.thread_id))

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        await take_press_or_form(interaction, self._desk)

    async def on_message(self, message: discord.Message) -> None:
        self._catch_up.heard(message)
        self._platform.history.arrived(message, self._platform.bot_id)
        if calls_on(message, self._platform.bot_id):
            try:
                await self._desk.take_mention(message)
            except Exception:
                self._catch_up.fell_behind(message.guild)
                raise

    async def on_raw_message_edit(self, event: discord.RawMessageUpdateEvent) -> None:
        if event.message.edited_at:  # not a pin, or a link's preview arriving
            self._platform.history.edited(event.message, self._platform.bot_id)
            await self._retract([event.message_id])

    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        self._platform.history.deleted(event.channel_id, [event.message_id])
        await self._retract([event.message_id])

    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        self._platform.history.deleted(event.channel_id, event.message_ids)
        await self._retract(event.message_ids)

    async def _retract(self, message_ids: Collection[int]) -> None:
        changed = [str(message_id) for message_id in message_ids]
        for message_id in changed:
            self._held.pop(message_id, None)
        await self._dispatcher.retract(changed)

    def _missed_changes(self, guild: discord.Guild | None = None) -> None:
        self._platform.history.clear(guild.id if guild else None)
        self._dispatcher.recheck(str(guild.id) if guild else None)
