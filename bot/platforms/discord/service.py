"""Keeps the bot connected to Discord."""

import asyncio
import random

import discord
import sqlalchemy as sa
import structlog
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

from bot.platforms.discord.client import Client
from bot.platforms.discord.errors import NETWORK_ERRORS
from bot.platforms.discord.held import holding_cache
from bot.settings import Settings
from bot.usecases.inference import Inference
from engine.errors import SetupError

log = structlog.get_logger()

LOGIN_REFUSED = (
    "Discord refused THREADMIRROR_DISCORD_TOKEN. Open your application's Bot page at "
    "https://discord.com/developers/applications, press Reset Token, and use the new one."
)
NO_INTENT = (
    "Message Content Intent is off, so mentions work but /summarize can't read. Switch it on at "
    "https://discord.com/developers/applications (Bot page), and restart."
)
_AUTHENTICATION_FAILED = 4004
INTENT_NOT_ALLOWED = 4014
_NO_USE_RETRYING = range(4010, 4015)
_LONGEST_WAIT_SECONDS = 30


def aim_library(settings: Settings) -> None:
    """These class attributes are the only way to point discord.py elsewhere."""
    Route.BASE = str(settings.discord_api_url).rstrip("/")
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(str(settings.discord_gateway_url))
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


async def serve(settings: Settings, inference: Inference, database: sa.Engine) -> None:
    """Serve until cancelled.

    discord.py still resumes dropped sessions. Outages are handled here, because its own wait
    between tries grows to 17 minutes, and it fails if the very first connection does.
    """
    aim_library(settings)
    message_content = True
    held = holding_cache()
    wait = 1.0
    while True:
        client = Client(settings, inference, database, held, message_content=message_content)
        try:
            await client.serve(settings.discord_token.get_secret_value())
        except discord.LoginFailure:
            raise SetupError(LOGIN_REFUSED) from None
        except discord.ConnectionClosed as closed:
            if closed.code == INTENT_NOT_ALLOWED and message_content:
                log.warning(NO_INTENT)
                message_content = False
            else:
                _check_close_code(closed.code)
        except (discord.HTTPException, *NETWORK_ERRORS) as error:
            status = getattr(error, "status", None)
            log.warning("can't reach Discord", error=type(error).__name__, status=status)
        wait = 1 if client.was_ready else min(wait * 2, _LONGEST_WAIT_SECONDS)
        await asyncio.sleep(random.uniform(wait / 2, wait))


def _check_close_code(code: int) -> None:
    if code == _AUTHENTICATION_FAILED:
        raise SetupError(LOGIN_REFUSED)
    if code in _NO_USE_RETRYING:
        raise SetupError(f"Discord refused the connection for good, with close code {code}.")
    log.warning("Discord closed the connection", code=code)
