"""The tests' stand-in for Discord, with a record of every call that it served."""

import json
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from aiohttp import web

from tests.standins.discord.interactions import Interaction
from tests.standins.discord.server import Discord

STORIES = (
    "I moved to a new city for work in March and I still know nobody here. I feel so lonely.",
    "My dad died in the spring and I miss him every day. I never got to say goodbye.",
    "I was fired last week after twelve years in the job, and I don't know how to pay the rent.",
    "My wife left me for another man, and the divorce has broken my heart.",
)
"""Model-written."""


@dataclass(frozen=True)
class Call:
    time: datetime
    method: str
    path: str
    query: dict[str, str]
    body: Any
    status: int


class Recorded(Discord):
    def __init__(self) -> None:
        super().__init__()
        self.record: list[Call] = []

    def settings(self) -> dict[str, str]:
        return {
            "DISCORD_TOKEN": self.token,
            "DISCORD_API_URL": self.api_url,
            "DISCORD_GATEWAY_URL": self.gateway_url,
        }

    async def _answer(self, request: web.Request, handler: Any) -> web.StreamResponse:
        now, body = datetime.now(UTC), await _body(request)
        response = await super()._answer(request, handler)
        path, query = request.rel_url.raw_path.removeprefix("/api/v10"), dict(request.query)
        self.record.append(Call(now, request.method, path, query, body, response.status))
        return response


def is_final(interaction: Interaction) -> bool:
    """It has its answer, and not just a note of progress."""
    return bool(interaction.text) and "Reading…" not in interaction.text


async def _body(request: web.Request) -> Any:
    if request.content_type.startswith("multipart"):
        return json.loads(str((await request.post())["payload_json"]))
    return json.loads(await request.read() or "null")
