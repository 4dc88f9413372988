"""Shows a summary in a terminal."""

from collections.abc import Iterator
from datetime import datetime

from rich.console import Console
from rich.padding import Padding
from rich.text import Text

from bot.terminal.text import printable
from engine.summary.result import Point, Summary, Topic


def print_summary(console: Console, summary: Summary) -> None:
    heading = _joined(summary.title or summary.id, _span(summary.start, summary.end))
    console.print(Text(heading, "bold"))
    if summary.opening:
        console.print()
        print_point(console, summary.opening)
    for number, topic in enumerate(summary.topics, 1):
        console.print()
        console.print(_topic_heading(number, topic, summary))
        for point in topic.points:
            print_point(console, point)
    if summary.points and not summary.topics:
        console.print()
        for point in summary.points:
            print_point(console, point)
    console.print()
    console.print(Text(" ".join(_small_print(summary)), "dim"))


def print_point(console: Console, point: Point) -> None:
    console.print(Padding(Text(f"“{printable(point.text)}”"), (0, 0, 0, 2), expand=False))
    author = point.author + " (moderator)" * point.is_moderator + ", in reply" * point.is_reply
    source = _joined(author.removeprefix(", "), point.url or f"message {point.message_id}")
    # A link that is wrapped can't be clicked.
    console.print(Text(f"    {source}", "dim"), soft_wrap=True)


def _topic_heading(number: int, topic: Topic, summary: Summary) -> Text:
    start, end = summary.start, summary.end
    is_one_day = start and end and start.date() == end.astimezone(start.tzinfo).date()
    started = topic.started and start and topic.started.astimezone(start.tzinfo)
    facts = _joined(
        _count(topic.messages, "message", "messages"),
        _count(topic.people, "person", "people") if topic.people else "",
        f"from {started:{'%H:%M' if is_one_day else '%d %b %H:%M'}}" if started else "",
    )
    return Text.assemble((f"{number}. {printable(topic.label)}", "bold cyan"), f" · {facts}")


def _small_print(summary: Summary) -> Iterator[str]:
    if summary.note:
        yield summary.note
    if not summary.messages_read:
        return
    people = f" from {_count(summary.people, 'person', 'people')}" if summary.people else ""
    yield f"Read {_count(summary.messages_read, 'message', 'messages')}{people}."
    if summary.messages_unread:
        yield f"Not in the file: {summary.messages_unread:,} more."
    if summary.topics and (left_out := summary.messages_left_out):
        covered = summary.messages_read - left_out
        yield f"These topics cover {covered:,}; the rest are smaller topics, chatter or bots."
    if summary.attachments:
        yield "Images not read."
    if summary.points:
        yield "Quotes are members' words, unchecked."


def _span(start: datetime | None, end: datetime | None) -> str:
    if not (start and end):
        return ""
    end = end.astimezone(start.tzinfo)
    until = f"{end:%H:%M}" if start.date() == end.date() else f"{end:%d %b %Y %H:%M}"
    return f"{start:%d %b %Y %H:%M} to {until} {start.tzname()}"


def _count(number: int, one: str, many: str) -> str:
    return f"{number:,} {one if number == 1 else many}"


def _joined(*parts: str) -> str:
    return printable(" · ".join(filter(None, parts)))
