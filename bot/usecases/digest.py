"""A subscriber gets the day's busiest topics across several channels, one quote each."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

from bot.request import Request
from bot.usecases.answers import Digest, DigestTopic
from bot.usecases.inference import Inference
from bot.usecases.platform import CannotReadError, Platform
from bot.usecases.summary import last_day
from engine.summary.result import Summary

MAX_TOPICS = 5
_FEWEST_MESSAGES = 5


async def digest(request: Request, platform: Platform, inference: Inference) -> Digest | None:
    """None on a day with nothing to tell."""
    window = last_day(request)
    summaries = []
    for channel_id in request.sources:
        with suppress(CannotReadError):  # access may have been lost since subscribing
            conversation = await platform.read(request, channel_id, window)
            summaries.append(await inference.summarize(conversation))
    topics = [topic for summary in summaries for topic in _headlines(summary)]
    if not topics:
        return None
    topics.sort(key=lambda entry: entry.topic.messages, reverse=True)
    return Digest(
        topics=tuple(topics[:MAX_TOPICS]),
        messages_read=sum(summary.messages_read for summary in summaries),
        channels_read=len(summaries),
        since=window.since,
    )


def _headlines(summary: Summary) -> Iterator[DigestTopic]:
    """Each topic that got people talking, with its best quote alone."""
    rank = {point.message_id: place for place, point in enumerate(summary.points)}
    for topic in summary.topics:
        if topic.messages < _FEWEST_MESSAGES:
            continue
        best = min(topic.points, key=lambda point: rank[point.message_id])
        # Of a question and its answer, the answer is the news.
        best = next((b for a, b in pairwise(topic.points) if a == best and b.is_reply), best)
        yield DigestTopic(summary.title, replace(topic, points=(replace(best, is_reply=False),)))
