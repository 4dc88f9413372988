"""The period's long threads and busiest topics across several channels, one quote each."""

import asyncio
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from bot.request import Request
from bot.rules import Rules
from bot.usecases import notices
from bot.usecases.answers import Answer, Digest, DigestTopic
from bot.usecases.context import Context
from bot.usecases.platform import CannotReadError, Conversation, Source, Window
from bot.usecases.quoting import is_new, limits_on, record_of
from bot.usecases.reading import Read, Reader, count_messages
from bot.usecases.summary import usual_window
from engine.summary.result import Point, Summary

MAX_TOPICS = 5
_MOST_MESSAGES = 30_000
_MOST_SUMMARISED = 15


async def digest(request: Request, context: Context) -> Answer | None:
    """A scheduled digest is silent when it has nothing to tell. One that was asked for says so."""
    rules = await context.rules(request)
    if not request.subscription_id:
        nothing = notices.NOTHING_MORE if request.options.already_shown else notices.QUIET
        return await _compose(request, context, rules) or nothing
    subscription = await asyncio.to_thread(
        context.store.subscriptions.find, request.subscription_id
    )
    if subscription is None or subscription.pause or rules.is_paused:
        return None
    try:
        return await _compose(request, context, rules)
    except CannotReadError:
        return None


async def _compose(request: Request, context: Context, rules: Rules) -> Digest | None:
    reader = Reader(request, context, rules)
    window = usual_window(request)
    read = await reader.read_all(await _sources(request, reader, window), window, _MOST_MESSAGES)
    topics: list[DigestTopic] = []
    for source in _longest(read, rules):
        conversation = read[source]
        options = await limits_on(conversation, request, rules, context.store)
        options = replace(options, unquotable=options.unquotable | _older(conversation, window))
        summary = await context.inference.summarize(conversation.thread, options)
        topics += _headlines(source, summary, rules)
    topics = [entry for entry in topics if is_new(entry.topic, request)]
    topics.sort(key=lambda entry: entry.topic.messages, reverse=True)
    if not (shown := topics[:MAX_TOPICS]):
        return None
    return Digest(
        topics=tuple(shown),
        messages_read=count_messages(read.values()),
        channels_read=len(read),
        since=window.since,
        is_partial=reader.is_partial,
        quotes=record_of(map(_with_its_label, shown), read),
        has_more=len(topics) > len(shown),
    )


async def _sources(request: Request, reader: Reader, window: Window) -> list[Source]:
    """Access may have been lost since subscribing. That is an error only if nothing is left."""
    sources: list[Source] = []
    errors = []
    for channel_id in request.sources:
        try:
            sources += await reader.sources(channel_id, window)
        except CannotReadError as error:
            errors.append(error)
    if errors and len(errors) == len(request.sources):
        raise errors[0]
    return list(dict.fromkeys(sources))


def _longest(read: Read, rules: Rules) -> list[Source]:
    sizes = {source: len(conversation.thread.messages) for source, conversation in read.items()}
    long_enough = [source for source in sizes if sizes[source] >= rules.fewest_messages]
    return sorted(long_enough, key=sizes.__getitem__, reverse=True)[:_MOST_SUMMARISED]


def _older(conversation: Conversation, window: Window) -> set[str]:
    """A platform may add a thread's start for context, but that was an earlier digest's news."""
    messages = conversation.thread.messages
    return {each.id for each in messages if each.time and each.time < window.since}


def _headlines(source: Source, summary: Summary, rules: Rules) -> Iterator[DigestTopic]:
    """Each topic that got people talking, with its best quote alone. A thread is one topic."""
    topics = summary.topics
    if source.is_thread and topics:
        topics = (replace(topics[0], messages=summary.messages_read, people=summary.people),)
    rank = {point.message_id: place for place, point in enumerate(summary.points)}
    for topic in topics:
        if topic.messages < rules.fewest_messages:
            continue
        best = min(topic.points, key=lambda point: rank[point.message_id])
        # Of a question and its answer, the answer is the news.
        best = next((b for a, b in pairwise(topic.points) if a == best and b.is_reply), best)
        headline = replace(topic, points=(replace(best, is_reply=False),))
        yield DigestTopic(source.id, summary.title, headline, topic.points)


def _with_its_label(entry: DigestTopic) -> Point:
    """The headline, as resting on every message that may have lent a word to its label."""
    lenders = (
        each for point in entry.label_from for each in (point.message_id, *point.continued_in)
    )
    return replace(entry.topic.points[0], continued_in=tuple(lenders))
