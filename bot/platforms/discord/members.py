"""Signs quotes as the server knows their authors.

History carries neither nicknames nor roles, so they are fetched, for the quoted authors only.
"""

import asyncio
from contextlib import suppress
from dataclasses import replace

import discord

from bot.platforms.discord.access import Readable, rights_of
from bot.rules import Rules
from bot.usecases.answers import Digest, Report
from engine.summary.result import Point, Topic
from engine.text.harm import is_harmful

_PATIENCE_SECONDS = 8


async def with_nicknames(
    answer: Report | Digest, guild: discord.Guild, channel: Readable | None, rules: Rules
) -> Report | Digest:
    authors = {q.message_id: q.author_id for q in answer.quotes if q.message_id == q.linked_as}
    members = await _fetch(guild, set(authors.values()))

    def signed(point: Point) -> Point:
        member = members.get(authors.get(point.message_id, ""))
        if member is None:
            return point
        is_barred = is_harmful(member.display_name, tuple(rules.blocked_words))
        permissions = channel.permissions_for(member) if channel else member.guild_permissions
        moderates = rights_of(member, permissions).moderates_under(rules)
        name = point.author if is_barred else member.display_name
        return replace(point, author=name, is_moderator=moderates)

    def all_signed(topic: Topic) -> Topic:
        return replace(topic, points=tuple(map(signed, topic.points)))

    if isinstance(answer, Digest):
        topics = (replace(entry, topic=all_signed(entry.topic)) for entry in answer.topics)
        return replace(answer, topics=tuple(topics))
    summary = replace(
        answer.summary,
        opening=answer.summary.opening and signed(answer.summary.opening),
        topics=tuple(map(all_signed, answer.summary.topics)),
        points=tuple(map(signed, answer.summary.points)),
    )
    return replace(answer, summary=summary)


async def _fetch(guild: discord.Guild, user_ids: set[str]) -> dict[str, discord.Member]:
    """Whoever has left, or can't be fetched in time, keeps the name of their account."""
    members = {}
    with suppress(TimeoutError):
        async with asyncio.timeout(_PATIENCE_SECONDS):
            for user_id in user_ids:
                with suppress(discord.HTTPException):
                    members[user_id] = await guild.fetch_member(int(user_id))
    return members
