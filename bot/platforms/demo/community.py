"""Reads the invented community, dated so that it all happened in the last day."""

import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from importlib.resources import files
from typing import Any

from engine.threads.thread import Message, Thread

_FIRST_MESSAGE = timedelta(hours=10)
_USUAL_PAUSE_MINUTES = 2


@dataclass(frozen=True)
class Community:
    name: str
    moderator: str
    mention: Message
    channels: dict[str, Thread]


def load_community(now: datetime) -> Community:
    script = tomllib.loads(files(__package__).joinpath("community.toml").read_text("utf-8"))
    channels = {
        name: Thread(name, f"#{name}", tuple(_messages(name, lines, script["moderators"], now)))
        for name, lines in script["channels"].items()
    }
    mention = Message("mention", script["mention"]["by"], script["mention"]["text"], time=now)
    return Community(script["name"], script["moderators"][0], mention, channels)


def _messages(
    channel: str, lines: list[dict[str, Any]], moderators: list[str], now: datetime
) -> Iterator[Message]:
    time = now - _FIRST_MESSAGE
    ids = {
        line["id"]: f"{channel}-{number}" for number, line in enumerate(lines, 1) if "id" in line
    }
    for number, line in enumerate(lines, 1):
        time += timedelta(minutes=line.get("pause", _USUAL_PAUSE_MINUTES))
        yield Message(
            id=f"{channel}-{number}",
            author=line["by"],
            text=line["text"],
            reply_to=ids.get(line.get("re")),
            score=line.get("likes", 0),
            time=time,
            is_moderator=line["by"] in moderators,
        )
