"""What goes wrong between the bot and its platform's API."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable
from enum import StrEnum
from random import Random

from aiohttp import web

_SLOWEST_SECONDS = 0.05
_SERVER_ERRORS = (500, 502, 503, 504)


class Mishap(StrEnum):
    NONE = "none"
    RATE_LIMIT = "429"
    ERROR_BEFORE = "5xx, with nothing done"
    ERROR_AFTER = "5xx after the write went through"
    HANG_UP_BEFORE = "socket dropped, with nothing done"
    HANG_UP_AFTER = "socket dropped after the write went through"


_PERCENT_OF_ANSWERS = {
    Mishap.NONE: 75,
    Mishap.RATE_LIMIT: 6,
    Mishap.ERROR_BEFORE: 3,
    Mishap.ERROR_AFTER: 8,
    Mishap.HANG_UP_BEFORE: 3,
    Mishap.HANG_UP_AFTER: 5,
}
_PERCENT_OF_OTHER_CALLS = {
    Mishap.NONE: 95,
    Mishap.RATE_LIMIT: 3,
    Mishap.ERROR_BEFORE: 1,
    Mishap.HANG_UP_BEFORE: 1,
}


class Mishaps:
    def __init__(self, seed: int) -> None:
        self.random = Random(seed)
        """For what people do. Calls come in no fixed order, so they draw from others."""
        self.is_on = False
        self.counts: Counter[str] = Counter()
        self.before_confirming: Callable[[], Awaitable[None]] | None = None
        """Runs once, when an answer has been stored and the bot has not yet been told so."""
        self._luck = Random(f"calls {seed}")
        self._luck_of_answers = Random(f"answers {seed}")

    async def befall(
        self,
        request: web.Request,
        carry_out: Callable[[], Awaitable[web.StreamResponse]],
        fail: Callable[[int], web.StreamResponse],
        *,
        is_answer: bool,
    ) -> web.StreamResponse:
        """Serve one call. `fail` writes a status in the platform's manner."""
        mishap = self._draw(is_answer)
        await self._travel()
        if mishap in {Mishap.NONE, Mishap.ERROR_AFTER, Mishap.HANG_UP_AFTER}:
            response = await carry_out()
            if is_answer and self.before_confirming:
                action, self.before_confirming = self.before_confirming, None
                await action()
            await self._travel()
            if mishap is Mishap.NONE or response.status >= 400:
                return response
        self.counts[mishap] += 1
        if mishap in {Mishap.HANG_UP_BEFORE, Mishap.HANG_UP_AFTER} and request.transport:
            request.transport.abort()
        return fail(429 if mishap is Mishap.RATE_LIMIT else self._luck.choice(_SERVER_ERRORS))

    def _draw(self, is_answer: bool) -> Mishap:
        odds = _PERCENT_OF_ANSWERS if is_answer else _PERCENT_OF_OTHER_CALLS
        luck = self._luck_of_answers if is_answer else self._luck
        return luck.choices(list(odds), list(odds.values()))[0] if self.is_on else Mishap.NONE

    async def _travel(self) -> None:
        """Loopback is so quick that a kill would hardly ever find a call under way."""
        await asyncio.sleep(self._luck.uniform(0, _SLOWEST_SECONDS))
