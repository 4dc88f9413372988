"""Finds a character by the name that someone typed."""

import difflib
from collections.abc import Sequence

from engine.catalogue.entry import Entry, slug
from engine.errors import InputError

MOST_SUGGESTIONS = 5


def find_character(entries: Sequence[Entry], name: str) -> int:
    """Give the position of the one entry meant by an id, a name, or words of name and film."""
    wanted = slug(name)
    words = set(wanted.split("-"))
    for is_meant in (
        lambda entry: entry.id == name,
        lambda entry: slug(entry.character) == wanted,
        lambda entry: words <= set(slug(entry.character).split("-")),
        lambda entry: words <= set(slug(entry.character, entry.film, entry.year).split("-")),
    ):
        found = [position for position, entry in enumerate(entries) if is_meant(entry)]
        if len(found) == 1:
            return found[0]
        if found:
            ids = ", ".join(entries[position].id for position in found[:MOST_SUGGESTIONS])
            raise InputError(
                f"{len(found)} characters match {name!r}. Add the film, or give an id: {ids}"
            )
    names = {slug(entry.character): entry.character for entry in entries}
    close = [names[key] for key in difflib.get_close_matches(wanted, names, cutoff=0.75)]
    hint = f" Did you mean {' or '.join(close)}?" if close else ""
    raise InputError(f"No character named {name!r} is in the catalogue.{hint}")
