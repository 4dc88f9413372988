"""Takes edited, deleted and opted-out quotes back out of the bot's posts."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable
from contextlib import suppress

import structlog
from sqlalchemy.exc import SQLAlchemyError

from bot.store.quotes import Correction, Quote, fingerprint
from bot.usecases.context import Context
from bot.usecases.platform import CannotReadError, UnavailableError, UndeliverableError

log = structlog.get_logger()

POLL_SECONDS = 1
RETRY_SECONDS = 20


class Corrections:
    """What is still to be done is in the database, so it outlasts a crash."""

    def __init__(self, context: Context) -> None:
        self._platform = context.platform
        self._quotes = context.store.quotes
        self._in_doubt: set[str | None] = set()
        self._news = asyncio.Event()

    def recheck_soon(self, server_id: str | None) -> None:
        self._in_doubt.add(server_id)
        self._news.set()

    async def run(self) -> None:
        await asyncio.gather(self._keep_correcting(), self._keep_rechecking())

    async def correct(self) -> bool:
        """Say whether all went well. One post's trouble doesn't hold up the next."""
        corrections = await asyncio.to_thread(self._quotes.corrections)
        return all([await _went_well(self._take_out(each)) for each in corrections])

    async def recheck(self, server_id: str | None = None) -> bool:
        by_source: defaultdict[str, list[Quote]] = defaultdict(list)
        for quote in await asyncio.to_thread(self._quotes.standing, server_id):
            by_source[quote.source_id].append(quote)
        return all([await _went_well(self._compare(*each)) for each in by_source.items()])

    async def _keep_correcting(self) -> None:
        while True:
            is_done = await _went_well(self.correct())
            await asyncio.sleep(POLL_SECONDS if is_done else RETRY_SECONDS)

    async def _keep_rechecking(self) -> None:
        while await self._news.wait():
            self._news.clear()
            servers, self._in_doubt = self._in_doubt, set()
            if failed := [each for each in servers if not await _went_well(self.recheck(each))]:
                await asyncio.sleep(RETRY_SECONDS)
                self._in_doubt.update(failed)
                self._news.set()

    async def _take_out(self, correction: Correction) -> None:
        try:
            await self._platform.take_out(correction)
        except UndeliverableError as error:
            log.warning("can't correct a post", request=correction.request.key, reason=str(error))
        await asyncio.to_thread(self._quotes.corrected, correction)

    async def _compare(self, source_id: str, quotes: list[Quote]) -> None:
        """A source that can't be read just now says nothing about its messages."""
        with suppress(CannotReadError, UndeliverableError):
            texts = await self._platform.texts(source_id, {quote.message_id for quote in quotes})
            now = {message_id: fingerprint(text) for message_id, text in texts.items()}
            changed = {q.message_id for q in quotes if now.get(q.message_id) != q.fingerprint}
            await asyncio.to_thread(self._quotes.withdraw, changed)


async def _went_well(work: Awaitable[bool | None]) -> bool:
    try:
        return await work is not False
    except (UnavailableError, SQLAlchemyError) as error:
        log.warning("will correct posts later", error=type(error.__cause__ or error).__name__)
    except Exception:
        log.exception("could not correct posts")
    return False
