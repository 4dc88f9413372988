"""What the use cases hand to a platform. Users' text in them is not escaped yet."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime

from engine.mirror.result import Mirror
from engine.summary.result import Summary, Topic


@dataclass(frozen=True)
class Notice:
    text: str
    """The bot's own words, in Markdown."""


@dataclass(frozen=True)
class Report:
    summary: Summary
    is_partial: bool = False
    author_ids: Mapping[str, str] = field(default_factory=dict)
    """Who wrote each quoted message, by its id."""


@dataclass(frozen=True)
class DigestTopic:
    channel: str
    topic: Topic


@dataclass(frozen=True)
class Digest:
    topics: tuple[DigestTopic, ...]
    messages_read: int
    channels_read: int
    since: datetime


Answer = Mirror | Report | Digest | Notice


def quoted_messages(answer: Answer | None) -> set[str]:
    match answer:
        case Report(summary):
            points = [*summary.points, summary.opening]
        case Digest(topics):
            points = [point for entry in topics for point in entry.topic.points]
        case _:
            points = []
    return {each for point in points if point for each in (point.message_id, *point.continued_in)}
