"""Writes to Reddit, and after a doubtful attempt looks before it writes again."""

import time
from contextlib import suppress
from datetime import timedelta
from typing import Any

import structlog
from cachetools import TTLCache
from praw.endpoints import API_PATH

from bot.platforms.reddit.api import Api
from bot.platforms.reddit.render import footer, mark_of, subject_of
from bot.platforms.reddit.subreddits import Subreddits
from bot.platforms.reddit.things import COMMENT, MESSAGE, flattened
from bot.platforms.reddit.withdrawing import without_quotes
from bot.request import Kind, Request
from bot.store.quotes import Correction
from bot.usecases.platform import CannotReadError, TooSoonError, UndeliverableError

log = structlog.get_logger()

SENT_INSTEAD = "I couldn't comment in that thread, so here is your summary.\n\n"
NOT_STICKY = " To make this sticky, I would have to be a moderator."
_CLOSED_SECONDS = 3600
_CLOCK_ERROR = timedelta(minutes=5)


class Posting:
    def __init__(self, api: Api, subreddits: Subreddits) -> None:
        self._api = api
        self._subreddits = subreddits
        self._closed: TTLCache[str, str] = TTLCache(10_000, _CLOSED_SECONDS)
        self._not_before: dict[str, float] = {}

    async def deliver(self, request: Request, text: str, *, again: bool) -> str:
        if request.is_private:
            return await self._message(request, text, again=again)
        try:
            return await self._publish(request, text, again=again)
        except UndeliverableError:
            if request.kind is not Kind.SUMMARY or request.refusal:
                raise
            return await self._message(request, SENT_INSTEAD + text, again=again)

    async def take_out(self, correction: Correction) -> None:
        post = (await self._api.look_up([correction.answer_id])).get(correction.answer_id)
        if post and (edited := without_quotes(post.body, correction.message_ids)) != post.body:
            await self._api.write("edit", thing_id=post.name, text=edited)

    async def _message(self, request: Request, text: str, *, again: bool) -> str:
        """A message can't be edited, so it has no id worth keeping."""
        if again and await self._find_in(API_PATH["sent"], request):
            return ""
        text += footer(request, self._api.bot)
        if request.id.startswith(MESSAGE):
            await self._write("message", "comment", thing_id=request.id, text=text)
        else:
            subject = subject_of(request)
            await self._write("message", "compose", to=request.asker_id, subject=subject, text=text)
        return ""

    async def _publish(self, request: Request, text: str, *, again: bool) -> str:
        wants_sticky = request.options.is_sticky and not request.refusal
        is_sticky = wants_sticky and await self._subreddits.moderates(
            self._api.bot, request.server_id
        )
        text += NOT_STICKY * (wants_sticky and not is_sticky) + footer(request, self._api.bot)
        name = await self._find(request) if again else None
        if name is None:
            # Only a comment on the post itself can be sticky.
            name = await self._post(request, request.channel_id if is_sticky else request.id, text)
        if is_sticky and name:
            with suppress(UndeliverableError):  # a moderator without the permission for posts
                await self._api.write("distinguish", id=name, how="yes", sticky=True)
        return name

    async def _post(self, request: Request, parent: str, text: str) -> str:
        if reason := self._closed.get(request.server_id) or self._closed.get(request.channel_id):
            raise UndeliverableError(reason)
        try:
            if request.kind is Kind.DIGEST:
                return await self._submit(request, text)
            answer = await self._write("comment", "comment", thing_id=parent, text=text)
        except UndeliverableError:
            await self._note_if_closed(request)
            raise
        # In a quarantined subreddit, Reddit doesn't send the comment back.
        posted = flattened(answer["json"].get("data", {}).get("things", []))
        return next((each.name for each in posted), None) or await self._find(request) or ""

    async def _submit(self, request: Request, text: str) -> str:
        subreddit, title = request.server_id.removeprefix("r/"), subject_of(request)
        answer = await self._write(
            "post", "submit", sr=subreddit, kind="self", title=title, text=text, sendreplies=False
        )
        return str(answer["json"]["data"]["name"])

    async def _write(self, what: str, action: str, **form: str | bool) -> Any:
        """RATELIMIT holds up only writes of the same sort, and no worker waits for it."""
        if (seconds := self._not_before.get(what, 0) - time.monotonic()) > 0:
            raise TooSoonError(seconds)
        try:
            return await self._api.write(action, **form)
        except TooSoonError as error:
            self._not_before[what] = time.monotonic() + error.seconds
            raise

    async def _find(self, request: Request) -> str | None:
        if request.options.is_sticky or not request.id.startswith(COMMENT):
            return await self._find_in(API_PATH["user"].format(user=self._api.bot), request)
        branch = await self._api.tree(request.channel_id, request.id, sort="new")
        ours = (each for each in branch if each.person == self._api.bot)
        return next((each.name for each in ours if each.parent_id == request.id), None)

    async def _find_in(self, path: str, request: Request) -> str | None:
        async for thing in self._api.listing(path, request.asked_at - _CLOCK_ERROR, sort="new"):
            if mark_of(request) in thing.body and thing.person == self._api.bot:
                return thing.name
        return None

    async def _note_if_closed(self, request: Request) -> None:
        """The same refusals come for one locked comment, or one person's block, so ask."""
        subreddit, post = request.server_id, request.channel_id
        with suppress(CannotReadError, UndeliverableError):
            if (await self._subreddits.about(subreddit, afresh=True)).get("user_is_banned"):
                log.warning("the bot is banned", subreddit=subreddit)
                self._closed[subreddit] = "the bot is banned there"
            elif request.id.startswith(COMMENT):
                found = (await self._api.look_up([post])).get(post)
                if found and (found.locked or found.archived):
                    self._closed[post] = "the thread is locked"
