"""Lists the commands, and gives every failure a word."""

from contextlib import suppress

import discord
import structlog
from discord import app_commands

from bot.platforms.discord.buttons import Button
from bot.platforms.discord.commands.config import ConfigCommands
from bot.platforms.discord.commands.desk import Desk, tell
from bot.platforms.discord.commands.digest import DigestCommands
from bot.platforms.discord.commands.mirror import FORM, add_mirror_commands, take_story_form
from bot.platforms.discord.commands.presses import press
from bot.platforms.discord.commands.privacy import PrivacyCommands
from bot.platforms.discord.commands.summarize import add_summary_commands
from bot.platforms.discord.errors import NETWORK_ERRORS
from bot.platforms.discord.sources import NO_HISTORY
from bot.usecases import notices
from engine.errors import InputError

log = structlog.get_logger()


def command_tree(desk: Desk) -> app_commands.CommandTree:
    tree = app_commands.CommandTree(desk.client)
    add_mirror_commands(tree, desk)
    add_summary_commands(tree, desk)
    for group in (DigestCommands, PrivacyCommands, ConfigCommands):
        tree.add_command(group(desk))
    tree.error(_explain)
    return tree


async def take_press_or_form(interaction: discord.Interaction, desk: Desk) -> None:
    custom_id = str(interaction.data.get("custom_id")) if interaction.data else ""
    try:
        if custom_id == FORM:
            await take_story_form(interaction, desk)
        elif button := Button.parse(custom_id):
            await press(interaction, button, desk)
    except Exception as error:  # noqa: BLE001 - it is logged there
        await _explain(interaction, error)


async def _explain(interaction: discord.Interaction, error: Exception) -> None:
    cause = error.original if isinstance(error, app_commands.CommandInvokeError) else error
    if isinstance(cause, InputError):
        text = str(cause)
    elif isinstance(cause, app_commands.TransformerError):  # a channel that the bot can't see
        text = NO_HISTORY
    else:
        log.error("could not take a command", interaction=interaction.id, exc_info=cause)
        text = notices.FAILED.text
    # After a failure to reach Discord, the request may be in the ledger and get its answer yet.
    if not (
        interaction.response.is_done()
        or isinstance(cause, (discord.HTTPException, *NETWORK_ERRORS))
    ):
        with suppress(discord.HTTPException):
            await tell(interaction, text)
