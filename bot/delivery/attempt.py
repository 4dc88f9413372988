"""One try at answering one claimed request."""

import asyncio
from contextlib import suppress
from datetime import UTC, datetime, timedelta

import structlog
from sqlalchemy.exc import SQLAlchemyError

from bot.store.ledger import LEASE, Claim, Ledger
from bot.usecases.answers import quoted_messages
from bot.usecases.inference import Inference
from bot.usecases.platform import Platform, UnavailableError, UndeliverableError
from bot.usecases.respond import respond

log = structlog.get_logger()

_LONGEST_REST_SECONDS = 20
_ATTEMPTS_AGAINST_A_BUG = 5


class Attempt:
    def __init__(
        self, claim: Claim, ledger: Ledger, platform: Platform, inference: Inference
    ) -> None:
        self.changed: set[str] = set()
        """Ids of the messages that were edited or deleted since this attempt began."""
        self._claim = claim
        self._ledger = ledger
        self._platform = platform
        self._inference = inference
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
            await self._drop(str(error))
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
        if request.expires_at and request.expires_at <= datetime.now(UTC):
            raise UndeliverableError("the platform's time for an answer has run out")
        answer = await respond(request, self._platform, self._inference)
        quoted = quoted_messages(answer)
        await asyncio.to_thread(self._ledger.note_quotes, claim, quoted)
        if not await asyncio.to_thread(self._ledger.renew, claim):
            return  # this process stalled for a whole lease, and another worker has taken over
        if quoted & self.changed:
            await asyncio.to_thread(self._ledger.release, claim)
            return
        answer_id = None
        if answer is not None:
            answer_id = await self._platform.deliver(request, answer, again=claim.attempt > 1)
        await asyncio.to_thread(self._ledger.finish, claim, answer_id)
        self._log.info("answered")
        if changed_in_flight := quoted & self.changed:
            await asyncio.to_thread(self._ledger.reopen, changed_in_flight)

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
