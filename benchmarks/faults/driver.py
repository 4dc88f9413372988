"""Asks, subscribes, disturbs and kills, on any platform's stage."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path
from random import Random

import sqlalchemy as sa

from benchmarks.faults.mishaps import Mishaps
from benchmarks.faults.stage import Occasion, Stage
from benchmarks.faults.tally import Outcome, Tally, count_outcomes, outcome_of
from benchmarks.process import BotProcess
from bot.schedule import Schedule
from bot.store.database import open_database
from bot.store.ledger import State
from bot.store.store import Store
from bot.store.subscriptions import Recipient
from bot.store.tables import deliveries
from bot.usecases.subscriptions import subscribe

_SHARE_OF_DIGESTS = 0.2
_SHARE_WITH_A_DISTURBANCE = 0.08
_ASKED_IN_ONE_DOWNTIME = 5
_MOST_OPEN = 40
"""Fewer than fill a queue, so a slow machine is given time instead of saying that it is busy."""
_SECONDS_UNTIL_LOST = 90
"""With the ledger idle for this long, what has no answer will get none."""


@dataclass(frozen=True)
class Plan:
    occasions: int = 1000
    kills: int = 12
    per_second: float = 5
    seed: int = 0
    most_seconds: float = 3600
    """After these, nothing more is asked, and what has been is counted."""


async def run_faults(
    build_stage: Callable[[Mishaps], Stage], plan: Plan, folder: Path, database_url: str | None
) -> Tally:
    """The database must be one of its own. By default it is a SQLite file in `folder`."""
    mishaps = Mishaps(plan.seed)
    async with build_stage(mishaps) as stage:
        chosen = {"DATABASE_URL": database_url} if database_url else {}
        async with BotProcess(folder, {**stage.settings(), **chosen}) as bot:
            with open_database(bot.settings["DATABASE_URL"]) as database:
                return await _Driver(plan, stage, mishaps, bot, database).run()


class _Driver:
    def __init__(
        self, plan: Plan, stage: Stage, mishaps: Mishaps, bot: BotProcess, database: sa.Engine
    ) -> None:
        self._plan = plan
        self._stage = stage
        self._mishaps = mishaps
        self._bot = bot
        self._database = database
        self._store = Store(database, stage.platform)
        self._occasions: list[Occasion] = []
        self._end = time.monotonic() + plan.most_seconds

    async def run(self) -> Tally:
        await self._bot.until(self._stage.is_listening)
        prologue = await self._stage.prologue()
        await self._bot.until(lambda: all(each.answers() for each in prologue))
        self._mishaps.is_on = True
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._keep_asking())
            tasks.create_task(self._keep_killing())
        recovery = await self._recover()
        return Tally(count_outcomes(self._occasions), self._mishaps.counts, recovery)

    async def _keep_asking(self) -> None:
        random, in_this_downtime = self._mishaps.random, 0
        while self._owed() < self._plan.occasions and self._has_time():
            await asyncio.sleep(random.expovariate(self._plan.per_second))
            await self._bot.until(lambda: self._open() < _MOST_OPEN, every=0.2)
            in_this_downtime = 0 if self._stage.is_listening() else in_this_downtime + 1
            if in_this_downtime > _ASKED_IN_ONE_DOWNTIME:
                await self._bot.until(self._stage.is_listening)
            is_digest = random.random() < _SHARE_OF_DIGESTS
            self._occasions.append(
                await (asyncio.to_thread(self._subscribe) if is_digest else self._stage.ask())
            )
            if random.random() < _SHARE_WITH_A_DISTURBANCE and self._stage.is_listening():
                self._mishaps.counts[await self._stage.disturb()] += 1

    def _subscribe(self) -> Occasion:
        """The digest is due in a moment, and the bot's own scheduler has to notice."""
        new = self._stage.subscriber()
        schedule = Schedule((self._store.now() + timedelta(seconds=5)).time())
        subscribe(self._store, new.server_id, Recipient(new.person_id), [new.source_id], schedule)
        return new.digests

    async def _keep_killing(self) -> None:
        """Chance seldom finds the worst moment, so every other kill waits for it."""
        random = Random(f"kills {self._plan.seed}")
        moments = sorted(random.sample(range(self._plan.occasions), self._plan.kills))
        for number, asked in enumerate(moments):
            await self._bot.until(lambda n=asked: len(self._occasions) > n or not self._has_time())
            if not self._has_time():
                return
            await asyncio.sleep(random.uniform(0, 1))
            if number % 2 == 0 and await self._kill_in_mid_answer():
                self._mishaps.counts["kill -9 between an answer and its confirmation"] += 1
            else:
                await self._bot.kill()
                self._mishaps.counts["kill -9 at a random moment"] += 1
            await self._stage.forget_bot()
            await self._bot.start()

    async def _kill_in_mid_answer(self) -> bool:
        """False if no answer came to be interrupted."""
        killed = asyncio.Event()

        async def kill() -> None:
            await self._bot.kill()
            killed.set()

        await self._bot.until(self._stage.is_listening)
        self._mishaps.before_confirming = kill
        with suppress(TimeoutError):
            await asyncio.wait_for(killed.wait(), _SECONDS_UNTIL_LOST / 3)
        is_unused, self._mishaps.before_confirming = self._mishaps.before_confirming, None
        return not is_unused and await killed.wait()

    async def _recover(self) -> float:
        """An open request may yet be answered again, so the count waits for the ledger too."""
        start = last_busy = time.monotonic()

        def is_over() -> bool:
            nonlocal last_busy
            if not self._stage.is_listening() or self._open():
                last_busy = time.monotonic()
                return False
            is_any_missing = Outcome.LOST in map(outcome_of, self._occasions)
            return not is_any_missing or time.monotonic() - last_busy > _SECONDS_UNTIL_LOST

        await self._bot.until(is_over, every=0.5)
        return time.monotonic() - start

    def _has_time(self) -> bool:
        return time.monotonic() < self._end

    def _owed(self) -> int:
        return sum(each.is_owed() for each in self._occasions)

    def _open(self) -> int:
        with self._database.connect() as connection:
            count = sa.select(sa.func.count()).where(deliveries.c.state == State.OPEN)
            return connection.execute(count).scalar_one()
