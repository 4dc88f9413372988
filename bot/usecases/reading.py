"""Reads for one request: only what it may, within its budget, and in time."""

import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from functools import partial

from bot.request import Request
from bot.rules import Rules
from bot.usecases import notices
from bot.usecases.context import Context
from bot.usecases.platform import (
    CannotReadError,
    Conversation,
    Source,
    UnavailableError,
    UndeliverableError,
    Window,
)

MAX_MESSAGES = 10_000
MAX_SOURCES = 100
PROGRESS_SECONDS = 4
TIME_TO_FINISH = timedelta(minutes=3)
"""Reading stops this long before the reply token does."""

Read = dict[Source, Conversation]


class Reader:
    def __init__(self, request: Request, context: Context, rules: Rules) -> None:
        self.is_partial = False
        self._request = request
        self._context = context
        self._rules = rules
        self._messages = 0
        self._last_shown = time.monotonic()
        self._deadline = request.expires_at and request.expires_at - TIME_TO_FINISH
        if not self._has_time():  # the answer will have to come another way, with no hurry
            self._deadline = None

    async def sources(self, channel_id: str | None, window: Window) -> list[Source]:
        listed = await self._context.platform.sources(self._request, channel_id, window)
        allowed = [each for each in listed if not self._rules.excludes(each.id, *each.within)]
        if channel_id and (self._rules.excludes(channel_id) or (listed and not allowed)):
            raise CannotReadError(notices.EXCLUDED.text)
        return allowed

    async def read(self, source: Source, window: Window) -> Conversation:
        read = partial(self._context.platform.read, source, window, self._on_page)
        if self._request.subscription_id:
            return await self._context.readings.get(source, window, read)
        return await read()

    async def read_all(self, sources: Sequence[Source], window: Window, budget: int) -> Read:
        """Leave out a source that has just been deleted or hidden, unless it is the only one."""
        found: Read = {}
        for source in sources:
            if budget <= 0 or len(found) >= MAX_SOURCES or not self._has_time():
                self.is_partial = True
                break
            try:
                found[source] = await self.read(
                    source, replace(window, limit=min(window.limit, budget))
                )
            except CannotReadError:
                if len(sources) == 1:
                    raise
                continue
            budget -= len(found[source].thread.messages)
            self.is_partial |= found[source].is_partial
        return {source: each for source, each in found.items() if each.thread.messages}

    async def _on_page(self, messages: int) -> bool:
        self._messages += messages
        if time.monotonic() - self._last_shown >= PROGRESS_SECONDS:
            with suppress(UnavailableError, UndeliverableError):
                await self._context.platform.show_progress(self._request, self._messages)
            self._last_shown = time.monotonic()
        return self._has_time()

    def _has_time(self) -> bool:
        return self._deadline is None or self._context.store.now() < self._deadline


def count_messages(conversations: Iterable[Conversation]) -> int:
    return sum(len(each.thread.messages) for each in conversations)
