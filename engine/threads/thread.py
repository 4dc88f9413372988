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


@dataclass(frozen=True)
class Thread:
    id: str
    title: str
    messages: tuple[Message, ...]
    """Oldest first, in the platform's own Markdown."""
