"""The catalogue that ships with threadmirror."""

import tomllib

from engine.catalogue.entry import Entry, slug
from engine.catalogue.themes import DATA


def built_in_catalogue() -> list[Entry]:
    return [
        Entry(
            slug(film["title"], film["year"], character["name"]),
            character["name"],
            film["title"],
            film["year"],
            character["text"],
            tuple(character["themes"]),
            tuple(character.get("content", ())),
        )
        for file in sorted((DATA / "characters").glob("*.toml"))
        for film in tomllib.loads(file.read_text(encoding="utf-8"))["film"]
        for character in film["character"]
    ]
