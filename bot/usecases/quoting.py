"""What may be quoted, and the record of what was."""

import asyncio
from collections.abc import Iterable

from bot.request import Request
from bot.rules import Rules
from bot.store.quotes import Quote, fingerprint
from bot.store.store import Store
from bot.usecases.platform import Conversation
from bot.usecases.reading import Read
from engine.summary.options import SummaryOptions
from engine.summary.result import Point, Topic


async def limits_on(
    conversation: Conversation, request: Request, rules: Rules, store: Store
) -> SummaryOptions:
    """Bar blocked words, stories told to the bot, and everyone who has opted out."""
    messages = conversation.thread.messages
    opted_out = await asyncio.to_thread(store.opt_outs.among, {each.person for each in messages})
    stories = await asyncio.to_thread(store.servers.stories, request.server_id)
    barred = {each.id for each in messages if each.person in opted_out or each.id in stories}
    return SummaryOptions(
        blocked_words=tuple(sorted(rules.blocked_words)),
        unquotable=conversation.told_to_bot | barred,
    )


def is_new(topic: Topic, request: Request) -> bool:
    return not any(point.message_id in request.options.already_shown for point in topic.points)


def record_of(points: Iterable[Point], read: Read) -> tuple[Quote, ...]:
    homes = {
        message.id: (source, message)
        for source, conversation in reversed(read.items())
        for message in conversation.thread.messages
    }
    return tuple(
        Quote(message.id, point.message_id, source.id, message.person, fingerprint(message.text))
        for point in points
        for source, message in (homes[each] for each in (point.message_id, *point.continued_in))
    )
