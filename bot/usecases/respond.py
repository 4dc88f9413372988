"""Routes a request to its use case."""

import structlog

from bot.request import Kind, Request
from bot.usecases import notices
from bot.usecases.answers import Answer, Notice
from bot.usecases.digest import digest
from bot.usecases.inference import Inference
from bot.usecases.mirror import mirror
from bot.usecases.platform import CannotReadError, Platform, UnavailableError, UndeliverableError
from bot.usecases.summary import summarize
from engine.errors import InputError

log = structlog.get_logger()

_USE_CASES = {Kind.MIRROR: mirror, Kind.SUMMARY: summarize, Kind.DIGEST: digest}


async def respond(request: Request, platform: Platform, inference: Inference) -> Answer | None:
    """Work out the answer, or None if silence is the answer. Even a bug gets the asker a word."""
    if request.refusal:
        return notices.REFUSALS[request.refusal]
    try:
        return await _USE_CASES[request.kind](request, platform, inference)
    except (CannotReadError, InputError) as error:
        return Notice(str(error))
    except (UnavailableError, UndeliverableError):
        raise
    except Exception:
        log.exception("could not work out an answer", request=request.key)
        return notices.FAILED
