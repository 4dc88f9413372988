"""A conversation, whichever platform or file it came from."""

from dataclasses import dataclass
from datetime import datetime


@dataclass(frozen=True)
class Message:
    id: str
    author: str
    text: str
    reply_to: str | None = None
    score: float = 0
    time: datetime | None = None
    url: str | None = None
    author_id: str | None = None
    """Tells apart people who share a display name."""
    is_bot: bool = False
    is_moderator: bool = False
    has_attachment: bool = False

    @property
    def person(self) -> str:
        """Who wrote it; empty when that isn't known."""
        return self.author_id or self.author


@dataclass(frozen=True)
class Thread:
    id: str
    title: str
    messages: tuple[Message, ...]
    """Oldest first, in the platform's own Markdown."""
    opening_id: str | None = None
    """The post that the others answer, where the platform has one."""
    unread: int = 0
    """How many more messages the thread is known to hold."""
