"""Checks the token, the intent and the permissions, by connecting as the bot would."""

import asyncio
from collections import defaultdict
from collections.abc import Iterator

import discord

from bot.findings import Finding, failure, warning
from bot.platforms.discord.access import lacking
from bot.platforms.discord.client import WAIT_FOR_SERVERS_SECONDS
from bot.platforms.discord.errors import NETWORK_ERRORS
from bot.platforms.discord.service import INTENT_NOT_ALLOWED, aim_library
from bot.settings import Settings

NEEDED = ("view_channel", "send_messages", "send_messages_in_threads", "read_message_history")
OPTIONAL = {"embed_links": "longer summaries and digests", "attach_files": "maps"}

_PORTAL = "https://discord.com/developers/applications"
_PATIENCE_SECONDS = 45
_MOST_NAMED = 5

_Place = discord.TextChannel | discord.ForumChannel


def check_discord(settings: Settings) -> list[Finding]:
    """Nothing is posted or changed, so it is safe beside a running bot."""
    if not (token := settings.discord_token.get_secret_value().strip()):
        return []
    aim_library(settings)
    try:
        return asyncio.run(asyncio.wait_for(_look(token), _PATIENCE_SECONDS))
    except (discord.LoginFailure, ValueError):  # aiohttp won't send a line break in a header
        remedy = (
            f"Press Reset Token on the Bot page at {_PORTAL}, and put the new one in "
            "THREADMIRROR_DISCORD_TOKEN."
        )
        return [failure("Discord token", "Discord refused it.", remedy)]
    except (discord.DiscordException, *NETWORK_ERRORS) as error:
        remedy = (
            "Check the network and https://discordstatus.com, and THREADMIRROR_DISCORD_API_URL "
            "and THREADMIRROR_DISCORD_GATEWAY_URL if you set them."
        )
        cause = str(error)[:200] or "no answer in time"
        return [failure("Discord", f"Can't connect: {cause}", remedy)]


def invite_link(application_id: int) -> str:
    permissions = discord.Permissions(**dict.fromkeys(NEEDED, True))
    return discord.utils.oauth_url(application_id, permissions=permissions)


async def _look(token: str) -> list[Finding]:
    try:
        return await _connected(token, message_content=True)
    except discord.ConnectionClosed as closed:
        if closed.code != INTENT_NOT_ALLOWED:
            raise
    return await _connected(token, message_content=False)


async def _connected(token: str, *, message_content: bool) -> list[Finding]:
    intents = discord.Intents(guilds=True, message_content=message_content)
    client = discord.Client(intents=intents, guild_ready_timeout=WAIT_FOR_SERVERS_SECONDS)
    async with client:
        await client.login(token)
        jobs = [
            asyncio.create_task(client.connect(reconnect=False)),
            asyncio.create_task(client.wait_until_ready()),
        ]
        try:
            await next(asyncio.as_completed(jobs))
        finally:
            for job in jobs:
                job.cancel()
        if not (client.is_ready() and client.application):
            raise ConnectionError("Discord closed the connection.")
        return list(_findings(client, client.application))


def _findings(client: discord.Client, application: discord.AppInfo) -> Iterator[Finding]:
    yield Finding("Discord token", f"It signs in as {client.user}.")
    if client.intents.message_content:
        yield Finding("Message Content Intent", "It is on.")
    else:
        yield failure(
            "Message Content Intent",
            "It is off, so mentions work but summaries and digests can't read.",
            f"Switch it on at {_PORTAL}/{application.id}/bot, and restart the bot.",
        )
    if application.interactions_endpoint_url:
        yield failure(
            "Commands",
            "Discord sends them to a web address instead of to this bot.",
            f"Clear Interactions Endpoint URL at {_PORTAL}/{application.id}/information.",
        )
    for guild in client.guilds:
        yield from _server(guild)
    if not client.guilds:
        yield failure("Servers", "The bot is in none.", "Open the invite link below.")
    yield Finding("Invite link", invite_link(application.id))


def _server(guild: discord.Guild) -> Iterator[Finding]:
    """A hidden or read-only channel is often meant, so only a server with no other fails."""
    if guild.unavailable:
        yield warning(f"Server {guild.id}", "Discord has not sent it yet.", "Try again later.")
        return
    subject = f"Server {guild.name}"
    places: list[_Place] = [*guild.text_channels, *guild.forums]
    visible = [place for place in places if not lacking(place, "view_channel")]
    gaps = _gaps(visible or places)
    working = [place for place in visible if not lacking(place, *_needed_in(place))]
    if working:
        yield Finding(subject, f"The bot can answer in {len(working)} of {len(places)} channels.")
    else:
        remedy = "Open the invite link below again, which gives its role what it needs."
        yield failure(subject, "The bot can't answer in any channel.", remedy)
    for missing, where in gaps.items():
        remedy = "If it should answer there, allow that under Edit Channel, Permissions."
        yield warning(subject, f"It lacks {missing} in {_listed(where)}.", remedy)
    for permission, use in OPTIONAL.items():
        if working and all(lacking(place, permission) for place in working):
            [name] = lacking(working[0], permission)
            yield warning(subject, f"It lacks {name}.", f"Give its role that for {use}.")


def _needed_in(place: _Place) -> list[str]:
    """In a forum, Send Messages means starting a post, which the bot never does."""
    is_forum = isinstance(place, discord.ForumChannel)
    return [name for name in NEEDED if not (is_forum and name == "send_messages")]


def _gaps(places: list[_Place]) -> dict[str, list[_Place]]:
    gaps = defaultdict(list)
    for place in places:
        if missing := lacking(place, "view_channel") or lacking(place, *_needed_in(place)):
            gaps[" and ".join(missing)].append(place)
    return gaps


def _listed(places: list[_Place]) -> str:
    named = ", ".join(f"#{place.name}" for place in places[:_MOST_NAMED])
    rest = len(places) - _MOST_NAMED
    return f"{named} and {rest} more" if rest > 0 else named
