"""Signs a summary's quotes as the server knows their authors.

History carries neither nicknames nor roles, so they are fetched, for the quoted authors only.
"""

import asyncio
from contextlib import suppress
from dataclasses import replace

import discord

from bot.platforms.discord.history import Channel
from bot.usecases.answers import Report
from engine.summary.result import Point
from engine.text.harm import is_harmful

_PATIENCE_SECONDS = 8


async def with_nicknames(report: Report, channel: Channel) -> Report:
    members = await _fetch(channel.guild, set(report.author_ids.values()))

    def signed(point: Point) -> Point:
        member = members.get(report.author_ids.get(point.message_id, ""))
        if member is None:
            return point
        name = point.author if is_harmful(member.display_name) else member.display_name
        moderates = channel.permissions_for(member).manage_messages
        return replace(point, author=name, is_moderator=moderates)

    summary = report.summary
    topics = [replace(topic, points=tuple(map(signed, topic.points))) for topic in summary.topics]
    summary = replace(
        summary,
        opening=summary.opening and signed(summary.opening),
        topics=tuple(topics),
        points=tuple(map(signed, summary.points)),
    )
    return replace(report, summary=summary)


async def _fetch(guild: discord.Guild, user_ids: set[str]) -> dict[str, discord.Member]:
    """Whoever has left, or can't be fetched in time, keeps the name of their account."""
    members = {}
    with suppress(TimeoutError):
        async with asyncio.timeout(_PATIENCE_SECONDS):
            for user_id in user_ids:
                with suppress(discord.HTTPException):
                    members[user_id] = await guild.fetch_member(int(user_id))
    return members
