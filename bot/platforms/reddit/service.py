"""Keeps the bot at work on Reddit."""

import asyncio
from collections.abc import Callable

import sqlalchemy as sa
import structlog
from cachetools import TTLCache

from bot.delivery.dispatcher import Dispatcher
from bot.platforms.reddit.api import Api
from bot.platforms.reddit.commands.desk import Desk
from bot.platforms.reddit.errors import NoAccessError
from bot.platforms.reddit.intake import Intake
from bot.platforms.reddit.listening import Listener
from bot.platforms.reddit.platform import RedditPlatform
from bot.platforms.reddit.subreddits import Subreddits, listed_in
from bot.platforms.reddit.things import PLATFORM
from bot.settings import Settings
from bot.store.store import Store
from bot.usecases.inference import Inference
from bot.usecases.platform import UnavailableError, UndeliverableError
from engine.errors import SetupError

log = structlog.get_logger()

NO_ACCESS = (
    "Reddit refuses the bot's credentials. Check THREADMIRROR_REDDIT_CLIENT_ID, _CLIENT_SECRET, "
    "_USERNAME and _PASSWORD, and that the account has no two-factor sign-in. If they are right, "
    "Reddit has withdrawn this app's API access. `threadmirror summarize` reads saved threads."
)
RECHECK_SECONDS = 900
_HELD = 2000
_HOLD_SECONDS = 900
SIGN_IN_AGAIN_SECONDS = 5


def subreddits_of(settings: Settings) -> tuple[str, ...]:
    """Also checks that no credential is missing."""
    needed = ("client_id", "client_secret", "username", "password")
    if missing := [name for name in needed if not getattr(settings, f"reddit_{name}")]:
        names = ", ".join(f"THREADMIRROR_REDDIT_{name.upper()}" for name in missing)
        raise SetupError(f"Reddit also needs {names}.")
    return listed_in(settings.reddit_subreddits)


async def serve(settings: Settings, inference: Inference, database: sa.Engine) -> None:
    """Serve until cancelled, or until Reddit withdraws access."""
    api, store = Api(settings), Store(database, PLATFORM)
    subreddits = Subreddits(api, subreddits_of(settings))
    held: TTLCache[str, str] = TTLCache(_HELD, _HOLD_SECONDS)
    platform = RedditPlatform(api, subreddits, held, store, settings.local_helplines)
    dispatcher = Dispatcher(platform, inference, database)
    desk = Desk(api, subreddits, store)
    intake = Intake(api.bot, subreddits, desk, dispatcher, held, settings.reddit_replies_per_thread)
    listener = Listener(api, subreddits.listed, store, intake.hear)
    try:
        await _sign_in(api)
        log.info("listening on Reddit", subreddits=len(subreddits.listed))
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(dispatcher.run())
            tasks.create_task(listener.follow_inbox())
            tasks.create_task(listener.follow_comments())
            # Reddit announces no edits or deletions.
            tasks.create_task(_every(RECHECK_SECONDS, dispatcher.recheck))
            tasks.create_task(_every(60, held.expire, subreddits.expire))
    except* NoAccessError:
        raise SetupError(NO_ACCESS) from None


async def _sign_in(api: Api) -> None:
    while True:
        try:
            return await api.check_access()
        except NoAccessError:
            raise
        except (UnavailableError, UndeliverableError) as error:
            log.warning("can't reach Reddit", error=type(error.__cause__ or error).__name__)
        await asyncio.sleep(SIGN_IN_AGAIN_SECONDS)


async def _every(seconds: float, *chores: Callable[[], object]) -> None:
    while True:
        for chore in chores:
            chore()
        await asyncio.sleep(seconds)
