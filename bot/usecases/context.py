"""What a use case works with."""

import asyncio
from dataclasses import dataclass, field

from bot.request import Request
from bot.rules import Rules
from bot.store.store import Store
from bot.usecases.inference import Inference
from bot.usecases.platform import Platform
from bot.usecases.shared_readings import SharedReadings


@dataclass(frozen=True)
class Context:
    platform: Platform
    inference: Inference
    store: Store
    readings: SharedReadings = field(default_factory=SharedReadings)

    async def rules(self, request: Request) -> Rules:
        return await asyncio.to_thread(self.store.servers.rules, request.server_id)
