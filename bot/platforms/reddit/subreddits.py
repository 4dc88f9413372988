"""What the bot knows of the subreddits it works in."""

import re
from datetime import timedelta
from typing import Any

from cachetools import TTLCache
from praw.endpoints import API_PATH

from bot.platforms.reddit.api import PAGE, Api
from bot.platforms.reddit.things import Thing, things_in
from bot.usecases.admission import Rights
from bot.usecases.platform import CannotReadError, UndeliverableError, Window
from engine.errors import SetupError

NOT_LISTED = "I don't work in that subreddit."
NOT_OPEN = "That subreddit isn't open to everyone, so only its moderators can have its digest."
UNREADABLE = "Reddit doesn't let me read that."

THREADS_IN_A_DIGEST = 10
FRESH_SECONDS = 60
_NAME = re.compile(r"/?(?:r/)?(\w{2,21})/?", re.ASCII | re.IGNORECASE)


def subreddit_named(typed: str) -> str | None:
    name = _NAME.fullmatch(typed.strip())
    return f"r/{name[1].lower()}" if name else None


def listed_in(setting: str) -> tuple[str, ...]:
    names = [subreddit_named(each) for each in setting.split(",") if each.strip()]
    if not names or not all(names) or not {"r/all", "r/popular"}.isdisjoint(names):
        raise SetupError(
            "THREADMIRROR_REDDIT_SUBREDDITS must name the subreddits that have agreed to have "
            "the bot, with commas between: movies,CasualConversation"
        )
    return tuple(dict.fromkeys(filter(None, names)))


class Subreddits:
    def __init__(self, api: Api, listed: tuple[str, ...]) -> None:
        self.listed = listed
        self._api = api
        self._recent: TTLCache[str, Any] = TTLCache(100, FRESH_SECONDS)

    async def moderates(self, person: str, subreddit: str) -> bool:
        path = API_PATH["list_moderator"].format(subreddit=subreddit.removeprefix("r/"))
        try:
            moderators = (await self._lately(path))["data"]["children"]
        except UndeliverableError:  # Reddit hides the list from an account that is banned there
            return False
        return any(each["name"].lower() == person for each in moderators)

    async def rights(self, person: str, subreddit: str) -> Rights:
        return Rights(moderate=await self.moderates(person, subreddit), read_history=True)

    async def about(self, subreddit: str, *, afresh: bool = False) -> dict[str, Any]:
        path = f"{subreddit}/about/"
        try:
            return dict((await (self._api.get(path) if afresh else self._lately(path)))["data"])
        except UndeliverableError:
            raise CannotReadError(UNREADABLE) from None

    async def check_reader(self, person: str | None, subreddit: str) -> None:
        """With no person, it is the subreddit's own readers. Nobody's age or invitation shows."""
        if subreddit not in self.listed:
            raise CannotReadError(NOT_LISTED)
        about = await self.about(subreddit)
        is_gated = about.get("over18") or about.get("quarantine")
        is_open = about.get("subreddit_type") in {"public", "restricted"} and not is_gated
        if person and not is_open and not await self.moderates(person, subreddit):
            raise CannotReadError(NOT_OPEN)

    async def longest_threads(self, subreddit: str, window: Window) -> list[Thing]:
        """A thread from just before the period may have had most of its comments within it."""
        earliest = window.since - timedelta(hours=12)
        span = "week" if window.until - earliest > timedelta(days=2) else "day"
        posts = {
            post.name: post
            for listing in (
                await self._lately(f"{subreddit}/new", limit=PAGE),
                await self._lately(f"{subreddit}/top", limit=PAGE, t=span),
            )
            for post in things_in(listing)
        }
        is_adult = (await self.about(subreddit)).get("over18")
        fit = [
            post
            for post in posts.values()
            if earliest <= post.created_utc < window.until and post.person != self._api.bot
            if not (post.is_gone or post.spoiler or (post.over_18 and not is_adult))
        ]
        return sorted(fit, key=lambda post: post.num_comments, reverse=True)[:THREADS_IN_A_DIGEST]

    def expire(self) -> None:
        self._recent.expire()

    async def _lately(self, path: str, **params: str | int) -> Any:
        key = f"{path} {params}"
        if (answer := self._recent.get(key)) is None:
            answer = self._recent[key] = await self._api.get(path, is_bulk=False, **params)
        return answer
