"""`/config`."""

import asyncio
from collections.abc import Collection
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.platforms.discord.commands.desk import (
    Desk,
    channel_link,
    rights_over_server,
    server_of,
    tell,
)
from bot.platforms.discord.escaping import escape
from bot.platforms.discord.platform import NO_INTENT
from bot.rules import HIGHEST_MINIMUM, MOST_PER_HOUR, Scope
from bot.usecases.config import SCOPES, Config, Listed, Names, describe_rules, words_in
from engine.errors import InputError

Picked = discord.abc.GuildChannel | discord.Thread

NAMES = Names(
    channel_link, role=lambda role_id: f"<@&{role_id}>", word=lambda word: f"||{escape(word)}||"
)
_SHOW_COMMANDS = (
    "-# Discord hides `/summarize` and `/config` from a role without Manage Messages. Show them "
    "under Server Settings, Integrations."
)


@app_commands.guild_only()
@app_commands.default_permissions(manage_messages=True)
class ConfigCommands(app_commands.Group, name="config", description="How the bot behaves here"):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk

    @app_commands.command(description="The settings, with counts of use and feedback")
    async def show(self, interaction: discord.Interaction) -> None:
        lines = await asyncio.to_thread((await self._config(interaction)).show, NAMES)
        warning = [] if self._desk.client.intents.message_content else [NO_INTENT]
        await tell(interaction, *warning, *lines)

    @app_commands.command(description="Treat a role as moderators. Needs Manage Server")
    @app_commands.describe(role="Its members count as moderators", remove="Stop treating it so")
    async def moderators(
        self, interaction: discord.Interaction, role: discord.Role, remove: bool = False
    ) -> None:
        if not interaction.permissions.manage_guild:
            raise InputError("Choosing the moderators needs Manage Server.")
        await self._include(
            interaction, "moderator_roles", [str(role.id)], not remove, _SHOW_COMMANDS
        )

    @app_commands.command(description="Never read or mirror a channel, a thread or a category")
    @app_commands.describe(channel="A channel, a thread or a category", remove="Read it again")
    async def exclude(
        self, interaction: discord.Interaction, channel: Picked, remove: bool = False
    ) -> None:
        await self._include(interaction, "excluded", [str(channel.id)], not remove)

    @app_commands.command(description="Switch the mirror on or off in a channel or a category")
    @app_commands.describe(channel="A channel or a category", on="Mirror stories there")
    async def mirror(self, interaction: discord.Interaction, channel: Picked, on: bool) -> None:
        await self._include(interaction, "mirror_off", [str(channel.id)], not on)

    @app_commands.command(description="Whose message a mention without a story may have mirrored")
    @app_commands.choices(
        to=[
            app_commands.Choice(name=meaning, value=scope.value)
            for scope, meaning in SCOPES.items()
        ]
    )
    @app_commands.describe(to="Whose messages")
    async def scope(self, interaction: discord.Interaction, to: str) -> None:
        await self._set(interaction, scope=Scope(to))

    @app_commands.command(description="How much one member may ask in an hour. 0 is no limit")
    @app_commands.describe(mirrors="Stories and /similar", catchups="Catch-ups and previews")
    async def cooldown(
        self,
        interaction: discord.Interaction,
        mirrors: Range[int, 0, MOST_PER_HOUR] | None = None,
        catchups: Range[int, 0, MOST_PER_HOUR] | None = None,
    ) -> None:
        await self._set(interaction, stories_per_hour=mirrors, readings_per_hour=catchups)

    @app_commands.command(description="Never quote a message that holds one of these words")
    @app_commands.describe(words="Words or phrases, with commas between", remove="Allow them again")
    async def block(
        self, interaction: discord.Interaction, words: str, remove: bool = False
    ) -> None:
        await self._include(interaction, "blocked_words", words_in(words), not remove)

    @app_commands.command(description="How long a thread or topic must be to get into a digest")
    @app_commands.describe(messages="The fewest messages")
    async def minimum(
        self, interaction: discord.Interaction, messages: Range[int, 1, HIGHEST_MINIMUM]
    ) -> None:
        await self._set(interaction, fewest_messages=messages)

    @app_commands.command(description="Stop answers and digests here, except to someone in danger")
    async def pause(self, interaction: discord.Interaction) -> None:
        await self._set(interaction, is_paused=True)

    @app_commands.command(description="End the pause")
    async def resume(self, interaction: discord.Interaction) -> None:
        await self._set(interaction, is_paused=False)

    async def _config(self, interaction: discord.Interaction) -> Config:
        return await self._desk.call(
            Config, server_of(interaction), rights_over_server(interaction)
        )

    async def _set(self, interaction: discord.Interaction, **values: Any) -> None:
        rules = await asyncio.to_thread((await self._config(interaction)).set, **values)
        await tell(interaction, *(describe_rules(rules, NAMES)[name] for name in values))

    async def _include(
        self,
        interaction: discord.Interaction,
        name: Listed,
        items: Collection[str],
        is_in: bool,
        *notes: str,
    ) -> None:
        config = await self._config(interaction)
        rules = await asyncio.to_thread(config.include, name, items, is_in=is_in)
        await tell(interaction, describe_rules(rules, NAMES)[name], *notes)
