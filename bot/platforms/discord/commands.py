"""The slash commands."""

from datetime import timedelta

import discord
import structlog
from discord import app_commands
from sqlalchemy.exc import SQLAlchemyError

from bot.delivery.dispatcher import Dispatcher
from bot.platforms.discord.mentions import PLATFORM
from bot.request import Kind, Request
from bot.usecases import notices
from bot.usecases.admission import Rights

log = structlog.get_logger()

_TOKEN_LIFE = timedelta(minutes=15)


def command_tree(client: discord.Client, dispatcher: Dispatcher) -> app_commands.CommandTree:
    tree = app_commands.CommandTree(client)

    @tree.command(description="The main points of this thread, or of this channel's last day")
    @app_commands.guild_only()
    @app_commands.default_permissions(manage_messages=True)
    async def summarize(interaction: discord.Interaction) -> None:
        # The default above only hides the command, and admins can show it to anyone.
        permissions = interaction.permissions
        rights = Rights(permissions.manage_messages, permissions.read_message_history)
        await dispatcher.submit(
            _request(interaction, Kind.SUMMARY),
            rights,
            acknowledge=lambda: interaction.response.defer(ephemeral=True, thinking=True),
        )

    @tree.error
    async def apologise(
        interaction: discord.Interaction, error: app_commands.AppCommandError
    ) -> None:
        log.error("could not take a command", interaction=interaction.id, exc_info=error)
        if isinstance(error.__cause__, SQLAlchemyError) and not interaction.response.is_done():
            await interaction.response.send_message(notices.FAILED.text, ephemeral=True)

    return tree


def _request(interaction: discord.Interaction, kind: Kind) -> Request:
    return Request(
        platform=PLATFORM,
        kind=kind,
        id=str(interaction.id),
        server_id=str(interaction.guild_id),
        channel_id=str(interaction.channel_id),
        asker_id=str(interaction.user.id),
        asked_at=interaction.created_at,
        reply_token=interaction.token,
        expires_at=interaction.created_at + _TOKEN_LIFE,
    )
