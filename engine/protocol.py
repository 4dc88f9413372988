"""What the use cases know of the engine. Every type is plain data, so it may cross a network."""

from collections.abc import Sequence
from typing import Protocol

from engine.catalogue.entry import Entry
from engine.mirror.result import Mirror
from engine.summary.options import SummaryOptions
from engine.summary.result import Summary
from engine.threads.thread import Thread


class Engine(Protocol):
    """Calls block, and are safe to make from several threads at once."""

    def mirror(self, story: str, top: int = 3) -> Mirror:
        """Answer a story with up to `top` characters, or say why not."""

    def in_crisis(self, texts: Sequence[str]) -> list[bool]:
        """Say of each text whether the mirror would answer it with support."""

    def characters(self) -> Sequence[Entry]:
        """List the catalogue."""

    def similar(self, character_id: str, top: int) -> list[Entry]:
        """List the characters of other films who are most like this one."""

    def summarize(self, thread: Thread, options: SummaryOptions) -> Summary:
        """Pick the quotes that stand for a thread."""

    def draw_map(self, thread: Thread, options: SummaryOptions, summary: Summary) -> bytes:
        """Draw the thread's sentences as a PNG without words, numbering this summary's quotes."""
