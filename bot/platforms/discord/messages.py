"""Discord's messages, in the engine's terms."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

import discord

from bot.platforms.discord.access import Readable
from bot.platforms.discord.mentions import answered_by
from engine.threads.thread import Message


@dataclass(frozen=True, slots=True)
class Entry:
    """One entry of a channel's history."""

    message: Message | None = None
    """None for a join, a pin, or something deleted."""
    stories: tuple[str, ...] = ()
    """Ids of the messages that it shows to have been told to the bot."""


def entry_for(entry: discord.Message, bot_id: int) -> Entry:
    if (message := _spoken(entry)) is None:
        return Entry()
    return Entry(neutral(message), tuple(map(str, _stories(message, bot_id))))


def neutral(message: discord.Message) -> Message:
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


def replied_to(message: discord.Message) -> discord.Message | None:
    target = message.reference and message.reference.resolved
    return target if isinstance(target, discord.Message) else None


async def fetch(
    channel: Readable | discord.PartialMessageable, message_id: int
) -> discord.Message | None:
    """None if it is gone. A thread that began from a message has its id, but doesn't hold it."""
    homes: list[object] = [channel]
    if isinstance(channel, discord.Thread) and message_id == channel.id:
        homes.append(channel.parent)
    for home in homes:
        if isinstance(home, discord.abc.Messageable):
            with suppress(discord.NotFound):
                if found := _spoken(await home.fetch_message(message_id)):
                    return found
    return None


def _spoken(message: discord.Message) -> discord.Message | None:
    """Leave out joins and pins, and follow a thread's first entry to the message it began from."""
    if message.type is discord.MessageType.thread_starter_message:
        return replied_to(message)
    return None if message.is_system() else message


def _stories(message: discord.Message, bot_id: int) -> Iterator[int]:
    """Wider than what the bot answers: a reply to the bot often carries the story on."""
    target = replied_to(message)
    if (
        bot_id in message.raw_mentions
        or any(user.id == bot_id for user in message.mentions)
        or (target and target.author.id == bot_id)
    ):
        yield message.id
    # A story stays one after its mention is edited out.
    if mention_id := answered_by(message, bot_id):
        yield mention_id
