"""Reads a channel or thread into the engine's terms."""

from collections.abc import Iterator
from datetime import timedelta

import discord

from bot.platforms.discord.mentions import answered_by
from bot.usecases.platform import Conversation, Window
from engine.threads.thread import Message, Thread

Channel = discord.TextChannel | discord.VoiceChannel | discord.StageChannel | discord.Thread

_SAME_INSTANT = timedelta(milliseconds=1)


async def read_history(channel: Channel, window: Window, bot_id: int) -> Conversation:
    is_thread = isinstance(channel, discord.Thread)
    pages = channel.history(
        limit=window.limit + 1,
        before=window.until + _SAME_INSTANT,
        after=None if is_thread and window.whole_thread else window.since,
        oldest_first=False,
    )
    messages: list[Message] = []
    told_to_bot: set[str] = set()
    fetched = 0
    async for entry in pages:
        fetched += 1
        if fetched <= window.limit and (message := _spoken(entry)):
            messages.append(_neutral(message))
            told_to_bot.update(map(str, _stories(message, bot_id)))
    title = channel.name if is_thread else f"#{channel.name}"
    thread = Thread(str(channel.id), title, tuple(reversed(messages)))
    return Conversation(thread, frozenset(told_to_bot), is_partial=fetched > window.limit)


def _spoken(message: discord.Message) -> discord.Message | None:
    """Leave out joins and pins, and follow a thread's first entry to the message it began from."""
    if message.type is discord.MessageType.thread_starter_message:
        start = message.reference and message.reference.resolved
        return start if isinstance(start, discord.Message) else None
    return None if message.is_system() else message


def _stories(message: discord.Message, bot_id: int) -> Iterator[int]:
    """Wider than what the bot answers: a reply to the bot often carries the story on."""
    replied_to = message.reference and message.reference.resolved
    if (
        bot_id in message.raw_mentions
        or any(user.id == bot_id for user in message.mentions)
        or (isinstance(replied_to, discord.Message) and replied_to.author.id == bot_id)
    ):
        yield message.id
    # A story stays one after its mention is edited out.
    if mention_id := answered_by(message, bot_id):
        yield mention_id


def _neutral(message: discord.Message) -> Message:
    reference = message.reference if message.type is discord.MessageType.reply else None
    return Message(
        id=str(message.id),
        author=message.author.display_name,
        text=message.content,
        reply_to=str(reference.message_id) if reference else None,
        score=sum(reaction.count for reaction in message.reactions),
        time=message.created_at,
        url=message.jump_url,
        author_id=str(message.author.id),
        is_bot=message.author.bot,
        has_attachment=bool(message.attachments),
    )
