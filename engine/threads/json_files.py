"""Threads in JSON or JSON Lines: our own format, DiscordChatExporter's and Reddit's."""

import json
import json.scanner
import sys
from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from engine.errors import InputError
from engine.files import json_values
from engine.threads.records import MessageRecord, Record, in_order, known_as, validated
from engine.threads.reddit import is_reddit, reddit_threads
from engine.threads.thread import Message, Thread

MAX_NESTED_REPLIES = 10_000
_FRAMES_PER_REPLY = 10  # Reddit wraps each reply in five containers, at two calls each
_SAID_BY_A_PERSON = ("Default", "Reply")


class ThreadRecord(Record):
    messages: list[object]
    id: Annotated[str | None, known_as("id", "channel.id")] = None
    title: Annotated[str, known_as("title", "channel.name")] = ""
    guild: Annotated[str | None, known_as("guild.id")] = None

    def thread(self, number: int) -> Thread:
        messages = in_order(self._messages(f"Thread {number}"))
        return Thread(str(number) if self.id is None else self.id, self.title, messages)

    def _messages(self, place: str) -> Iterator[Message]:
        for position, fields in enumerate(self.messages):
            record = validated(MessageRecord, fields, f"{place}, message {position + 1}")
            message = record.message(position)
            if self.guild is None:
                yield message
            elif isinstance(fields, dict) and fields.get("type", "Default") in _SAID_BY_A_PERSON:
                guild = "@me" if self.guild == "0" else self.guild
                url = f"https://discord.com/channels/{guild}/{self.id}/{message.id}"
                yield replace(message, url=url)


def json_threads(text: str, name: str) -> list[Thread]:
    values = [item for value in _values(text) for item in _items(value)]
    first = values[0] if values else None
    if is_reddit(first):
        return reddit_threads(values)
    if isinstance(first, dict) and "messages" not in first and {"text", "content"} & first.keys():
        return [ThreadRecord(id=name, messages=values).thread(1)]
    return [
        validated(ThreadRecord, value, f"Thread {number}").thread(number)
        for number, value in enumerate(values, 1)
    ]


def _items(value: object) -> list[object]:
    """Open a JSON array, or the `data` array that Pushshift's API answers with."""
    if isinstance(value, dict) and isinstance(value.get("data"), list) and "messages" not in value:
        value = value["data"]
    return value if isinstance(value, list) else [value]


def _values(text: str) -> list[object]:
    try:
        return [value for _, value in json_values(text)]
    except InputError as error:
        if not isinstance(error.__cause__, RecursionError):
            raise
    return [_deeply_nested(text)]


def _deeply_nested(text: str) -> object:
    """Python's own scanner is slower than the C one, but its depth needs no machine stack."""
    decoder = json.JSONDecoder()
    decoder.scan_once = json.scanner.py_make_scanner(decoder)  # type: ignore[attr-defined]
    usual = sys.getrecursionlimit()
    sys.setrecursionlimit(usual + MAX_NESTED_REPLIES * _FRAMES_PER_REPLY)
    try:
        return decoder.decode(text)
    except ValueError as error:
        raise InputError(f"The file is not valid JSON: {error}.") from None
    except RecursionError:
        raise InputError(f"The JSON nests deeper than {MAX_NESTED_REPLIES:,} replies.") from None
    finally:
        sys.setrecursionlimit(usual)
