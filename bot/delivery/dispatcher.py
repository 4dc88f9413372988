"""Takes requests into the ledger, and keeps workers busy with them."""

import asyncio
from collections.abc import Awaitable, Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import timedelta

import sqlalchemy as sa
import structlog

from bot.delivery.attempt import Attempt
from bot.request import Lane, Request
from bot.store.ledger import Ledger
from bot.usecases.admission import MEMBER, Rights, refusal
from bot.usecases.inference import Inference
from bot.usecases.platform import Platform

log = structlog.get_logger()

WORKERS = {Lane.NOTICES: 2, Lane.STORIES: 4, Lane.READING: 2}
_POLL_SECONDS = 1
_PURGE_SECONDS = 300
_TIME_TO_ACKNOWLEDGE = timedelta(seconds=5)


class Dispatcher:
    """Waiting requests are rows in the ledger, so memory holds only the few being worked on."""

    def __init__(self, platform: Platform, inference: Inference, database: sa.Engine) -> None:
        self._platform = platform
        self._inference = inference
        self._ledger = Ledger(database, platform.name)
        self._news = {lane: asyncio.Event() for lane in Lane}
        # One at a time in each lane, so that a command doesn't queue behind a flood of mentions.
        self._doors = {lane: asyncio.Lock() for lane in Lane}
        self._attempts: set[Attempt] = set()

    async def submit(
        self,
        request: Request,
        rights: Rights = MEMBER,
        acknowledge: Callable[[], Awaitable[object]] | None = None,
    ) -> None:
        """Take on a request, unless it is known already.

        `acknowledge` runs once the request is safely stored, and before work on it starts. So a
        crash can't lose a request whose asker was told to wait.
        """
        hold = _TIME_TO_ACKNOWLEDGE if acknowledge else timedelta()
        async with self._doors[request.lane]:
            admitted = await asyncio.to_thread(self._admit, request, rights, hold)
        if not admitted:
            return
        if acknowledge:
            await acknowledge()
            await asyncio.to_thread(self._ledger.end_hold, admitted)
        self._news[admitted.lane].set()

    async def retract(self, message_ids: Collection[str]) -> None:
        """Have the answers that quote these edited or deleted messages written afresh."""
        for attempt in self._attempts:
            attempt.changed.update(message_ids)
        if await asyncio.to_thread(self._ledger.reopen, message_ids):
            self._news[Lane.READING].set()

    async def run(self) -> None:
        """Work until cancelled, and then hand back what is unfinished."""
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._purge())
            for lane in Lane:
                tasks.create_task(self._serve(lane))

    def _admit(self, request: Request, rights: Rights, hold: timedelta) -> Request | None:
        request = replace(request, refusal=refusal(request, rights, self._ledger.backlog(request)))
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
            with _riding_out_database_errors():
                if claim := await asyncio.to_thread(self._ledger.claim, lane):
                    return Attempt(claim, self._ledger, self._platform, self._inference)
            # Lapsed leases and other processes' requests come unannounced.
            with suppress(TimeoutError):
                async with asyncio.timeout(_POLL_SECONDS):
                    await self._news[lane].wait()

    async def _work(self, attempt: Attempt) -> None:
        self._attempts.add(attempt)
        try:
            with _riding_out_database_errors():
                await attempt.run()
        finally:
            self._attempts.remove(attempt)

    async def _purge(self) -> None:
        while True:
            with _riding_out_database_errors():
                await asyncio.to_thread(self._ledger.purge)
            await asyncio.sleep(_PURGE_SECONDS)


@contextmanager
def _riding_out_database_errors() -> Iterator[None]:
    """Nothing is lost by carrying on: an open request stays open, and its lease runs out."""
    try:
        yield
    except sa.exc.SQLAlchemyError as error:
        log.warning("the database failed; will try again", error=type(error).__name__)
