"""How a request came, which decides how its answer can go back."""

from discord.utils import utcnow

from bot.request import Request


def is_mention(request: Request) -> bool:
    return not (request.expires_at or request.subscription_id)


def has_token(request: Request) -> bool:
    """It is a command, and there is still time to answer it as one."""
    return bool(request.reply_token and request.expires_at and request.expires_at > utcnow())


def is_ephemeral(request: Request) -> bool:
    """It is a command whose answer only the asker is to see."""
    return request.expires_at is not None and (request.is_private or bool(request.refusal))
