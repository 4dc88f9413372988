"""Takes requests into the ledger, and keeps workers busy with them."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from datetime import timedelta

import sqlalchemy as sa

from bot.delivery.attempt import Attempt
from bot.delivery.corrections import Corrections
from bot.delivery.outages import riding_out_database_errors
from bot.delivery.timetable import Timetable
from bot.request import Lane, Request
from bot.store.store import Store
from bot.usecases.admission import MEMBER, Rights, judged
from bot.usecases.context import Context
from bot.usecases.inference import Inference
from bot.usecases.platform import Platform

WORKERS = {Lane.NOTICES: 2, Lane.STORIES: 4, Lane.READING: 3, Lane.SCHEDULED: 2}
_POLL_SECONDS = 1
_TIME_TO_ACKNOWLEDGE = timedelta(seconds=5)


class Dispatcher:
    """Waiting requests are rows in the ledger, so memory holds only the few being worked on."""

    def __init__(self, platform: Platform, inference: Inference, database: sa.Engine) -> None:
        self.store = Store(database, platform.name)
        self._context = Context(platform, inference, self.store)
        self._ledger = self.store.ledger
        self._corrections = Corrections(self._context)
        self._timetable = Timetable(self._context, self.submit)
        self._news = {lane: asyncio.Event() for lane in Lane}
        # Commands have doors of their own, so that they don't queue behind a flood of mentions.
        self._doors: defaultdict[tuple[Lane, bool], asyncio.Lock] = defaultdict(asyncio.Lock)
        self._attempts: set[Attempt] = set()

    async def submit(
        self,
        request: Request,
        rights: Rights = MEMBER,
        acknowledge: Callable[[Request], Awaitable[object]] | None = None,
    ) -> bool:
        """Take on a request. False if it is known already.

        `acknowledge` gets it with its refusal, if any, once it is safely stored and before work
        on it starts. So a crash can't lose a request whose asker was told to wait.
        """
        hold = _TIME_TO_ACKNOWLEDGE if acknowledge else timedelta()
        async with self._doors[request.lane, bool(acknowledge)]:
            admitted = await asyncio.to_thread(self._admit, request, rights, hold)
        if not admitted:
            return False
        if acknowledge:
            await acknowledge(admitted)
            await asyncio.to_thread(self._ledger.end_hold, admitted)
        self._news[admitted.lane].set()
        return True

    async def retract(self, message_ids: Collection[str]) -> None:
        """Keep these edited or deleted messages out of answers, both coming and posted."""
        for attempt in self._attempts:
            attempt.changed.update(message_ids)
        self._context.readings.note_changed(message_ids)
        try:
            await asyncio.to_thread(self.store.quotes.withdraw, message_ids)
        except sa.exc.SQLAlchemyError:
            self.recheck()

    def recheck(self, server_id: str | None = None) -> None:
        """Edits and deletions may have gone unheard, in one server or in all, so look again."""
        self._context.readings.clear()
        self._corrections.recheck_soon(server_id)

    async def run(self) -> None:
        """Work until cancelled, and then hand back what is unfinished."""
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._timetable.run())
            tasks.create_task(self._corrections.run())
            for lane in Lane:
                tasks.create_task(self._serve(lane))

    def _admit(self, request: Request, rights: Rights, hold: timedelta) -> Request | None:
        request = judged(request, rights, self.store)
        return request if self._ledger.add(request, hold) else None

    async def _serve(self, lane: Lane) -> None:
        idle_workers = asyncio.Semaphore(WORKERS[lane])
        async with asyncio.TaskGroup() as tasks:
            while await idle_workers.acquire():
                attempt = await self._next(lane)
                work = tasks.create_task(self._work(attempt))
                work.add_done_callback(lambda _: idle_workers.release())

    async def _next(self, lane: Lane) -> Attempt:
        while True:
            self._news[lane].clear()
            with riding_out_database_errors():
                if claim := await asyncio.to_thread(self._ledger.claim, lane):
                    return Attempt(claim, self._context)
            # Lapsed leases and other processes' requests come unannounced.
            with suppress(TimeoutError):
                async with asyncio.timeout(_POLL_SECONDS):
                    await self._news[lane].wait()

    async def _work(self, attempt: Attempt) -> None:
        self._attempts.add(attempt)
        try:
            with riding_out_database_errors():
                await attempt.run()
        finally:
            self._attempts.remove(attempt)
