"""`/privacy`. It works in direct messages too, and while the bot is paused."""

import discord
from discord import app_commands

from bot.platforms.discord.commands.desk import Desk, attach, tell
from bot.usecases import privacy


class PrivacyCommands(app_commands.Group, name="privacy", description="Your words and your data"):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk

    @app_commands.command(name="opt-out", description="Never quote me, or mirror me for others")
    async def opt_out(self, interaction: discord.Interaction) -> None:
        await tell(
            interaction, (await self._desk.call(privacy.opt_out, str(interaction.user.id))).text
        )

    @app_commands.command(name="opt-in", description="I may be quoted again")
    async def opt_in(self, interaction: discord.Interaction) -> None:
        await tell(
            interaction, (await self._desk.call(privacy.opt_in, str(interaction.user.id))).text
        )

    @app_commands.command(description="Send me everything that is stored about me")
    async def data(self, interaction: discord.Interaction) -> None:
        data = await self._desk.call(privacy.data_of, str(interaction.user.id))
        text = "This is all I keep about you: ids, times and choices, and nothing that you wrote."
        await attach(interaction, text, "my-data.json", data)

    @app_commands.command(name="forget-me", description="Delete my digests, ratings and requests")
    async def forget_me(self, interaction: discord.Interaction) -> None:
        await tell(
            interaction, (await self._desk.call(privacy.forget, str(interaction.user.id))).text
        )
