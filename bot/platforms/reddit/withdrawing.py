"""Takes quotes out of a post that `render` laid out. No copy of the post is kept to redraw it."""

import re
from collections.abc import Collection

from bot.platforms.reddit.things import bare

TAKEN_OUT = " Some quotes have been taken out since."

# Escaping keeps members' words on one line and their marks inert, so they can't pose as these.
_SECTION = re.compile(r"^(?:\*\*(\d+\.)?.*\*\*( · .*\n\n))?((?:- “.*\n)+)\n", re.MULTILINE)
_LINKED = re.compile(r"\]\(https://[^()]*/(\w+)/\)")
_FOOTER = "\n\n---\n\n"


def without_quotes(text: str, names: Collection[str]) -> str:
    ids = set(map(bare, names))
    edited = _SECTION.sub(lambda section: _without(section, ids), text)
    if edited == text or TAKEN_OUT + _FOOTER in edited:
        return edited
    return edited.replace(_FOOTER, TAKEN_OUT + _FOOTER)


def _without(section: re.Match[str], ids: set[str]) -> str:
    """A topic's label was drawn from its quotes, so it goes with any one of them."""
    number, facts, quotes = section[1], section[2], section[3].splitlines()
    kept = [line for line in quotes if ids.isdisjoint(_LINKED.findall(line))]
    if kept == quotes:
        return section[0]
    if not kept:
        return ""
    lines = "".join(f"{line.removesuffix(', in reply')}\n" for line in kept)
    return f"**{number}**{facts}{lines}\n"
