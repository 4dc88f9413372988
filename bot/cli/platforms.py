"""Finds the platforms that have credentials, and runs them side by side."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence

import sqlalchemy as sa
import structlog

from bot.settings import Settings
from bot.usecases.inference import Inference
from engine.errors import SetupError

log = structlog.get_logger()

Service = Callable[[Settings, Inference, sa.Engine], Awaitable[None]]


def services_for(settings: Settings) -> list[Service]:
    services: list[Service] = []
    if settings.discord_token.get_secret_value().strip():
        from bot.platforms.discord import service as discord

        services.append(discord.serve)
    if settings.wants_reddit:
        from bot.platforms.reddit import service as reddit

        reddit.subreddits_of(settings)  # a gap in its settings shows before the models load
        services.append(reddit.serve)
    if not services:
        raise SetupError(
            "Set THREADMIRROR_DISCORD_TOKEN to your bot's token from "
            "https://discord.com/developers/applications, or the THREADMIRROR_REDDIT_ settings, "
            "or try `threadmirror demo` without any."
        )
    return services


async def serve_all(
    services: Sequence[Service], settings: Settings, inference: Inference, database: sa.Engine
) -> None:
    """A platform that turns the bot away stops alone. The last one's reason ends the process."""
    refusals: list[SetupError] = []

    async def serve(service: Service) -> None:
        try:
            await service(settings, inference, database)
        except SetupError as error:
            refusals.append(error)
            if len(refusals) < len(services):
                log.error(f"{error} The other platform carries on.")

    async with asyncio.TaskGroup() as tasks:
        for service in services:
            tasks.create_task(serve(service))
    raise refusals[-1]
