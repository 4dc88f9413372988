"""What the use cases know of the engine. Every type is plain data, so it may cross a network."""

from typing import Protocol

from engine.mirror.result import Mirror
from engine.summary.options import SummaryOptions
from engine.summary.result import Summary
from engine.threads.thread import Thread


class Engine(Protocol):
    """Calls block, and are safe to make from several threads at once."""

    def mirror(self, story: str, top: int = 3) -> Mirror:
        """Answer a story with up to `top` characters, or say why not."""

    def summarize(self, thread: Thread, options: SummaryOptions) -> Summary:
        """Pick the quotes that stand for a thread."""
