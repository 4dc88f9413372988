"""`/digest`."""

from dataclasses import replace
from typing import Literal, NamedTuple

import discord
from discord import app_commands
from discord.utils import format_dt

from bot.platforms.discord.access import Readable, lacking
from bot.platforms.discord.commands.desk import (
    MOST_CHOICES,
    Desk,
    channel_link,
    request_from,
    rights_over_server,
    server_of,
    tell,
)
from bot.platforms.discord.sources import objection
from bot.request import Kind, Options
from bot.schedule import Schedule
from bot.store.subscriptions import Recipient, Subscription
from bot.usecases import subscriptions
from bot.usecases.config import Config
from bot.usecases.parsing.clock import parse_time, parse_zone, suggest_zones, weekday_in
from engine.errors import InputError

Source = discord.TextChannel | discord.ForumChannel
Every = Literal["day", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]

NO_DIGEST = "You have no digest of this server. `/digest subscribe` starts one."
_WHEN = {
    "every": "Daily, or weekly on this day",
    "at": "The time of day, such as 8, 18:30 or 7pm",
    "timezone": "Start typing your city or zone",
}


class _When(NamedTuple):
    every: Every | None
    at: str | None
    zone: str | None

    def over(self, usual: Schedule) -> Schedule:
        return Schedule(
            at=parse_time(self.at) if self.at else usual.at,
            zone=parse_zone(self.zone) if self.zone else usual.zone,
            weekday=weekday_in(self.every) if self.every else usual.weekday,
        )


@app_commands.guild_only()
class DigestCommands(app_commands.Group, name="digest", description="The day's main topics"):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk

    @app_commands.command(description="Get a digest by direct message, or add a channel to yours")
    @app_commands.describe(channel="A channel or forum. This one, if you leave it out", **_WHEN)
    async def subscribe(
        self,
        interaction: discord.Interaction,
        channel: Source | None = None,
        every: Every | None = None,
        at: str | None = None,
        timezone: str | None = None,
    ) -> None:
        when = _When(every, at, timezone)
        await self._subscribe(interaction, _asker(interaction), channel, when, shown_in=None)

    @app_commands.command(name="list", description="Show your digests")
    async def show(self, interaction: discord.Interaction) -> None:
        mine = await self._of(_asker(interaction), server_id=None)
        await tell(interaction, *(map(_described, mine) if mine else [NO_DIGEST]))

    @app_commands.command(description="See now what a digest would hold")
    @app_commands.describe(channel="Try this channel instead of the ones in your digest")
    async def preview(
        self, interaction: discord.Interaction, channel: Source | None = None
    ) -> None:
        mine = await self._of(_asker(interaction), server_of(interaction))
        period = (mine[0].schedule if mine else Schedule()).period
        sources = (
            mine[0].sources if mine and not channel else (str((channel or _here(interaction)).id),)
        )
        request = request_from(
            interaction, Kind.DIGEST, Options(since=interaction.created_at - period)
        )
        await self._desk.submit(interaction, replace(request, sources=sources))

    @app_commands.command(description="Stop your digest for now")
    async def pause(self, interaction: discord.Interaction) -> None:
        mine = await self._of(_asker(interaction), server_of(interaction))
        await tell(interaction, (await self._desk.call(subscriptions.pause, mine)).text)

    @app_commands.command(description="Start your paused digest again")
    async def resume(self, interaction: discord.Interaction) -> None:
        mine = await self._of(_asker(interaction), server_of(interaction))
        await tell(interaction, (await self._desk.call(subscriptions.resume, mine)).text)

    @app_commands.command(description="End your digest, or take one channel out of it")
    @app_commands.describe(channel="Take out only this one")
    async def unsubscribe(
        self, interaction: discord.Interaction, channel: Source | None = None
    ) -> None:
        await self._unsubscribe(interaction, _asker(interaction), channel)

    @app_commands.command(description="Moderators: post a digest in a channel")
    @app_commands.describe(
        post_in="Where it is posted",
        source="A channel or forum to add to it. The same one, if you leave it out",
        stop="End that digest, or take the source out of it",
        **_WHEN,
    )
    async def channel(
        self,
        interaction: discord.Interaction,
        post_in: discord.TextChannel,
        source: Source | None = None,
        every: Every | None = None,
        at: str | None = None,
        timezone: str | None = None,
        stop: bool = False,
    ) -> None:
        await self._desk.call(Config, server_of(interaction), rights_over_server(interaction))
        recipient = Recipient(str(post_in.id), is_private=False)
        member = interaction.user
        if not (
            isinstance(member, discord.Member) and post_in.permissions_for(member).send_messages
        ):
            raise InputError("Choose a channel that you can post in yourself.")
        if stop:
            await self._unsubscribe(interaction, recipient, source)
        elif needed := lacking(post_in, "view_channel", "send_messages", "read_message_history"):
            raise InputError(f"To post in {post_in.mention} I need {' and '.join(needed)} there.")
        else:
            await self._subscribe(
                interaction, recipient, source, _When(every, at, timezone), post_in
            )

    @subscribe.autocomplete("timezone")
    @channel.autocomplete("timezone")
    async def _zones(self, _: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        zones = suggest_zones(typed, MOST_CHOICES)
        return [app_commands.Choice(name=zone.replace("_", " "), value=zone) for zone in zones]

    async def _subscribe(
        self,
        interaction: discord.Interaction,
        recipient: Recipient,
        source: Readable | None,
        when: _When,
        shown_in: Readable | None,
    ) -> None:
        server_id = server_of(interaction)
        only_moves_it = any(when) and await self._of(recipient, server_id)
        if source is None and not only_moves_it:
            source = shown_in or _here(interaction)
        if source:
            await _check(interaction, source, shown_in)
        schedule = when.over(
            await self._desk.call(subscriptions.usual_schedule, recipient, server_id)
        )
        added = [str(source.id)] if source else []
        saved = await self._desk.call(
            subscriptions.subscribe, server_id, recipient, added, schedule
        )
        await tell(
            interaction, f"Subscribed: {_described(saved)}", "-# On a quiet day, nothing is sent."
        )

    async def _unsubscribe(
        self, interaction: discord.Interaction, recipient: Recipient, source: Source | None
    ) -> None:
        theirs = await self._of(recipient, server_of(interaction))
        source_id = str(source.id) if source else None
        await tell(
            interaction, (await self._desk.call(subscriptions.unsubscribe, theirs, source_id)).text
        )

    async def _of(self, recipient: Recipient, server_id: str | None) -> list[Subscription]:
        return await self._desk.call(lambda store: store.subscriptions.of(recipient, server_id))


def _asker(interaction: discord.Interaction) -> Recipient:
    return Recipient(str(interaction.user.id))


def _here(interaction: discord.Interaction) -> Readable:
    """In a thread, its channel or forum: a digest outlives any one thread."""
    channel = interaction.channel
    here = channel.parent if isinstance(channel, discord.Thread) else channel
    if not isinstance(here, Readable):
        raise InputError("Choose a channel or a forum.")
    return here


async def _check(
    interaction: discord.Interaction, source: Readable, shown_in: Readable | None
) -> None:
    """The same check runs again before each digest."""
    asker = interaction.user if isinstance(interaction.user, discord.Member) else None
    if problem := await objection(source, asker, shown_in, is_private=shown_in is None):
        raise InputError(problem)


def _described(subscription: Subscription) -> str:
    upcoming = "" if subscription.pause else f" Next {format_dt(subscription.next_due, 'R')}."
    return f"{subscriptions.describe(subscription, channel_link)}.{upcoming}"
