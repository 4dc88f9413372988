"""Shares out the requests that Reddit allows in a minute."""

import asyncio
import time
from collections import deque
from collections.abc import Awaitable, Callable

_MINUTE = 60
_URGENT_SHARE = 0.95
"""The rest is for signing in, which praw does by itself."""
_BULK_SHARE = 0.7
_POLLING_SHARE = 0.15


class Quota:
    """Long reads stop well short of the limit, so there is always room to answer a mention."""

    def __init__(
        self,
        per_minute: int,
        clock: Callable[[], float] = time.monotonic,
        sleep: Callable[[float], Awaitable[object]] = asyncio.sleep,
    ) -> None:
        self.poll_seconds = _MINUTE / (per_minute * _POLLING_SHARE)
        self._limits = {False: int(per_minute * _URGENT_SHARE), True: int(per_minute * _BULK_SHARE)}
        self._queues = {False: asyncio.Lock(), True: asyncio.Lock()}
        self._latest: deque[float] = deque(maxlen=per_minute)
        self._held_until = 0.0
        self._now = clock
        self._sleep = sleep

    async def take(self, *, is_bulk: bool) -> None:
        async with self._queues[is_bulk]:
            while (seconds := self._free_at(self._limits[is_bulk]) - self._now()) > 0:
                await self._sleep(seconds)
            self._latest.append(self._now())

    def hold(self, seconds: float) -> None:
        self._held_until = max(self._held_until, self._now() + seconds)

    def _free_at(self, limit: int) -> float:
        is_full = len(self._latest) >= limit
        return max(self._held_until, self._latest[-limit] + _MINUTE if is_full else 0)
