"""`/summarize`, its menu entry, and `/catchup`."""

from dataclasses import replace

import discord
from discord import app_commands

from bot.platforms.discord.commands.desk import Desk, request_from
from bot.platforms.discord.held import Typed
from bot.platforms.discord.mentions import start_at
from bot.request import Kind, Length, Options, Request
from bot.usecases.parsing.summary_call import LONGEST_FOCUS
from engine.errors import InputError

Picked = discord.TextChannel | discord.VoiceChannel | discord.ForumChannel | discord.Thread

_SINCE = "Such as 2h, 3 days, yesterday, 14:00, or a link to a message"


def add_summary_commands(tree: app_commands.CommandTree, desk: Desk) -> None:
    async def starting(request: Request, since: str | None) -> Request:
        if since is None:
            return request
        start = start_at(since, request.asked_at, await desk.zone_of(request))
        return replace(request, options=replace(request.options, since=start))

    @tree.command(description="The main points of this thread, or of this channel's last day")
    @app_commands.guild_only()
    @app_commands.default_permissions(manage_messages=True)
    @app_commands.rename(with_map="map")
    @app_commands.describe(
        since=_SINCE,
        length="How many quotes",
        focus="A subject to concentrate on",
        author="Quote only this person",
        with_map="Add a picture of how the sentences cluster",
        public="Show it to everyone here, not only to you",
        channel="Another channel, forum or thread than this one",
        server="Rank the whole server's channels instead, and find bursts of replies",
    )
    async def summarize(
        interaction: discord.Interaction,
        since: str | None = None,
        length: Length | None = None,
        focus: app_commands.Range[str, 1, LONGEST_FOCUS] | None = None,
        author: discord.User | None = None,
        with_map: bool = False,
        public: bool = False,
        channel: Picked | None = None,
        server: bool = False,
    ) -> None:
        if server and any([length, focus, author, with_map, public, channel]):
            raise InputError(
                "The whole server's ranking is private, and its one option is `since`."
            )
        options = Options(
            length=length,
            author_id=str(author.id) if author else None,
            has_focus=bool(focus),
            with_map=with_map,
        )
        request = request_from(interaction, Kind.OVERVIEW if server else Kind.SUMMARY, options)
        request = replace(
            request, sources=(str(channel.id),) if channel else (), is_private=not public
        )
        await desk.submit(
            interaction, await starting(request, since), Typed(focus) if focus else None
        )

    @tree.context_menu(name="Summarize from here")
    @app_commands.guild_only()
    @app_commands.default_permissions(manage_messages=True)
    async def from_here(interaction: discord.Interaction, message: discord.Message) -> None:
        options = Options(since=message.created_at)
        await desk.submit(interaction, request_from(interaction, Kind.SUMMARY, options))

    @tree.command(description="What you missed here since your last message, just for you")
    @app_commands.guild_only()
    @app_commands.describe(since=f"{_SINCE}. 7 days at most")
    async def catchup(interaction: discord.Interaction, since: str | None = None) -> None:
        request = request_from(interaction, Kind.CATCH_UP)
        await desk.submit(interaction, await starting(request, since))
