from dataclasses import replace
from datetime import UTC, datetime

import pytest

from bot.platforms.demo.community import load_community
from bot.platforms.demo.platform import DemoPlatform
from bot.request import Request
from bot.store.store import Store
from bot.usecases.context import Context
from bot.usecases.inference import Inference
from bot.usecases.respond import respond


class Club:
    """The demo's community, with the real store and engine, on a clock that tests can set."""

    def __init__(self, database, engine):
        self.now = datetime(2027, 1, 4, 9, tzinfo=UTC)
        self.community = load_community(self.now)
        self.platform = DemoPlatform(self.community)
        self.store = Store(database, "demo", lambda: self.now)
        self.context = Context(self.platform, Inference(engine), self.store)

    def request(self, kind, **fields):
        return replace(Request("demo", kind, "1", "club", "general", "wren", self.now), **fields)

    async def ask(self, kind, **fields):
        return await respond(self.request(kind, **fields), self.context)

    def rule(self, **values):
        self.store.servers.change("club", lambda rules: replace(rules, **values))


@pytest.fixture
def club(database, engine):
    return Club(database, engine)


@pytest.fixture
def stored_club(either_database):
    """For what needs no engine, on each database."""
    return Club(either_database, None)
