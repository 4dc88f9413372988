"""A character gets others like them, from other films."""

from collections.abc import Sequence

from bot.request import Request
from bot.usecases.answers import Answer, Likeness
from bot.usecases.context import Context
from engine.catalogue.entry import Entry, slug
from engine.catalogue.lookup import find_character

_SHOWN = 5


async def similar(request: Request, context: Context) -> Answer:
    entries = await context.inference.characters()
    character = entries[find_character(entries, request.options.subject_id or "")]
    return Likeness(character, tuple(await context.inference.similar(character.id, _SHOWN)))


def suggest_characters(entries: Sequence[Entry], typed: str, most: int) -> list[Entry]:
    """Each typed word begins a word of the name or the film. Names that begin so come first."""
    wanted = slug(typed)
    beginnings = [f"-{word}" for word in wanted.split("-")]
    spelt = ((entry, f"-{slug(entry.character, entry.film, entry.year)}") for entry in entries)
    found = [(entry, name) for entry, name in spelt if all(each in name for each in beginnings)]
    found.sort(key=lambda pair: not pair[1].startswith(f"-{wanted}"))
    return [entry for entry, _ in found[:most]]
