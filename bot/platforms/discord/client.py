"""Turns Discord's events into requests."""

import asyncio
from collections.abc import Awaitable, Callable, Collection

import discord
import sqlalchemy as sa
import structlog

from bot.delivery.dispatcher import Dispatcher
from bot.platforms.discord.catch_up import CatchUp
from bot.platforms.discord.commands import command_tree
from bot.platforms.discord.errors import no_blind_reposts
from bot.platforms.discord.mentions import PLATFORM, calls_on, mirror_request
from bot.platforms.discord.platform import DiscordPlatform
from bot.settings import Settings
from bot.store.cursors import Cursors
from bot.usecases.inference import Inference

log = structlog.get_logger()

WAIT_FOR_SERVERS_SECONDS = 1


class Client(discord.Client):
    """Lives until its connection fails beyond resuming."""

    def __init__(
        self,
        settings: Settings,
        inference: Inference,
        database: sa.Engine,
        *,
        message_content: bool,
    ) -> None:
        super().__init__(
            intents=discord.Intents(
                guilds=True, guild_messages=True, message_content=message_content
            ),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,  # discord.py's cache would keep text with no expiry
            guild_ready_timeout=WAIT_FOR_SERVERS_SECONDS,
            http_trace=no_blind_reposts(),
        )
        self.was_ready = False
        self._platform = DiscordPlatform(self, settings.local_helplines)
        self._dispatcher = Dispatcher(self._platform, inference, database)
        self._catch_up = CatchUp(self, Cursors(database, PLATFORM), self._submit_mention)
        self._commands = command_tree(self, self._dispatcher)

    async def serve(self, token: str) -> None:
        async with self:
            await self.login(token)
            await self._commands.sync()
            jobs = [
                asyncio.create_task(self.connect(reconnect=False)),
                asyncio.create_task(self._once_ready(self._dispatcher.run)),
                asyncio.create_task(self._once_ready(self._catch_up.run)),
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

    async def on_ready(self) -> None:
        self.was_ready = True
        log.info("listening on Discord", servers=len(self.guilds))

    async def on_connect(self) -> None:
        self._catch_up.new_session()

    async def on_guild_available(self, guild: discord.Guild) -> None:
        self._catch_up.fell_behind(guild)

    on_guild_join = on_guild_unavailable = on_guild_available

    async def on_message(self, message: discord.Message) -> None:
        self._catch_up.heard(message)
        if message.guild and calls_on(message, self._platform.bot_id):
            try:
                await self._submit_mention(message)
            except sa.exc.SQLAlchemyError:
                self._catch_up.fell_behind(message.guild)
                raise

    async def on_raw_message_edit(self, event: discord.RawMessageUpdateEvent) -> None:
        if event.message.edited_at:  # not a pin, or a link's preview arriving
            await self._retract([event.message_id])

    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        await self._retract([event.message_id])

    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        await self._retract(event.message_ids)

    async def _submit_mention(self, message: discord.Message) -> None:
        self._platform.remember(message)
        await self._dispatcher.submit(mirror_request(message))

    async def _retract(self, message_ids: Collection[int]) -> None:
        self._platform.forget(message_ids)
        await self._dispatcher.retract([str(message_id) for message_id in message_ids])
