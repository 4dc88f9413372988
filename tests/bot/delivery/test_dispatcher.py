import asyncio
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest
import sqlalchemy as sa

from bot.delivery.dispatcher import Dispatcher
from bot.platforms.demo.community import load_community
from bot.platforms.demo.platform import DemoPlatform
from bot.request import Kind, Lane, Request
from bot.store.ledger import Ledger
from bot.store.tables import deliveries
from bot.usecases.inference import Inference
from tests.standins.waiting import until


@pytest.fixture
def mention():
    return Request("demo", Kind.MIRROR, "1", "server", "general", "wren", datetime.now(UTC))


@pytest.fixture
def platform():
    community = load_community(datetime.now(UTC))
    return DemoPlatform(replace(community, mention=replace(community.mention, text="help")))


@pytest.fixture
async def start(platform, engine, either_database):
    tasks = []

    def start():
        dispatcher = Dispatcher(platform, Inference(engine), either_database)
        tasks.append(asyncio.create_task(dispatcher.run()))
        return dispatcher, tasks[-1]

    yield start
    for task in tasks:
        task.cancel()
    await asyncio.wait(tasks)


def states(database):
    with database.connect() as connection:
        return connection.execute(sa.select(deliveries.c.state)).scalars().all()


async def test_two_dispatchers_that_hear_the_same_events_answer_each_once(
    start, platform, mention, either_database
):
    dispatchers = [start()[0], start()[0]]
    requests = [replace(mention, id=str(number)) for number in range(20)]
    await asyncio.gather(*(each.submit(request) for request in requests for each in dispatchers))
    await until(lambda: states(either_database) == ["answered"] * 20)
    assert platform.answers.qsize() == 20


async def test_a_request_is_stored_before_it_is_acknowledged(start, mention, either_database):
    seen = []

    async def acknowledge(_):
        seen.extend(states(either_database))

    await start()[0].submit(mention, acknowledge=acknowledge)
    assert seen == ["open"]


async def test_a_stop_hands_unfinished_work_straight_back(
    start, platform, mention, either_database
):
    reading = asyncio.Event()

    async def never(_):
        reading.set()
        await asyncio.Future()

    platform.words = never
    dispatcher, task = start()
    await dispatcher.submit(mention)
    await reading.wait()
    task.cancel()
    await asyncio.wait([task])
    assert Ledger(either_database, "demo").claim(Lane.STORIES).request == mention


async def test_a_worker_that_was_overtaken_posts_nothing(start, platform, mention, either_database):
    overtaken = asyncio.Event()

    async def stall(_):
        much_later = Ledger(either_database, "demo", lambda: datetime.now(UTC) + timedelta(hours=1))
        assert much_later.claim(Lane.STORIES)
        overtaken.set()
        return "help"

    platform.words = stall
    dispatcher, _ = start()
    await dispatcher.submit(mention)
    await overtaken.wait()
    await until(lambda: not dispatcher._attempts)
    assert platform.answers.empty()
    assert states(either_database) == ["open"]
