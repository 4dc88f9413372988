"""Validates the calls of a running bot against Discord's own description of its API."""

import asyncio
import json
import re
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import discord
import typer
from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match

from benchmarks.discord.standin import Call, Recorded
from benchmarks.discord.tour import Tour
from benchmarks.process import BotProcess
from benchmarks.tables import print_table


class Description:
    def __init__(self, document: dict[str, Any]) -> None:
        self._paths = document["paths"]
        self._validator = Draft202012Validator(document)

    def route_of(self, call: Call) -> str | None:
        """A literal part, such as `@original`, wins over a placeholder."""
        fitting = (
            route
            for route, operations in self._paths.items()
            if call.method.lower() in operations
            and re.fullmatch(re.sub(r"\{\w+\}", "[^/]+", route), call.path)
        )
        return min(fitting, key=lambda route: route.count("{"), default=None)

    def problems(self, call: Call) -> Iterator[str]:
        if not (route := self.route_of(call)):
            yield "no such route"
            return
        operation = self._paths[route][call.method.lower()]
        parameters = [*self._paths[route].get("parameters", []), *operation.get("parameters", [])]
        schemas = {each["name"]: each["schema"] for each in parameters}
        parts = zip(route.split("/"), call.path.split("/"), strict=True)
        in_path = {name.strip("{}"): value for name, value in parts if name.startswith("{")}
        for name, text in (in_path | call.query).items():
            if name not in schemas:
                yield f"no such parameter: {name}"
            else:
                yield from self._against(schemas[name], _typed(text, schemas[name]), name)
        if body := operation.get("requestBody"):
            schema = body["content"]["application/json"]["schema"]
            yield from self._against(schema, call.body, "body")
        elif call.body is not None:
            yield "a body where none is taken"

    def _against(self, schema: dict[str, Any], value: Any, name: str) -> Iterator[str]:
        if error := best_match(self._validator.evolve(schema=schema).iter_errors(value)):
            yield f"{name}{error.json_path[1:]}: {error.message[:300]}"


def _typed(text: str, schema: dict[str, Any]) -> Any:
    """A query has only text. Discord reads `1` and `0` as booleans too."""
    with suppress(ValueError, KeyError):
        if schema.get("type") == "integer":
            return int(text)
        if schema.get("type") == "boolean":
            return {"true": True, "1": True, "false": False, "0": False}[text.lower()]
    return text


def _with_allowances(value: Any, key: str = "") -> Any:
    """Undo two habits of discord.py's: ids as numbers, and media channels beside forums."""
    if isinstance(value, dict):
        return {name: _with_allowances(each, name) for name, each in value.items()}
    if key == "channel_types":
        return [each for each in value if each != discord.ChannelType.media.value]
    if isinstance(value, list):
        return [_with_allowances(each, key) for each in value]
    is_id = key == "id" or key.endswith("_id")
    return str(value) if is_id and key != "custom_id" and isinstance(value, int) else value


async def _calls_of_a_tour(folder: Path) -> list[Call]:
    async with Recorded() as discord:
        tour = Tour(discord)
        await tour.set_the_scene()
        async with BotProcess(folder, discord.settings()) as bot:
            await tour.run(bot)
        return discord.record


def main(
    description: Annotated[Path, typer.Option(exists=True, help="Discord's openapi.json.")],
) -> None:
    """Exit with 1 if a call is not as described."""
    api = Description(json.loads(description.read_bytes()))
    with tempfile.TemporaryDirectory() as folder:
        calls = asyncio.run(_calls_of_a_tour(Path(folder)))
    made, as_sent, invalid = Counter[str](), Counter[str](), Counter[str]()
    problems = set[str]()
    for call in calls:
        route = f"{call.method} {api.route_of(call) or call.path}"
        found = list(api.problems(replace(call, body=_with_allowances(call.body))))
        made[route] += 1
        as_sent[route] += any(api.problems(call))
        invalid[route] += bool(found)
        problems |= {f"{route}: {problem}" for problem in found}
    columns = made, as_sent, invalid
    rows = [[route, *(column[route] for column in columns)] for route in sorted(made)]
    rows.append(["All", *(column.total() for column in columns)])
    print_table(["Route", "Calls", "Invalid as sent", "Invalid with allowances"], rows)
    print(*sorted(problems), sep="\n")
    raise typer.Exit(bool(problems))


if __name__ == "__main__":
    typer.run(main)
