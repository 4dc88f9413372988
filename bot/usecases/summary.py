"""The main points of a thread or channel: a moderator's summary, and a member's catch-up."""

from dataclasses import replace
from datetime import timedelta

from bot.request import Kind, Length, Request
from bot.usecases import notices, reading
from bot.usecases.answers import Answer, Notice, Report
from bot.usecases.context import Context
from bot.usecases.platform import Conversation, Window
from bot.usecases.quoting import is_new, limits_on, record_of
from bot.usecases.reading import Read, Reader
from engine.errors import SetupError
from engine.summary.options import SummaryOptions
from engine.summary.result import Summary
from engine.threads.thread import Message, Thread

LONGEST_CATCH_UP = timedelta(days=7)
POINTS = {Length.SHORT: 4, Length.MEDIUM: 9, Length.LONG: 16}
_WORTH_ANOTHER_PAGE = 30
"""Messages in no topic shown."""


async def summarize(request: Request, context: Context) -> Answer:
    options = request.options
    focus = await context.platform.words(request) if options.has_focus else None
    if options.has_focus and not focus:
        return notices.FOCUS_LOST
    rules = await context.rules(request)
    reader = Reader(request, context, rules)
    channel_id = request.sources[0] if request.sources else request.channel_id
    read = await _read(request, channel_id, reader)
    conversation = _as_one(channel_id, read)
    wanted = replace(
        await limits_on(conversation, request, rules, context.store),
        points=_points(request),
        focus=focus,
        author=options.author_id,
    )
    summary = _not_shown_yet(
        await context.inference.summarize(conversation.thread, wanted), request
    )
    if not summary.topics:
        return _why_empty(request)
    is_narrowed = bool(focus or options.author_id or options.already_shown)
    report = Report(
        summary,
        is_partial=reader.is_partial,
        threads=sum(source.id != channel_id for source in read),
        quotes=record_of(summary.points, read),
        has_more=not is_narrowed and summary.messages_left_out >= _WORTH_ANOTHER_PAGE,
    )
    if options.with_map:
        return await _with_map(report, conversation.thread, wanted, context)
    return report


def usual_window(request: Request) -> Window:
    since = request.options.since or request.until - timedelta(days=1)
    return Window(since, request.until, reading.MAX_MESSAGES)


async def _read(request: Request, channel_id: str, reader: Reader) -> Read:
    window = usual_window(request)
    if request.kind is Kind.CATCH_UP:
        window = await _missed(request, channel_id, reader, window)
    sources = await reader.sources(channel_id, window)
    is_thread = any(source.is_thread and source.id == channel_id for source in sources)
    if is_thread and request.kind is Kind.SUMMARY and not request.options.since:
        window = replace(window, whole_thread=True)
    return await reader.read_all(sources, window, reading.MAX_MESSAGES)


async def _missed(request: Request, channel_id: str, reader: Reader, window: Window) -> Window:
    """From the time that was given, or else from the asker's last message, and 7 days at most."""
    earliest = request.until - LONGEST_CATCH_UP
    window = replace(window, since=max(request.options.since or earliest, earliest))
    if request.options.since:
        return window
    here = [
        source for source in await reader.sources(channel_id, window) if source.id == channel_id
    ]
    for source in here:
        back = await reader.read(source, replace(window, back_to_author=request.asker_id))
        for message in reversed(back.thread.messages):
            if message.person == request.asker_id and message.time:
                return replace(window, since=max(earliest, message.time + timedelta.resolution))
    return window


def _as_one(channel_id: str, read: Read) -> Conversation:
    """Join a channel and its threads, whose messages hang on their first to stay one topic."""
    if [source.id for source in read] == [channel_id]:
        return next(iter(read.values()))
    messages: dict[str, Message] = {}
    title = ""
    for source, conversation in read.items():
        first, *rest = conversation.thread.messages
        if source.is_thread:
            rest = [replace(each, reply_to=each.reply_to or first.id) for each in rest]
        else:
            title = conversation.thread.title
        messages |= {each.id: each for each in (first, *rest)}
    in_order = sorted(messages.values(), key=lambda each: each.time.timestamp() if each.time else 0)
    unread = sum(each.thread.unread for each in read.values())
    told_to_bot = frozenset().union(*(each.told_to_bot for each in read.values()))
    return Conversation(Thread(channel_id, title, tuple(in_order), unread=unread), told_to_bot)


async def _with_map(
    report: Report, thread: Thread, options: SummaryOptions, context: Context
) -> Report:
    summary = report.summary
    shown = [summary.opening, *(point for topic in summary.topics for point in topic.points)]
    in_reading_order = replace(summary, points=tuple(filter(None, shown)))
    try:
        return replace(
            report, map_png=await context.inference.draw_map(thread, options, in_reading_order)
        )
    except SetupError:
        return replace(
            report, note="For a map, whoever runs this bot must install its `maps` extra."
        )


def _points(request: Request) -> int | None:
    if shown := request.options.already_shown:
        return len(shown) + POINTS[Length.LONG]
    return POINTS[request.options.length] if request.options.length else None


def _not_shown_yet(summary: Summary, request: Request) -> Summary:
    if not request.options.already_shown:
        return summary
    topics = tuple(topic for topic in summary.topics if is_new(topic, request))
    kept = {point for topic in topics for point in topic.points}
    points = tuple(point for point in summary.points if point in kept)
    return replace(summary, opening=None, topics=topics, points=points)


def _why_empty(request: Request) -> Notice:
    if request.options.already_shown:
        return notices.NOTHING_MORE
    if request.options.has_focus or request.options.author_id:
        return notices.NOTHING_MATCHES
    return notices.NOTHING_MISSED if request.kind is Kind.CATCH_UP else notices.TOO_LITTLE
