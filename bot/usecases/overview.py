"""A moderator sees where the server was busy, and where exchanges flared up."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from bot.request import Request
from bot.usecases import notices
from bot.usecases.answers import Activity, Answer, Burst, Overview
from bot.usecases.context import Context
from bot.usecases.reading import Reader, count_messages
from bot.usecases.summary import usual_window
from engine.threads.thread import Message

BURST_REPLIES = 8
BURST_SPAN = timedelta(minutes=5)
_MOST_MESSAGES = 30_000
_MOST_IN_ONE_CHANNEL = 3_000
_CHANNELS_SHOWN = 10
_BURSTS_SHOWN = 2

_Reply = tuple[datetime, Message]


async def overview(request: Request, context: Context) -> Answer:
    reader = Reader(request, context, await context.rules(request))
    window = replace(usual_window(request), limit=_MOST_IN_ONE_CHANNEL)
    read = await reader.read_all(await reader.sources(None, window), window, _MOST_MESSAGES)
    found = [_activity(source.id, each.thread.messages) for source, each in read.items()]
    ranked = sorted((a for a in found if a.messages), key=lambda a: a.messages, reverse=True)
    # A flare-up in a small channel is what a moderator is most likely to have missed.
    shown = ranked[:_CHANNELS_SHOWN] + [each for each in ranked[_CHANNELS_SHOWN:] if each.bursts]
    if not shown:
        return notices.QUIET
    messages = count_messages(read.values())
    return Overview(tuple(shown), messages, len(read), window.since, reader.is_partial)


def find_bursts(messages: Sequence[Message]) -> Iterator[Burst]:
    """Find where people answered each other fast. Only times count, never words or names."""
    by_id = {message.id: message for message in messages}
    replies = [
        (message.time, message)
        for message in messages
        if message.time
        and (target := by_id.get(message.reply_to or ""))
        and target.person != message.person
    ]
    for run in _dense_runs(replies):
        (started, first), (ended, _) = run[0], run[-1]
        spark = by_id[first.reply_to or ""]
        minutes = max(1, math.ceil((ended - started) / timedelta(minutes=1)))
        yield Burst(spark.url, spark.time or started, len(run), minutes)


def _dense_runs(replies: list[_Reply]) -> Iterator[list[_Reply]]:
    """Join the overlapping stretches in which `BURST_REPLIES` came within `BURST_SPAN`."""
    start = end = 0
    for first in range(len(replies) - BURST_REPLIES + 1):
        if replies[first + BURST_REPLIES - 1][0] - replies[first][0] > BURST_SPAN:
            continue
        if first >= end:
            if end:
                yield replies[start:end]
            start = first
        end = first + BURST_REPLIES
    if end:
        yield replies[start:end]


def _activity(source_id: str, messages: Sequence[Message]) -> Activity:
    spoken = [message for message in messages if not message.is_bot]
    bursts = sorted(find_bursts(spoken), key=lambda burst: burst.replies, reverse=True)
    people = {message.person for message in spoken}
    return Activity(source_id, len(spoken), len(people), tuple(bursts[:_BURSTS_SHOWN]))
