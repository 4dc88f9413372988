"""The engine, off the event loop."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from cachetools import TTLCache

from engine.catalogue.entry import Entry
from engine.mirror.result import Mirror
from engine.protocol import Engine
from engine.summary.options import SummaryOptions
from engine.summary.result import Summary
from engine.threads.thread import Thread

T = TypeVar("T")

_SUMMARIES_HELD = 500
_HOLD_SECONDS = 300


class Inference:
    """One thread for stories and one for summaries, so that neither waits for the other."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._stories = ThreadPoolExecutor(1, "stories")
        self._summaries = ThreadPoolExecutor(1, "summaries")
        # Only the summaries' thread touches it.
        self._recent: TTLCache[int, Summary] = TTLCache(_SUMMARIES_HELD, _HOLD_SECONDS)

    async def mirror(self, story: str) -> Mirror:
        return await _on(self._stories, lambda: self._engine.mirror(story))

    async def in_crisis(self, story: str) -> bool:
        return await _on(self._stories, lambda: self._engine.in_crisis([story])[0])

    async def characters(self) -> Sequence[Entry]:
        return await asyncio.to_thread(self._engine.characters)

    async def similar(self, character_id: str, top: int) -> list[Entry]:
        return await _on(self._stories, lambda: self._engine.similar(character_id, top))

    async def summarize(self, thread: Thread, options: SummaryOptions) -> Summary:
        """The same messages with the same options are summarised once, however many ask."""

        def work() -> Summary:
            key = hash((thread, options))
            if (summary := self._recent.get(key)) is None:
                summary = self._recent[key] = self._engine.summarize(thread, options)
            return summary

        return await _on(self._summaries, work)

    async def draw_map(self, thread: Thread, options: SummaryOptions, summary: Summary) -> bytes:
        return await _on(self._summaries, lambda: self._engine.draw_map(thread, options, summary))

    def expire(self) -> None:
        self._summaries.submit(self._recent.expire)


async def _on(thread: ThreadPoolExecutor, work: Callable[[], T]) -> T:
    return await asyncio.wrap_future(thread.submit(work))
