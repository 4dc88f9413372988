"""What a summary holds."""

from dataclasses import dataclass
from datetime import datetime


@dataclass(frozen=True)
class Point:
    """One quote: the author's own words as plain text, which a renderer must still escape."""

    text: str
    message_id: str
    author: str
    url: str | None
    topic: str
    is_reply: bool = False
    """It answers the quote shown before it."""
    is_moderator: bool = False
    continued_in: tuple[str, ...] = ()
    """Ids of the author's next messages, when the sentence was typed across several."""


@dataclass(frozen=True)
class Topic:
    label: str
    """Words from its own quotes, so taking those out of a post must take it out too."""
    messages: int
    people: int
    started: datetime | None
    url: str | None
    points: tuple[Point, ...]
    """In reading order."""


@dataclass(frozen=True)
class Summary:
    id: str
    title: str
    messages_read: int
    people: int
    start: datetime | None
    end: datetime | None
    opening: Point | None
    """The question or post that the thread answers, where it has one."""
    topics: tuple[Topic, ...]
    """Weightiest first. Empty when there is too little to summarise."""
    points: tuple[Point, ...]
    """Every quote, best first."""
    messages_unread: int = 0
    """Known to be in the thread, but not in what was handed over."""
    attachments: int = 0
    """Messages whose images or files were not read."""
    note: str | None = None
    """Says so when the thread is empty, too short to need a summary, or has nothing to quote."""

    @property
    def messages_left_out(self) -> int:
        """Messages in no topic shown: smaller topics, chatter and bots."""
        return self.messages_read - sum(topic.messages for topic in self.topics)
