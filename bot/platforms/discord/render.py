"""Lays answers out as Discord messages."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime

import discord
from discord.utils import format_dt

from bot.platforms.discord.escaping import escape, length
from bot.usecases.answers import Answer, Digest, Notice, Report
from bot.wording import mirror_opening
from engine.mirror.result import Match, Mirror
from engine.summary.result import Point, Summary, Topic

CONTENT_LIMIT = 2000
EMBED_LIMIT = 4096


@dataclass(frozen=True)
class Post:
    content: str | None = None
    embed: discord.Embed | None = None


def render(answer: Answer, local_helplines: str = "") -> Post:
    """Quotes go in an embed: with a link each, few of them fit in a plain message."""
    match answer:
        case Notice(text):
            return Post(text)
        case Mirror(matches=()):
            return Post(mirror_opening(answer, local_helplines))
        case Mirror(matches=matches):
            return Post(_fit(lambda n: _mirror(answer, n), len(matches), CONTENT_LIMIT))
        case Report(summary):
            text = _fit(lambda n: _report(answer, n), len(summary.points), EMBED_LIMIT)
        case Digest(topics):
            text = _fit(lambda n: _digest(answer, n), len(topics), EMBED_LIMIT)
    return Post(embed=discord.Embed(description=text))


def _fit(layout: Callable[[int], str], most: int, limit: int) -> str:
    """Leave out the weakest items until the rest fit, so that no quote or link is cut in two."""
    texts = (layout(count) for count in range(most, -1, -1))
    return next(text for text in texts if length(text) <= limit)


def _mirror(mirror: Mirror, count: int) -> str:
    mirror = replace(mirror, matches=mirror.matches[:count])
    return "\n\n".join([mirror_opening(mirror), *map(_character, mirror.matches)])


def _character(match: Match) -> str:
    year = f" ({match.year})" if match.year else ""
    return f"**{escape(match.character)}** · *{escape(match.film)}*{year}\n{escape(match.why)}"


def _report(report: Report, count: int) -> str:
    summary = report.summary
    topics = list(_with_best_points(summary, count))
    blocks = [f"<#{summary.id}>{_period(summary.start, summary.end)}"]
    if summary.opening and count:
        blocks[0] += f"\n{_quote(summary.opening)}"
    blocks += [_topic(number, topic) for number, topic in enumerate(topics, 1)]
    return "\n\n".join([*blocks, _coverage(report, topics)])


def _with_best_points(summary: Summary, count: int) -> Iterator[Topic]:
    best = {(point.message_id, point.text) for point in summary.points[:count]}
    for topic in summary.topics:
        points = []
        follows_its_question = True
        for point in topic.points:
            if is_kept := (point.message_id, point.text) in best:
                points.append(replace(point, is_reply=point.is_reply and follows_its_question))
            follows_its_question = is_kept
        if points:
            yield replace(topic, points=tuple(points))


def _period(start: datetime | None, end: datetime | None) -> str:
    return f" · {format_dt(start)} to {format_dt(end)}" if start and end else ""


def _topic(number: int, topic: Topic) -> str:
    title = f"{number}. {escape(topic.label)}".strip()
    facts = [f"**{title}**", _count(topic.messages, "message"), _people(topic.people)]
    if topic.started and topic.url:
        facts.append(f"[from]({topic.url}) {format_dt(topic.started, 't')}")
    return "\n".join([" · ".join(facts), *map(_quote, topic.points)])


def _quote(point: Point) -> str:
    role = " (moderator)" if point.is_moderator else ""
    reply = ", in reply" if point.is_reply else ""
    # Some clients won't link an emoji, so the selector asks for the arrow as text.
    link = f" [↗\ufe0e]({point.url})" if point.url else ""
    return f"> {escape(point.text)}\n{escape(point.author)}{role}{reply}{link}"


def _coverage(report: Report, topics: list[Topic]) -> str:
    read = report.summary.messages_read
    covered = sum(topic.messages for topic in topics)
    extent = "the latest" if report.is_partial else "all"
    sentences = [f"Read {extent} {_count(read, 'message')} from {_people(report.summary.people)}."]
    if covered < read:
        sentences.append(f"This covers {covered:,}; the rest are smaller topics, chatter or bots.")
    if report.summary.attachments:
        sentences.append("Images not read.")
    sentences.append("Quotes are members' words, unchecked.")
    return f"-# {' '.join(sentences)}"


def _digest(digest: Digest, count: int) -> str:
    blocks = [
        f"**{escape(entry.topic.label)}** · {escape(entry.channel)} · "
        f"{_count(entry.topic.messages, 'message')}\n" + "\n".join(map(_quote, entry.topic.points))
        for entry in digest.topics[:count]
    ]
    footer = (
        f"-# Read {_count(digest.messages_read, 'message')} in "
        f"{_count(digest.channels_read, 'channel')} since {format_dt(digest.since)}; "
        f"{_count(count, 'topic')} shown."
    )
    return "\n\n".join([*blocks, footer])


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _people(number: int) -> str:
    return "1 person" if number == 1 else f"{number:,} people"
