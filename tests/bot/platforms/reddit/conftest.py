import asyncio
from contextlib import suppress

import pytest
import sqlalchemy as sa

from bot.platforms.reddit.service import serve
from bot.settings import Settings
from bot.store.store import Store
from bot.store.tables import deliveries
from bot.usecases.inference import Inference
from tests.standins.reddit.server import Reddit
from tests.standins.waiting import until


class Bot:
    """The bot in this process, polling the stand-in."""

    def __init__(self, reddit, engine, database):
        self._reddit = reddit
        self._engine = engine
        self.database = database
        self.store = Store(database, "reddit")
        self.task = None

    def start(self, **overrides):
        settings = Settings(_env_file=None, **self._reddit.settings(**overrides))
        self.task = asyncio.create_task(serve(settings, Inference(self._engine), self.database))
        return self.task

    async def stop(self):
        if self.task and self.task.cancel():
            with suppress(asyncio.CancelledError):
                await self.task

    def states(self):
        with self.database.connect() as connection:
            return connection.execute(sa.select(deliveries.c.state)).scalars().all()

    async def settled(self):
        """Wait until all that was said has been heard, and nothing is open."""
        calls = self._reddit.calls
        before = calls.copy()
        await until(lambda: all(calls[n] > before[n] + 2 for n in ("unread", "new_comments")))
        await until(lambda: not self._reddit.unread and "open" not in self.states())


@pytest.fixture
async def reddit():
    """r/Lounge, which Imke moderates, with one post."""
    async with Reddit() as reddit:
        reddit.moderators["lounge"].add("Imke")
        reddit.post = reddit.submit("Opal", "How is everyone?")
        yield reddit
    assert reddit.pings == []


@pytest.fixture
async def bot(reddit, engine, database, monkeypatch):
    monkeypatch.setattr("bot.delivery.corrections.POLL_SECONDS", 0.1)
    monkeypatch.setattr("bot.delivery.timetable.DIGEST_SECONDS", 0.2)
    monkeypatch.setattr("bot.platforms.reddit.service.RECHECK_SECONDS", 0.5)
    bot = Bot(reddit, engine, database)
    yield bot
    await bot.stop()
