"""One try at answering one claimed request."""

import asyncio
from contextlib import suppress
from datetime import timedelta

import structlog
from sqlalchemy.exc import SQLAlchemyError

from bot.store.ledger import LEASE, Claim
from bot.store.quotes import Quote
from bot.store.subscriptions import Pause
from bot.usecases.answers import quotes_in
from bot.usecases.context import Context
from bot.usecases.platform import TooSoonError, UnavailableError, UndeliverableError
from bot.usecases.respond import respond

log = structlog.get_logger()

_LONGEST_REST_SECONDS = 20
_ATTEMPTS_AGAINST_A_BUG = 5


class Attempt:
    def __init__(self, claim: Claim, context: Context) -> None:
        self.changed: set[str] = set()
        """Ids of the messages that were edited or deleted since this attempt began."""
        self._claim = claim
        self._context = context
        self._store = context.store
        self._ledger = context.store.ledger
        self._log = log.bind(request=claim.request.key, attempt=claim.attempt)

    async def run(self) -> None:
        """Leave the request answered, dropped, or open for another try."""
        try:
            await self._answer_under_lease()
        except asyncio.CancelledError:
            with suppress(SQLAlchemyError):
                await asyncio.to_thread(self._ledger.release, self._claim)
            raise
        except UndeliverableError as error:
            await self._pause_subscription()
            await self._drop(str(error))
        except TooSoonError as error:
            self._log.warning("told to wait", seconds=round(error.seconds))
            rest = timedelta(seconds=error.seconds)
            await asyncio.to_thread(self._ledger.release, self._claim, rest)
        except (UnavailableError, SQLAlchemyError) as error:
            self._log.warning("will try again", error=type(error.__cause__ or error).__name__)
            await self._rest()
        except Exception:
            log.exception("could not deliver", request=self._claim.request.key)
            hopeless = self._claim.attempt >= _ATTEMPTS_AGAINST_A_BUG
            await (self._drop("it fails every time") if hopeless else self._rest())

    async def _answer_under_lease(self) -> None:
        heartbeat = asyncio.create_task(self._keep_lease())
        try:
            await self._answer()
        finally:
            heartbeat.cancel()

    async def _answer(self) -> None:
        claim, request = self._claim, self._claim.request
        answer = await respond(request, self._context)
        may_quote = await self._note(quotes_in(answer))
        if not await asyncio.to_thread(self._ledger.renew, claim):
            return  # this process stalled for a whole lease, and another worker has taken over
        if not may_quote:
            await asyncio.to_thread(self._ledger.release, claim)
            return
        answer_id = None
        if answer is not None:
            platform = self._context.platform
            answer_id = await platform.deliver(request, answer, again=claim.attempt > 1)
            if request.subscription_id:
                cover = self._store.subscriptions.cover
                await asyncio.to_thread(cover, request.subscription_id, request.until)
        await asyncio.to_thread(self._ledger.finish, claim, answer_id)
        self._log.info("answered")

    async def _note(self, quotes: tuple[Quote, ...]) -> bool:
        """Put the quotes on record, and say whether all may still be shown.

        A change that comes later finds the record, and its quote is taken out of the post.
        """
        if not quotes:
            return True
        await asyncio.to_thread(self._store.quotes.note, self._claim.request, quotes)
        authors = {quote.author_id for quote in quotes}
        opted_out = await asyncio.to_thread(self._store.opt_outs.among, authors)
        barred = [
            q.message_id for q in quotes if q.author_id in opted_out or q.message_id in self.changed
        ]
        if barred:
            await asyncio.to_thread(self._store.quotes.withdraw, barred)
        return not barred

    async def _pause_subscription(self) -> None:
        """Closed private messages would fail in the same way every day."""
        if subscription_id := self._claim.request.subscription_id:
            pause = self._store.subscriptions.pause
            await asyncio.to_thread(pause, subscription_id, Pause.UNDELIVERABLE)

    async def _keep_lease(self) -> None:
        while True:
            await asyncio.sleep(LEASE.total_seconds() / 5)
            with suppress(SQLAlchemyError):  # the lease is checked once more before posting
                await asyncio.to_thread(self._ledger.renew, self._claim)

    async def _rest(self) -> None:
        seconds = min(2 ** (self._claim.attempt - 2), _LONGEST_REST_SECONDS)
        await asyncio.to_thread(self._ledger.release, self._claim, timedelta(seconds=seconds))

    async def _drop(self, reason: str) -> None:
        self._log.warning("dropped", reason=reason)
        await asyncio.to_thread(self._ledger.drop, self._claim)
