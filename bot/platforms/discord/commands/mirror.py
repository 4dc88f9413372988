"""`/mirror`, its form and its menu entry, and `/similar`."""

import asyncio
from typing import Any

import discord
from discord import app_commands

from bot.platforms.discord.commands.desk import MOST_CHOICES, Desk, request_from
from bot.platforms.discord.escaping import escape
from bot.platforms.discord.held import Typed
from bot.request import Kind, Options
from bot.usecases.similar import suggest_characters
from engine.catalogue.lookup import find_character
from engine.errors import InputError

FORM = "story_form"
_LONGEST_CHOICE = 100


def add_mirror_commands(tree: app_commands.CommandTree, desk: Desk) -> None:
    @tree.command(description="Tell me your story in private, and meet characters who lived it too")
    async def mirror(interaction: discord.Interaction) -> None:
        await interaction.response.send_modal(_story_form())

    @tree.context_menu(name="Mirror this story")
    async def mirror_message(interaction: discord.Interaction, message: discord.Message) -> None:
        request = request_from(interaction, Kind.MIRROR, Options(subject_id=str(message.id)))
        nearby = desk.platform.picked(message, request.channel_id)
        await desk.submit(interaction, request, Typed(nearby=nearby))

    @tree.command(description="Characters like this one, from other films")
    @app_commands.describe(character="Start typing a name or a film")
    async def similar(
        interaction: discord.Interaction, character: app_commands.Range[str, 1, 100]
    ) -> None:
        entries = await desk.inference.characters()
        try:
            found = entries[await asyncio.to_thread(find_character, entries, character)]
        except InputError as error:
            raise InputError(escape(str(error))) from None
        request = request_from(interaction, Kind.SIMILAR, Options(subject_id=found.id))
        await desk.submit(interaction, request)

    @similar.autocomplete("character")
    async def characters(_: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        entries = await desk.inference.characters()
        found = await asyncio.to_thread(suggest_characters, entries, typed, MOST_CHOICES)
        return [
            app_commands.Choice(
                name=f"{each.character} · {each.film}"[:_LONGEST_CHOICE], value=each.id
            )
            for each in found
            if len(each.id) <= _LONGEST_CHOICE
        ]


async def take_story_form(interaction: discord.Interaction, desk: Desk) -> None:
    data: Any = interaction.data
    story = data["components"][0]["component"]["value"]
    await desk.submit(interaction, request_from(interaction, Kind.MIRROR), Typed(story))


def _story_form() -> discord.ui.Modal:
    form = discord.ui.Modal(title="Your story", custom_id=FORM)
    field: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
        style=discord.TextStyle.paragraph,
        placeholder="I moved for work and still know nobody.",
        custom_id="story",
    )
    note = "Only you see the answer, and the story is not stored."
    form.add_item(
        discord.ui.Label(text="What are you living through?", description=note, component=field)
    )
    form.stop()  # it is known by its id when it comes back, even after a restart
    return form
