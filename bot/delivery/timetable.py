"""The work that the clock starts: digests, and forgetting what is old."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import UTC, datetime

from apscheduler.schedulers.asyncio import AsyncIOScheduler

from bot.delivery.outages import riding_out_database_errors
from bot.request import Request
from bot.usecases.context import Context
from bot.usecases.subscriptions import due_request

DIGEST_SECONDS = 10
_TIDY_SECONDS = 60


class Timetable:
    """APScheduler keeps the beat, and the database says what is due.

    With a job for each subscriber, a due time that fell in downtime would be lost with the job.
    """

    def __init__(self, context: Context, submit: Callable[[Request], Awaitable[object]]) -> None:
        self._context = context
        self._store = context.store
        self._submit = submit

    async def run(self) -> None:
        # By default, a run that is more than a second late is skipped.
        defaults = {"misfire_grace_time": None, "coalesce": True}
        scheduler = AsyncIOScheduler(timezone=UTC, job_defaults=defaults)
        for job, seconds in ((self.queue_digests, DIGEST_SECONDS), (self._tidy, _TIDY_SECONDS)):
            scheduler.add_job(
                _quietly, "interval", [job], seconds=seconds, next_run_time=datetime.now(UTC)
            )
        scheduler.start()
        try:
            await asyncio.Future()
        finally:
            scheduler.shutdown(wait=False)

    async def queue_digests(self) -> None:
        """The ledger takes each period once, so a crash between the two steps does no harm."""
        subscriptions, now = self._store.subscriptions, self._store.now()
        for subscription in await asyncio.to_thread(subscriptions.due, now):
            await self._submit(due_request(subscription, self._store.platform, now))
            next_due = subscription.schedule.next_after(now)
            await asyncio.to_thread(subscriptions.move_on, subscription, next_due)

    async def _tidy(self) -> None:
        self._context.readings.expire()
        self._context.inference.expire()
        await asyncio.to_thread(self._store.purge)


async def _quietly(job: Callable[[], Awaitable[None]]) -> None:
    """APScheduler would log a job that is cancelled at shutdown as one that failed."""
    with suppress(asyncio.CancelledError), riding_out_database_errors():
        await job()
