import asyncio
import threading
from contextlib import suppress
from dataclasses import replace

import pytest
import sqlalchemy as sa
from discord.gateway import DiscordWebSocket
from discord.http import Route

from bot.platforms.discord.service import serve
from bot.settings import Settings
from bot.store.store import Store
from bot.store.tables import deliveries
from bot.usecases.inference import Inference
from tests.standins.waiting import until


class WatchedEngine:
    """The real engine, with a note of what it was given and a gate before summaries."""

    def __init__(self, engine):
        self._engine = engine
        self.stories = []
        self.threads = []
        self.options = []
        self.gate = threading.Event()
        self.gate.set()

    def __getattr__(self, name):
        return getattr(self._engine, name)

    def mirror(self, story, top=3):
        self.stories.append(story)
        return self._engine.mirror(story, top)

    def summarize(self, thread, options):
        self.threads.append(thread)
        self.options.append(options)
        self.gate.wait()
        return self._engine.summarize(thread, options)


class Bot:
    """The bot in this process, connected to the stand-in."""

    def __init__(self, discord, engine, database):
        self._discord = discord
        self.engine = WatchedEngine(engine)
        self.database = database
        self.store = Store(database, "discord")
        self.task = None

    def launch(self, token=None):
        settings = Settings(
            _env_file=None,
            local_helplines="In Ireland, call 116 123.",
            discord_token=token or self._discord.token,
            discord_api_url=self._discord.api_url,
            discord_gateway_url=self._discord.gateway_url,
        )
        self.task = asyncio.create_task(serve(settings, Inference(self.engine), self.database))
        return self.task

    async def start(self):
        self.launch()
        await until(lambda: self._discord.gateway.connected or self.task.done())
        assert not self.task.done()

    async def stop(self):
        if self.task and self.task.cancel():
            with suppress(asyncio.CancelledError):
                await self.task
        await until(lambda: not self._discord.gateway.connected)

    async def restart(self):
        await self.stop()
        await self.start()

    def rule(self, **values):
        self.store.servers.change(str(self._discord.guild_id), lambda old: replace(old, **values))

    def states(self):
        with self.database.connect() as connection:
            return connection.execute(sa.select(deliveries.c.state)).scalars().all()

    async def settled(self, requests):
        """Wait until this many requests have come, and none is open."""
        await until(lambda: len(states := self.states()) >= requests and "open" not in states)


@pytest.fixture
async def bot(discord, engine, database, monkeypatch):
    # The bot repoints these, and the originals are put back afterwards.
    monkeypatch.setattr(Route, "BASE", discord.api_url)
    monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", None)
    monkeypatch.setattr("bot.platforms.discord.client.WAIT_FOR_SERVERS_SECONDS", 0.05)
    monkeypatch.setattr("bot.delivery.corrections.POLL_SECONDS", 0.1)
    monkeypatch.setattr("bot.delivery.timetable.DIGEST_SECONDS", 0.2)
    bot = Bot(discord, engine, database)
    yield bot
    bot.engine.gate.set()
    await bot.stop()
