"""Which messages speak to the bot, and what they ask."""

import re
from dataclasses import replace
from datetime import datetime

import discord
from discord.utils import snowflake_time

from bot.request import NO_SERVER, Kind, Options, Refusal, Request
from bot.usecases.parsing.since import parse_since
from bot.usecases.parsing.summary_call import SummaryCall, parse_summary_call
from engine.errors import InputError

PLATFORM = "discord"

_MESSAGE_LINK = re.compile(
    r"<?https://(?:\w+\.)?discord(?:app)?\.com/channels/\d+/\d+/(\d{1,20})>?"
)
_PERSON = re.compile(r"<@!?(\d{1,20})>")


def calls_on(message: discord.Message, bot_id: int) -> bool:
    """A person typed the bot's name, or wrote to it directly.

    A plain reply lists the bot among its mentions without naming it, and a name inside a code
    block is in the text without being listed.
    """
    is_named = (
        any(user.id == bot_id for user in message.mentions) and bot_id in message.raw_mentions
    )
    is_direct = isinstance(message.channel, discord.DMChannel)
    return not (message.author.bot or message.is_system()) and (is_named or is_direct)


def answered_by(message: discord.Message, bot_id: int) -> int | None:
    """The id of the mention that this message answers, if it is one of the bot's replies."""
    if message.author.id == bot_id and message.reference:
        return message.reference.message_id
    return None


def words_in(message: discord.Message, bot_id: int) -> str:
    return re.sub(rf"<@!?{bot_id}>", " ", message.content).strip()


def request_for(message: discord.Message, bot_id: int, zone: str) -> Request:
    """A reply can't be private, so a summary is public unless `private` asks for a DM."""
    request = Request(
        platform=PLATFORM,
        kind=Kind.MIRROR,
        id=str(message.id),
        server_id=str(message.guild.id) if message.guild else NO_SERVER,
        channel_id=str(message.channel.id),
        asker_id=str(message.author.id),
        asked_at=message.created_at,
    )
    try:
        call = parse_summary_call(words_in(message, bot_id)) if message.guild else None
        return _as_summary(request, call, zone) if call else request
    except InputError:
        return replace(request, kind=Kind.SUMMARY, refusal=Refusal.BAD_OPTIONS)


def focus_in(words: str) -> str | None:
    call = parse_summary_call(words)
    return call.focus if call else None


def start_at(typed: str, now: datetime, zone: str) -> datetime:
    """Read a time, or a link to the first message to take in."""
    if link := _MESSAGE_LINK.fullmatch(typed.strip()):
        return snowflake_time(int(link[1]))
    return parse_since(typed, now, zone)


def _as_summary(request: Request, call: SummaryCall, zone: str) -> Request:
    author = _PERSON.fullmatch(call.author) if call.author else None
    if call.author and not author:
        raise InputError("Give the author as a mention.")
    options = Options(
        since=start_at(call.since, request.asked_at, zone) if call.since else None,
        length=call.length,
        author_id=author[1] if author else None,
        has_focus=bool(call.focus),
        with_map="map" in call.flags,
    )
    is_overview = "server" in call.flags
    return replace(
        request,
        kind=Kind.OVERVIEW if is_overview else Kind.SUMMARY,
        options=options,
        is_private=is_overview or "private" in call.flags,
    )
