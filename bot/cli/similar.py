"""`threadmirror similar`"""

from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.text import Text

from bot.cli.setup import load_settings, open_engine, print_json
from bot.terminal.mirror import character_line
from bot.terminal.text import printable
from engine.catalogue.entry import Entry
from engine.catalogue.lookup import find_character
from engine.errors import InputError


def similar(
    name: Annotated[
        str | None, typer.Argument(help="A character's name or id; add the film if it is common.")
    ] = None,
    everyone: Annotated[bool, typer.Option("--all", help="Answer for every character.")] = False,
    catalogue: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Your own: JSON Lines, CSV or tropes.")
    ] = None,
    top: Annotated[int, typer.Option(min=1, help="How many to list.")] = 10,
    refine: Annotated[bool, typer.Option(help="Let the CCM re-rank what Select found.")] = True,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON line each.")] = False,
) -> None:
    """List characters like this one, from other films."""
    if (name is not None) == everyone:
        raise InputError("Give either a character's name or --all.")
    settings = load_settings()
    settings.catalogue = catalogue or settings.catalogue
    engine = open_engine(settings)
    entries = engine.entries
    console = Console()
    for position in range(len(entries)) if name is None else [find_character(entries, name)]:
        ranked = engine.matcher.similar(position, top, refined=refine)
        neighbours = [(entries[found.position], round(found.score, 3)) for found in ranked]
        if as_json:
            listed = [{"id": entry.id, "score": score} for entry, score in neighbours]
            print_json({"id": entries[position].id, "neighbours": listed})
        else:
            _print_neighbours(console, entries[position], [entry for entry, _ in neighbours])


def _print_neighbours(console: Console, entry: Entry, neighbours: list[Entry]) -> None:
    console.print(Text("Like ") + character_line(entry.character, entry.film, entry.year))
    for place, other in enumerate(neighbours, start=1):
        line = Text(f"{place:>3}. ") + character_line(other.character, other.film, other.year)
        if shared := [theme for theme in other.themes if theme in entry.themes]:
            line.append(f"  {printable(', '.join(shared))}", "dim")
        console.print(line)
