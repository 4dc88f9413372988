"""Someone's data, in the one message that Reddit lets the bot send."""

import json
from typing import Any

from bot.layout import fit
from bot.platforms.reddit.render import ROOM
from bot.store.store import Store
from bot.usecases.privacy import data_of

_OPENING = "This is all I keep about you: ids, times and choices, and nothing that you wrote."


def data_message(store: Store, person: str) -> str:
    data = json.loads(data_of(store, person))
    longest = max(len(value) for value in data.values() if isinstance(value, list))

    def layout(count: int) -> str:
        lines = [f"    {json.dumps({key: _latest(value, count)})}" for key, value in data.items()]
        cut = f" To fit one message, each list shows only {count} entries." * (count < longest)
        return f"{_OPENING}{cut}\n\n" + "\n".join(lines)

    return fit(layout, min(longest, ROOM // 10), ROOM)


def _latest(value: Any, count: int) -> Any:
    """Empty fields of a list's entries are left out."""
    if not isinstance(value, list):
        return value
    return list(map(_filled, value[max(len(value) - count, 0) :]))


def _filled(value: Any) -> Any:
    if not isinstance(value, dict):
        return value
    return {key: _filled(each) for key, each in value.items() if each not in (None, "", [])}
