"""What the use cases hand to a platform. Users' text in them is not escaped yet."""

from dataclasses import dataclass
from datetime import datetime

from bot.store.quotes import Quote
from engine.catalogue.entry import Entry
from engine.mirror.result import Mirror
from engine.summary.result import Point, Summary, Topic


@dataclass(frozen=True)
class Notice:
    text: str
    """The bot's own words, in Markdown."""


@dataclass(frozen=True)
class Reflection:
    mirror: Mirror
    author_id: str
    """Whose story it was, which is not always who asked."""


@dataclass(frozen=True)
class Shared:
    text: str
    """A private reflection, as the platform had laid it out."""


@dataclass(frozen=True)
class Likeness:
    character: Entry
    others: tuple[Entry, ...]


@dataclass(frozen=True)
class Report:
    summary: Summary
    is_partial: bool = False
    threads: int = 0
    """How many of a channel's threads it takes in."""
    quotes: tuple[Quote, ...] = ()
    has_more: bool = False
    map_png: bytes | None = None
    note: str | None = None
    """The bot's own words on something that was asked for and is missing."""


@dataclass(frozen=True)
class DigestTopic:
    source_id: str
    channel: str
    topic: Topic
    label_from: tuple[Point, ...] = ()
    """The quotes that its label was drawn from, though only one of them is shown."""


@dataclass(frozen=True)
class Digest:
    topics: tuple[DigestTopic, ...]
    messages_read: int
    channels_read: int
    since: datetime
    is_partial: bool = False
    quotes: tuple[Quote, ...] = ()
    has_more: bool = False
    server: str = ""
    """Its name, if the platform adds it."""


@dataclass(frozen=True)
class Burst:
    """Many replies in a short time. It says where, and nothing about who."""

    url: str | None
    started: datetime
    replies: int
    minutes: int


@dataclass(frozen=True)
class Activity:
    source_id: str
    messages: int
    people: int
    bursts: tuple[Burst, ...]


@dataclass(frozen=True)
class Overview:
    busiest: tuple[Activity, ...]
    messages_read: int
    channels_read: int
    since: datetime
    is_partial: bool = False


Answer = Reflection | Shared | Likeness | Report | Digest | Overview | Notice


def quotes_in(answer: Answer | None) -> tuple[Quote, ...]:
    return answer.quotes if isinstance(answer, Report | Digest) else ()
