"""Polls the inbox and the subreddits' new comments. No failure ends a poll for good."""

import asyncio
from collections.abc import Awaitable, Callable
from datetime import timedelta
from itertools import cycle

import structlog
from praw.endpoints import API_PATH
from sqlalchemy.exc import SQLAlchemyError

from bot.platforms.reddit.api import Api
from bot.platforms.reddit.errors import ForbiddenError, NoAccessError
from bot.platforms.reddit.things import Thing
from bot.store.store import Store
from bot.usecases.platform import UnavailableError, UndeliverableError

log = structlog.get_logger()

LONGEST_GAP = timedelta(days=3)
_FIRST_LOOK_BACK = timedelta(minutes=5)
_OVERLAP = timedelta(minutes=2)
"""A comment can enter the listing after newer ones have."""
_MARKED_AT_ONCE = 25
_LONGEST_WAIT_SECONDS = 20
MOST_REFUSALS = 5


class Listener:
    def __init__(
        self,
        api: Api,
        subreddits: tuple[str, ...],
        store: Store,
        hear: Callable[[Thing], Awaitable[None]],
    ) -> None:
        self._api = api
        self._in_turn = cycle(subreddits)
        self._store = store
        self._hear = hear
        self._started = store.now()
        self._unreadable: set[str] = set()

    async def follow_inbox(self) -> None:
        await self._keep_polling(self._read_inbox)

    async def follow_comments(self) -> None:
        """One subreddit at a time, so that more of them cost delay and no quota."""
        await self._keep_polling(lambda: self._read_subreddit(next(self._in_turn)))

    async def _keep_polling(self, poll: Callable[[], Awaitable[None]]) -> None:
        """Raises NoAccessError once that has lasted."""
        wait, refusals = self._api.quota.poll_seconds, 0
        while True:
            try:
                await poll()
            except NoAccessError:
                log.warning("Reddit refuses the bot's account")
                if (refusals := refusals + 1) >= MOST_REFUSALS:
                    raise
            except (UnavailableError, UndeliverableError, SQLAlchemyError) as error:
                log.warning("will poll Reddit again", error=type(error.__cause__ or error).__name__)
            except Exception:
                log.exception("could not poll Reddit")
            else:
                wait, refusals = self._api.quota.poll_seconds / 2, 0
            wait = min(wait * 2, _LONGEST_WAIT_SECONDS)
            await asyncio.sleep(wait)

    async def _read_inbox(self) -> None:
        """What is unread is still to do, so it is marked only once the ledger has it."""
        since = self._store.now() - LONGEST_GAP
        try:
            listing = self._api.listing(API_PATH["unread"], since, mark="false")
            unread = [each async for each in listing]
        except ForbiddenError as error:
            raise NoAccessError from error
        unread.reverse()
        for start in range(0, len(unread), _MARKED_AT_ONCE):
            batch = unread[start : start + _MARKED_AT_ONCE]
            await self._hear_all(batch)
            await self._api.write("read_message", id=",".join(each.name for each in batch))

    async def _read_subreddit(self, subreddit: str) -> None:
        cursors = self._store.cursors
        seen = await asyncio.to_thread(cursors.seen_until, subreddit)
        cursor = max(seen or self._started - _FIRST_LOOK_BACK, self._store.now() - LONGEST_GAP)
        try:
            listing = self._api.listing(f"{subreddit}/comments/", cursor - _OVERLAP)
            comments = [each async for each in listing]
        except UndeliverableError as error:
            if subreddit not in self._unreadable:
                log.warning("can't read a subreddit", subreddit=subreddit, reason=str(error))
            self._unreadable.add(subreddit)
            return
        self._unreadable.discard(subreddit)
        await self._hear_all(comments[::-1])
        newest = max((each.created_utc for each in comments), default=cursor)
        if seen is None or newest > cursor:
            await asyncio.to_thread(cursors.advance, [subreddit], newest)

    async def _hear_all(self, things: list[Thing]) -> None:
        for thing in things:
            try:
                await self._hear(thing)
            except (UnavailableError, SQLAlchemyError):
                raise
            except Exception:  # or it would stand in the way of everything after it
                log.exception("could not take a request", thing=thing.name)
