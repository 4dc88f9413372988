"""Where everything that people ask is handed in."""

import asyncio
import io
from collections.abc import Callable, MutableMapping
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import timedelta
from typing import Concatenate, ParamSpec, TypeVar

import discord

from bot.delivery.dispatcher import Dispatcher
from bot.layout import length
from bot.platforms.discord.access import holders_of, rights_of
from bot.platforms.discord.held import Typed
from bot.platforms.discord.mentions import PLATFORM, request_for, words_in
from bot.platforms.discord.platform import DiscordPlatform
from bot.platforms.discord.render import CONTENT_LIMIT, EMBED_LIMIT
from bot.platforms.discord.sources import find_channel
from bot.request import NO_SERVER, Kind, Options, Request
from bot.store.store import Store
from bot.store.subscriptions import Recipient
from bot.usecases.admission import MEMBER, Rights
from bot.usecases.inference import Inference
from bot.usecases.platform import CannotReadError
from bot.usecases.subscriptions import usual_schedule

P = ParamSpec("P")
T = TypeVar("T")

MOST_CHOICES = 25
_TOKEN_LIFE = timedelta(minutes=15)


@dataclass(frozen=True)
class Desk:
    """Slow work goes through the ledger. What needs only the store is answered at once."""

    client: discord.Client
    platform: DiscordPlatform
    dispatcher: Dispatcher
    inference: Inference
    held: MutableMapping[str, Typed]

    async def submit(
        self, interaction: discord.Interaction, request: Request, typed: Typed | None = None
    ) -> bool:
        async def acknowledge(admitted: Request) -> None:
            is_private = admitted.is_private or bool(admitted.refusal)
            await interaction.response.defer(ephemeral=is_private, thinking=True)

        if typed:
            self.held[request.id] = typed
        return await self.dispatcher.submit(request, rights_in(interaction), acknowledge)

    async def take_mention(self, message: discord.Message) -> None:
        bot_id = self.platform.bot_id
        request = request_for(message, bot_id, "UTC")
        if request.options.since:
            request = request_for(message, bot_id, await self.zone_of(request))
        rights = MEMBER
        if message.guild:
            with suppress(CannotReadError, discord.NotFound):  # the channel or the author is gone
                channel = await find_channel(self.client, request.channel_id)
                request = replace(request, within=holders_of(channel))
                author = message.author
                if not isinstance(author, discord.Member) and request.kind is not Kind.MIRROR:
                    author = await message.guild.fetch_member(author.id)  # history has no roles
                if isinstance(author, discord.Member):
                    rights = rights_of(author, channel.permissions_for(author))
        self.held[request.id] = Typed(words_in(message, bot_id))
        await self.dispatcher.submit(request, rights)

    async def zone_of(self, request: Request) -> str:
        """Discord doesn't tell, so it is that of the asker's digest, if they have one."""
        asker = Recipient(request.asker_id)
        return (await self.call(usual_schedule, asker, request.server_id)).zone

    async def call(
        self, use_case: Callable[Concatenate[Store, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        return await asyncio.to_thread(use_case, self.dispatcher.store, *args, **kwargs)


def request_from(
    interaction: discord.Interaction, kind: Kind, options: Options | None = None
) -> Request:
    """A private one."""
    return Request(
        platform=PLATFORM,
        kind=kind,
        id=str(interaction.id),
        server_id=server_of(interaction),
        channel_id=str(interaction.channel_id),
        asker_id=str(interaction.user.id),
        asked_at=interaction.created_at,
        within=holders_of(interaction.channel),
        options=options or Options(),
        is_private=True,
        reply_token=interaction.token,
        expires_at=interaction.created_at + _TOKEN_LIFE,
    )


def server_of(interaction: discord.Interaction) -> str:
    return str(interaction.guild_id) if interaction.guild_id else NO_SERVER


def rights_in(interaction: discord.Interaction) -> Rights:
    """A command's default permissions only hide it, and admins can show it to anyone."""
    return rights_of(interaction.user, interaction.permissions)


def rights_over_server(interaction: discord.Interaction) -> Rights:
    """Moderating one channel is not enough to change things for all."""
    if not isinstance(member := interaction.user, discord.Member):
        return MEMBER
    rights = rights_of(member, member.guild_permissions)
    return replace(rights, moderate=rights.moderate or interaction.permissions.manage_guild)


async def tell(interaction: discord.Interaction, *lines: str) -> None:
    """Answer privately. What is too long for a message is attached whole."""
    text = "\n".join(lines)
    if length(text) <= CONTENT_LIMIT:
        await interaction.response.send_message(text, ephemeral=True)
    elif length(text) <= EMBED_LIMIT:
        await interaction.response.send_message(
            embed=discord.Embed(description=text), ephemeral=True
        )
    else:
        await attach(
            interaction,
            "That is too long for a message, so here it is as a file.",
            "answer.md",
            text,
        )


async def attach(interaction: discord.Interaction, text: str, name: str, content: str) -> None:
    file = discord.File(io.BytesIO(content.encode()), name)
    await interaction.response.send_message(text, file=file, ephemeral=True)


def channel_link(channel_id: str) -> str:
    return f"<#{channel_id}>"
