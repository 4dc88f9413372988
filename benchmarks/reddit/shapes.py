"""Checks that the stand-in invents no field, and that the bot can read every recorded thing."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import typer

from benchmarks.reddit.recordings import answers_in, nodes_in
from bot.platforms.reddit.things import Thing
from tests.standins.reddit import shapes
from tests.standins.reddit.world import World


def main(recordings: Path) -> None:
    """Exit with 1 if the stand-in sends a field or a type that no recording has."""
    recorded = list(nodes_in([answers_in(file) for file in sorted(recordings.glob("*.jsonl"))]))
    things = [Thing.model_validate(node["data"]) for node in recorded]
    homeless = [
        each.name for each in things if each.name[:2] == "t1" and each.text and not each.post
    ]
    real, ours = _fields(recorded), _fields(_samples())
    invented = [field for field, types in ours.items() if not types <= real[field]]
    print(f"Read {len(things):,} recorded things; comments without a post: {len(homeless)}.")
    print(f"Of the stand-in's {len(ours)} fields, unlike any recording: {invented or 'none'}.")
    raise typer.Exit(bool(invented or homeless))


def _samples() -> list[dict[str, Any]]:
    world = World()
    post = world.submit("someone", "A title")
    mention = world.mention("someone", post)
    world.comment("someone", mention, "A reply")
    in_inbox = map(shapes.in_inbox, (mention, world.write("someone", "A message")))
    return [shapes.thing(post), *shapes.best_of([mention], 1), *in_inbox]


def _fields(nodes: Iterable[dict[str, Any]]) -> defaultdict[tuple[str, bool, str], set[type]]:
    """By kind, and by whether it came in the inbox, where comments look different."""
    types: defaultdict[tuple[str, bool, str], set[type]] = defaultdict(set)
    for node in nodes:
        for name, value in node["data"].items():
            types[node["kind"], "context" in node["data"], name].add(type(value))
    return types


if __name__ == "__main__":
    typer.run(main)
