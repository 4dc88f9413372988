"""A moderator gets the main points of a thread, or of a channel's last day."""

from datetime import timedelta

from bot.request import Request
from bot.usecases import notices
from bot.usecases.answers import Answer, Report, quoted_messages
from bot.usecases.inference import Inference
from bot.usecases.platform import Platform, Window

MAX_MESSAGES = 10_000


def last_day(request: Request, *, whole_thread: bool = False) -> Window:
    """Counted from the moment of asking, so that a retry reads the same messages."""
    until = request.asked_at
    return Window(until - timedelta(days=1), until, MAX_MESSAGES, whole_thread)


async def summarize(request: Request, platform: Platform, inference: Inference) -> Answer:
    window = last_day(request, whole_thread=True)
    conversation = await platform.read(request, request.channel_id, window)
    summary = await inference.summarize(conversation)
    if not summary.topics:
        return notices.TOO_LITTLE
    quoted = quoted_messages(Report(summary))
    author_ids = {
        message.id: message.author_id
        for message in conversation.thread.messages
        if message.id in quoted and message.author_id
    }
    return Report(summary, conversation.is_partial, author_ids)
