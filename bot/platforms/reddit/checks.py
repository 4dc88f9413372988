"""Checks the credentials and each subreddit, by signing in as the bot would."""

import asyncio

from bot.findings import Finding, failure, warning
from bot.platforms.reddit.api import Api
from bot.platforms.reddit.errors import NoAccessError
from bot.platforms.reddit.service import NO_ACCESS, subreddits_of
from bot.platforms.reddit.subreddits import Subreddits
from bot.settings import Settings
from bot.usecases.platform import CannotReadError, UnavailableError, UndeliverableError
from engine.errors import SetupError


def check_reddit(settings: Settings) -> list[Finding]:
    """Nothing is posted or marked as read, so it is safe beside a running bot."""
    if not settings.wants_reddit:
        return []
    try:
        return asyncio.run(_look(Api(settings), subreddits_of(settings)))
    except SetupError as error:
        return [failure("Reddit", "The settings are incomplete.", str(error))]
    except NoAccessError:
        return [failure("Reddit", "Can't sign in.", NO_ACCESS)]
    except (UnavailableError, UndeliverableError):
        remedy = (
            "Check the network and https://www.redditstatus.com, and THREADMIRROR_REDDIT_URL and "
            "THREADMIRROR_REDDIT_OAUTH_URL if you set them."
        )
        return [failure("Reddit", "Can't connect.", remedy)]


async def _look(api: Api, listed: tuple[str, ...]) -> list[Finding]:
    await api.check_access()
    subreddits = Subreddits(api, listed)
    found = [await _subreddit(subreddits, name, api.bot) for name in listed]
    return [Finding("Reddit", f"Signed in as u/{api.bot}."), *found]


async def _subreddit(subreddits: Subreddits, name: str, bot: str) -> Finding:
    try:
        about = await subreddits.about(name)
    except CannotReadError:
        remedy = "Check its spelling. If it is private, its moderators must approve the bot."
        return failure(name, "The bot can't read it.", remedy)
    if about.get("user_is_banned"):
        remedy = "Ask its moderators, or take it out of THREADMIRROR_REDDIT_SUBREDDITS."
        return warning(name, "The bot is banned there.", remedy)
    if await subreddits.moderates(bot, name):
        return Finding(name, "The bot is a moderator there.")
    return Finding(name, "The bot can read it. Only as a moderator can it make a summary sticky.")
