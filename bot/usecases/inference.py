"""The engine, off the event loop."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from bot.usecases.platform import Conversation
from engine.mirror.result import Mirror
from engine.protocol import Engine
from engine.summary.options import SummaryOptions
from engine.summary.result import Summary


class Inference:
    """One thread for stories and one for summaries, so that neither waits for the other."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._stories = ThreadPoolExecutor(1, "stories")
        self._summaries = ThreadPoolExecutor(1, "summaries")

    async def mirror(self, story: str) -> Mirror:
        return await asyncio.wrap_future(self._stories.submit(self._engine.mirror, story))

    async def summarize(self, conversation: Conversation) -> Summary:
        options = SummaryOptions(unquotable=conversation.told_to_bot)
        job = self._summaries.submit(self._engine.summarize, conversation.thread, options)
        return await asyncio.wrap_future(job)
