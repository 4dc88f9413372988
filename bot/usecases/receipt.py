"""Tells how a typed command went, where the platform has no private answer of its own for that."""

from bot.request import Request
from bot.usecases.answers import Notice
from bot.usecases.context import Context

INTERRUPTED = Notice("I dealt with your message, but was interrupted before I could say how.")


async def receipt(request: Request, context: Context) -> Notice:
    """The command isn't carried out again here, as that could undo a later one."""
    outcome = await context.platform.words(request)
    return Notice(outcome) if outcome else INTERRUPTED
