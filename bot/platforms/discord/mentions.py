"""Which messages speak to the bot."""

import re

import discord

from bot.request import Kind, Request

PLATFORM = "discord"


def calls_on(message: discord.Message, bot_id: int) -> bool:
    """A person typed the bot's name.

    A plain reply lists the bot among its mentions without naming it, and a name inside a code
    block is in the text without being listed.
    """
    return (
        not (message.author.bot or message.is_system())
        and any(user.id == bot_id for user in message.mentions)
        and bot_id in message.raw_mentions
    )


def answered_by(message: discord.Message, bot_id: int) -> int | None:
    """The id of the mention that this message answers, if it is one of the bot's replies."""
    if message.author.id == bot_id and message.reference:
        return message.reference.message_id
    return None


def story_in(message: discord.Message, bot_id: int) -> str:
    return re.sub(rf"<@!?{bot_id}>", " ", message.content).strip()


def mirror_request(message: discord.Message) -> Request:
    return Request(
        platform=PLATFORM,
        kind=Kind.MIRROR,
        id=str(message.id),
        server_id=str(message.guild and message.guild.id),
        channel_id=str(message.channel.id),
        asker_id=str(message.author.id),
        asked_at=message.created_at,
    )
