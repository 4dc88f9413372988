"""Routes a request to its use case."""

import structlog
from sqlalchemy.exc import SQLAlchemyError

from bot.request import Kind, Request
from bot.usecases import notices
from bot.usecases.answers import Answer, Notice
from bot.usecases.context import Context
from bot.usecases.digest import digest
from bot.usecases.mirror import mirror, share, support_if_in_danger
from bot.usecases.overview import overview
from bot.usecases.platform import CannotReadError, UnavailableError, UndeliverableError
from bot.usecases.receipt import receipt
from bot.usecases.similar import similar
from bot.usecases.summary import summarize
from engine.errors import InputError

log = structlog.get_logger()

_USE_CASES = {
    Kind.MIRROR: mirror,
    Kind.SHARE: share,
    Kind.SIMILAR: similar,
    Kind.SUMMARY: summarize,
    Kind.CATCH_UP: summarize,
    Kind.OVERVIEW: overview,
    Kind.DIGEST: digest,
    Kind.RECEIPT: receipt,
}


async def respond(request: Request, context: Context) -> Answer | None:
    """Work out the answer, or None if silence is the answer. Even a bug gets the asker a word."""
    try:
        if not request.refusal:
            return await _USE_CASES[request.kind](request, context)
        if kind_word := await support_if_in_danger(request, context):
            return kind_word
        return None if request.was_told else notices.REFUSALS[request.refusal]
    except (CannotReadError, InputError) as error:
        return Notice(str(error))
    except (UnavailableError, UndeliverableError, SQLAlchemyError):
        raise
    except Exception:
        log.exception("could not work out an answer", request=request.key)
        if request.kind is Kind.MIRROR:
            return notices.STORY_FAILED
        return None if request.subscription_id else notices.FAILED
