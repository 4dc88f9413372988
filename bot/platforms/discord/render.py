"""Lays answers out as Discord messages."""

from dataclasses import replace
from datetime import datetime

from discord.utils import format_dt

from bot.layout import counted, fit, length, people, with_best_points
from bot.platforms.discord.escaping import escape
from bot.request import Refusal, Request
from bot.usecases import notices
from bot.usecases.answers import (
    Activity,
    Answer,
    Digest,
    Likeness,
    Notice,
    Overview,
    Reflection,
    Report,
    Shared,
)
from bot.wording import mirror_opening
from engine.catalogue.entry import Entry
from engine.mirror.result import Match, Mirror
from engine.summary.result import Point, Topic

CONTENT_LIMIT = 2000
EMBED_LIMIT = 4096

HINTS = {
    notices.HELP: (
        "You can also send me a direct message, or use `/mirror` to keep it private.\n\n"
        "`/catchup` tells you what you missed here, and `/digest` does so every day.\n"
        "`/similar` finds characters like one you know.\n"
        "`/privacy` keeps your words out of my answers.\n"
        "Moderators have `/summarize` and `/config`."
    ),
    notices.REFUSALS[Refusal.NOT_A_MODERATOR]: "Anyone can use `/catchup` to see what they missed.",
}


def render(
    request: Request, answer: Answer, limit: int = CONTENT_LIMIT, local_helplines: str = ""
) -> str:
    match answer:
        case Notice(text):
            return f"{text} {HINTS.get(answer, '')}".strip()
        case Shared(text):
            credit = f"\n\n-# Shared by <@{request.asker_id}>"
            return text + credit if length(text + credit) <= limit else text
        case Reflection(Mirror(matches=()) as mirror):
            return mirror_opening(mirror, local_helplines)
        case Reflection(mirror):
            return fit(lambda n: _mirror(mirror, n), len(mirror.matches), limit)
        case Likeness(_, others):
            return fit(lambda n: _likeness(answer, n), len(others), limit)
        case Report(summary):
            return fit(lambda n: _report(answer, n), len(summary.points), limit)
        case Digest(topics):
            return fit(lambda n: _digest(answer, request, n), len(topics), limit)
        case Overview(busiest):
            return fit(lambda n: _overview(answer, n), len(busiest), limit)


def _mirror(mirror: Mirror, count: int) -> str:
    mirror = replace(mirror, matches=mirror.matches[:count])
    return "\n\n".join([mirror_opening(mirror), *map(_character, mirror.matches)])


def _character(match: Match) -> str:
    return f"{_credit(match)}\n{escape(match.why)}"


def _credit(role: Match | Entry) -> str:
    year = f" ({role.year})" if role.year else ""
    return f"**{escape(role.character)}** · *{escape(role.film)}*{year}"


def _likeness(likeness: Likeness, count: int) -> str:
    blocks = [f"Characters like {_credit(likeness.character)}"]
    for other in likeness.others[:count]:
        shared = [theme for theme in other.themes if theme in likeness.character.themes]
        blocks.append(f"{_credit(other)}\n{escape(', '.join(shared).capitalize())}".strip())
    return "\n\n".join(blocks)


def _report(report: Report, count: int) -> str:
    summary = report.summary
    topics = list(with_best_points(summary, count))
    blocks = [f"<#{summary.id}>{_period(summary.start, summary.end)}"]
    if summary.opening and count:
        blocks[0] += f"\n{_quote(summary.opening)}"
    blocks += [_topic(number, topic) for number, topic in enumerate(topics, 1)]
    return "\n\n".join([*blocks, _coverage(report, topics)])


def _period(start: datetime | None, end: datetime | None) -> str:
    return f" · {format_dt(start)} to {format_dt(end)}" if start and end else ""


def _topic(number: int, topic: Topic) -> str:
    title = f"{number}. {escape(topic.label)}".strip()
    facts = [f"**{title}**", counted(topic.messages, "message"), people(topic.people)]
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
    threads = f", {counted(report.threads, 'thread')} included" if report.threads else ""
    authors = people(report.summary.people)
    sentences = [f"Read {extent} {counted(read, 'message')} from {authors}{threads}."]
    if covered < read:
        sentences.append(f"This covers {covered:,}; the rest are smaller topics, chatter or bots.")
    if report.summary.attachments:
        sentences.append("Images not read.")
    sentences.append("Quotes are members' words, unchecked.")
    if report.map_png:
        sentences.append("The map numbers them from the top.")
    if report.note:
        sentences.append(report.note)
    return f"-# {' '.join(sentences)}"


def _digest(digest: Digest, request: Request, count: int) -> str:
    labels = ", ".join(escape(entry.topic.label) for entry in digest.topics[: min(count, 2)])
    title = f"**{escape(digest.server or 'Digest')}** · {format_dt(request.until, 'D')} · {labels}"
    blocks = [
        f"**{escape(entry.topic.label)}** · <#{entry.source_id}> · "
        f"{counted(entry.topic.messages, 'message')}\n" + "\n".join(map(_quote, entry.topic.points))
        for entry in digest.topics[:count]
    ]
    return "\n\n".join([title, *blocks, f"{_extent(digest)}; {counted(count, 'topic')} shown."])


def _overview(overview: Overview, count: int) -> str:
    lines = [_activity(place, each) for place, each in enumerate(overview.busiest[:count], 1)]
    footer = f"{_extent(overview)}. A burst is many quick replies, which may be a row or a party."
    return "\n\n".join(["**Busiest channels**", "\n".join(lines), footer])


def _activity(place: int, activity: Activity) -> str:
    facts = f"{counted(activity.messages, 'message')} · {people(activity.people)}"
    bursts = [
        f"> Burst of {burst.replies:,} replies in {counted(burst.minutes, 'minute')}, "
        f"[began here]({burst.url}) {format_dt(burst.started, 't')}"
        for burst in activity.bursts
    ]
    return "\n".join([f"**{place}.** <#{activity.source_id}> · {facts}", *bursts])


def _extent(answer: Digest | Overview) -> str:
    return (
        f"-# Read {'the latest ' * answer.is_partial}{counted(answer.messages_read, 'message')} in "
        f"{counted(answer.channels_read, 'channel')} since {format_dt(answer.since)}"
    )
