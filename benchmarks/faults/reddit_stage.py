"""The Reddit stand-in as a stage. Its quota is raised, so that a run takes minutes."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, Self

from aiohttp import web

from benchmarks.discord.standin import STORIES
from benchmarks.faults.mishaps import Mishaps
from benchmarks.faults.stage import Occasion, Subscriber
from tests.standins.reddit.scenes import discussion
from tests.standins.reddit.server import Reddit, failure
from tests.standins.reddit.world import BOT, Item

_REPLAYED = 5
_SUMMARIES_IN_A_THREAD = 20
_QUOTE, _CHARACTER = "- “", "** · *"


class _Troubled(Reddit):
    def __init__(self, mishaps: Mishaps) -> None:
        super().__init__()
        self._mishaps = mishaps

    async def serve(self, request: web.Request, route: str, carry_out: Any) -> web.StreamResponse:
        serve = partial(super().serve, request, route, carry_out)
        is_answer = route in {"comment", "compose"}
        return await self._mishaps.befall(request, serve, failure, is_answer=is_answer)


class RedditStage:
    platform = "reddit"

    def __init__(self, mishaps: Mishaps) -> None:
        self._random = mishaps.random
        self._reddit = _Troubled(mishaps)
        self._people = 0
        self._threads: list[Item] = []
        self._heard: list[Item] = []
        # So many that the bot, which remembers the list for a minute, meets no new one.
        self._moderators = [f"moderator{number}" for number in range(2000)]
        self._reddit.moderators["lounge"].update(self._moderators)
        discussion(self._reddit, subreddit="quiet")

    async def __aenter__(self) -> Self:
        await self._reddit.__aenter__()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._reddit.__aexit__()

    def settings(self) -> Mapping[str, str]:
        chosen = {"reddit_subreddits": "lounge,quiet", "reddit_requests_per_minute": "2000"}
        return {name.upper(): value for name, value in self._reddit.settings(**chosen).items()}

    def is_listening(self) -> bool:
        return bool(self._reddit.calls["unread"])

    async def forget_bot(self) -> None:
        self._reddit.calls.clear()

    async def prologue(self) -> list[Occasion]:
        return []

    async def ask(self) -> Occasion:
        odds = {self._mention: 35, self._message: 10, self._summary: 40, self._private_summary: 15}
        return self._random.choices(list(odds), list(odds.values()))[0]()

    def subscriber(self) -> Subscriber:
        person = self._person()
        return Subscriber("r/quiet", person, "r/quiet", self._in_inbox("Digest", person))

    async def disturb(self) -> str:
        if self._random.random() < 0.3:
            self._reddit.break_next("comment", "Take a break for 1 second before trying again.")
            return "RATELIMIT"
        read = [each for each in self._heard if each not in self._reddit.unread]
        self._reddit.unread += self._random.sample(read, min(len(read), _REPLAYED))
        return f"{_REPLAYED} earlier items unread again"

    def _person(self) -> str:
        """A new one each time, so that no cooldown answers in the bot's place."""
        self._people += 1
        return f"person{self._people}"

    def _mention(self) -> Occasion:
        post = self._reddit.submit(self._person(), "How is everyone?")
        self._heard.append(self._reddit.mention(self._person(), post, self._story()))
        return self._in_reply("Story by mention", self._heard[-1], _CHARACTER)

    def _message(self) -> Occasion:
        self._heard.append(self._reddit.write(self._person(), self._story()))
        return self._in_reply("Story by message", self._heard[-1], _CHARACTER)

    def _summary(self) -> Occasion:
        call = self._random.choice(["/summarize", "!summarize", f"u/{BOT} summarize"])
        asked = self._reddit.comment(self._moderators.pop(), self._thread(), call)
        return self._in_reply("Summary", asked, _QUOTE)

    def _private_summary(self) -> Occasion:
        moderator = self._moderators.pop()
        self._reddit.comment(moderator, self._thread(), "!summarize private")
        return self._in_inbox("Private summary", moderator)

    def _story(self) -> str:
        return self._random.choice(STORIES)

    def _thread(self) -> Item:
        if not self._threads:
            self._threads = [discussion(self._reddit)] * _SUMMARIES_IN_A_THREAD
        return self._threads.pop()

    def _in_reply(self, kind: str, asked: Item, sign: str) -> Occasion:
        return _occasion(kind, partial(self._reddit.replies_to, asked), sign)

    def _in_inbox(self, kind: str, person: str) -> Occasion:
        return _occasion(kind, partial(self._reddit.inbox, person), _QUOTE)


def _occasion(kind: str, answers: Callable[[], list[Item]], sign: str) -> Occasion:
    return Occasion(kind, lambda: [sign in answer.text for answer in answers()])
