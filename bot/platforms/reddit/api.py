"""praw, off the event loop and within the quota."""

import asyncio
import threading
from collections.abc import AsyncIterator, Iterable
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from importlib.metadata import version
from typing import Any

import praw
import prawcore
from praw.endpoints import API_PATH
from praw.exceptions import RedditAPIException

from bot.platforms.reddit.errors import ForbiddenError, NoAccessError, NoBlindRetries, translated
from bot.platforms.reddit.quota import Quota
from bot.platforms.reddit.things import Thing, bare, flattened, things_in
from bot.settings import Settings
from bot.usecases.platform import TooSoonError, UnavailableError

PAGE = 100
"""The most that Reddit lists or looks up at once."""
_THREADS = 4
_MOST_PAGES = 10
_BULK_RETRIES = 2
_FIRST_FETCH = 2048


class Api:
    """Every method raises the use cases' errors, and none of praw's."""

    def __init__(self, settings: Settings) -> None:
        self.bot = settings.reddit_username.strip().removeprefix("u/").lower()
        self.quota = Quota(settings.reddit_requests_per_minute)
        self._settings = settings
        self._threads = ThreadPoolExecutor(_THREADS, "reddit")
        self._local = threading.local()
        self._expanding = asyncio.Lock()

    async def get(self, path: str, *, is_bulk: bool = False, **params: str | int) -> Any:
        return await self._call("GET", path, is_bulk, params=params)

    async def write(self, action: str, **form: str | bool) -> Any:
        return await self._call("POST", API_PATH[action], False, data=form)

    async def check_access(self) -> None:
        try:
            await self._once("GET", API_PATH["me"], False)
        except ForbiddenError as error:
            raise NoAccessError from error

    async def listing(
        self, path: str, since: datetime, **params: str | int
    ) -> AsyncIterator[Thing]:
        """From the newest back. Reddit's `before` falls silent once the thing it names is gone."""
        for page_number in range(_MOST_PAGES):
            page = await self.get(path, is_bulk=page_number > 0, limit=PAGE, **params)
            things = things_in(page)
            for thing in things:
                if thing.created_utc >= since:
                    yield thing
            if not (things and page["data"].get("after")) or things[-1].created_utc < since:
                return
            params["after"] = page["data"]["after"]

    async def look_up(self, names: Iterable[str], *, is_bulk: bool = False) -> dict[str, Thing]:
        """Fetch posts and comments by name, without their replies."""
        wanted = list(dict.fromkeys(names))
        found: list[Thing] = []
        for start in range(0, len(wanted), PAGE):
            batch = ",".join(wanted[start : start + PAGE])
            found += things_in(await self.get(API_PATH["info"], is_bulk=is_bulk, id=batch))
        return {thing.name: thing for thing in found}

    async def tree(
        self, post: str, root: str = "", *, sort: str = "confidence", is_bulk: bool = False
    ) -> list[Thing]:
        """The post, and then the start of its comments, or of those from `root` down."""
        path = API_PATH["submission"].format(id=bare(post)) + (root and f"_/{bare(root)}")
        listings = await self.get(path, is_bulk=is_bulk, limit=_FIRST_FETCH, sort=sort)
        return [thing for listing in listings for thing in things_in(listing)]

    async def more_children(self, post: str, ids: Iterable[str]) -> list[Thing]:
        form = {"children": ",".join(ids), "link_id": post, "sort": "confidence"}
        async with self._expanding:  # Reddit refuses two of these at once
            answer = await self._call("POST", API_PATH["morechildren"], True, data=form)
        return list(flattened(answer["json"]["data"]["things"]))

    async def _call(self, method: str, path: str, is_bulk: bool, **payload: Any) -> Any:
        """Bulk reads get retries, or one hiccup would throw away all the pages before it."""
        retries = _BULK_RETRIES if is_bulk else 0
        while True:
            try:
                return await self._once(method, path, is_bulk, **payload)
            except ForbiddenError:
                await self.check_access()
                raise
            except UnavailableError:
                if not retries:
                    raise
                retries -= 1

    async def _once(self, method: str, path: str, is_bulk: bool, **payload: Any) -> Any:
        await self.quota.take(is_bulk=is_bulk)
        try:
            return await asyncio.wrap_future(
                self._threads.submit(self._send, method, path, payload)
            )
        except TooSoonError as error:
            # A 429 concerns the whole client, but RATELIMIT only one kind of write.
            if isinstance(error.__cause__, prawcore.ResponseException):
                self.quota.hold(error.seconds)
                raise UnavailableError from error
            raise

    def _send(self, method: str, path: str, payload: dict[str, Any]) -> Any:
        if not hasattr(self._local, "client"):  # praw isn't thread-safe
            self._local.client = client_for(self._settings, self.bot)
        with translated():
            answer = self._local.client.request(method=method, path=path, **payload)
            if isinstance(answer, dict) and (errors := answer.get("json", {}).get("errors")):
                raise RedditAPIException(errors)
        return answer


def client_for(settings: Settings, bot: str) -> praw.Reddit:
    return praw.Reddit(
        client_id=settings.reddit_client_id.strip(),
        client_secret=settings.reddit_client_secret.get_secret_value().strip(),
        username=bot,
        password=settings.reddit_password.get_secret_value(),
        user_agent=f"python:threadmirror:{version('threadmirror')} (by /u/{bot})",
        oauth_url=str(settings.reddit_oauth_url).rstrip("/"),
        reddit_url=str(settings.reddit_url).rstrip("/"),
        check_for_updates=False,
        requestor_class=NoBlindRetries,
    )
