"""Sorts Discord's failures into "try later" and "never"."""

from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus

import aiohttp
import discord

from bot.usecases.platform import UnavailableError, UndeliverableError

NETWORK_ERRORS = (aiohttp.ClientError, OSError, TimeoutError)
EXPIRED_REPLY_TOKEN = 50027
_OPENING_DMS_TOO_FAST = 40003


@contextmanager
def translated() -> Iterator[None]:
    try:
        yield
    except NETWORK_ERRORS as error:
        raise UnavailableError from error
    except discord.HTTPException as error:
        if _may_pass(error):
            raise UnavailableError from error
        raise UndeliverableError(f"Discord answered {error.status}, code {error.code}") from error


def _may_pass(error: discord.HTTPException) -> bool:
    if error.status == HTTPStatus.UNAUTHORIZED:
        # A revoked bot token can be replaced, and then the request is still owed its answer.
        return error.code != EXPIRED_REPLY_TOKEN
    is_too_fast = (
        error.status == HTTPStatus.TOO_MANY_REQUESTS or error.code == _OPENING_DMS_TOO_FAST
    )
    return error.status >= 500 or is_too_fast


def no_blind_reposts() -> aiohttp.TraceConfig:
    """Stop discord.py from posting a message again after a 5xx.

    The first post may have gone through, and its nonce guards it only for "a few minutes".
    Raising here leaves the retry to the ledger, which looks before it posts.
    """

    async def check(_session: object, _context: object, end: aiohttp.TraceRequestEndParams) -> None:
        if end.method == "POST" and end.url.name == "messages" and end.response.status >= 500:
            end.response.release()
            raise UnavailableError

    trace = aiohttp.TraceConfig()
    trace.on_request_end.append(check)
    return trace
