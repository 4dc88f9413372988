"""Reads as much of a thread as a number of requests allows, the most valuable branches first.

Reddit sends the start of a thread, and stubs that name the comments it left out. Expanding stub
by stub spends a request on as little as one comment. So only a stub that hides a long exchange is
expanded at once. Then the named comments are looked up, a hundred at a time across all stubs, and
last come the stubs that hide replies to those.
"""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

from bot.platforms.reddit.api import PAGE, Api
from bot.platforms.reddit.things import COMMENT, Thing
from bot.usecases.platform import OnPage, UndeliverableError

_SURELY_EXPANDED = 20
"""Comments that one expansion brings. Reddit documents 100, and recordings of it show 20."""


@dataclass(frozen=True)
class Tree:
    post: Thing
    comments: tuple[Thing, ...]
    unread: int


async def read_tree(api: Api, post: str, requests: int, limit: int, on_page: OnPage) -> Tree:
    opening, *start = await api.tree(post, is_bulk=True)
    branches = _Branches(api, post)
    has_time = await on_page(branches.take(start))
    for _ in range(requests - 1):
        if not has_time or len(branches.comments) >= limit or not branches.has_more:
            break
        with suppress(UndeliverableError):  # such as a 413; the other branches may still open
            has_time = await on_page(branches.take(await branches.fetch_best()))
    return Tree(opening, tuple(branches.comments.values()), branches.unread)


class _Branches:
    def __init__(self, api: Api, post: str) -> None:
        self.comments: dict[str, Thing] = {}
        self._api = api
        self._post = post
        self._scores: defaultdict[str, list[float]] = defaultdict(list)
        self._stubs: list[Thing] = []
        self._refused: list[Thing] = []
        self._looked_up: set[str] = set()

    @property
    def has_more(self) -> bool:
        return any(map(self._hidden_by, self._stubs))

    @property
    def unread(self) -> int:
        return sum(map(self._hidden_by, [*self._stubs, *self._refused]))

    def take(self, things: Iterable[Thing]) -> int:
        """Say how many comments were new."""
        before = len(self.comments)
        for thing in things:
            if thing.is_stub:
                self._stubs.append(thing)
            elif thing.name not in self.comments:
                self.comments[thing.name] = thing
                self._scores[thing.parent_id].append(thing.score)
        return len(self.comments) - before

    async def fetch_best(self) -> list[Thing]:
        """Make one request, for whatever should bring the most."""
        named = [
            name
            for stub in sorted(self._stubs, key=self._worth, reverse=True)
            for name in self._unread_in(stub)
            if name not in self._looked_up
        ][:PAGE]
        deepest = max(self._stubs, key=self._yield_of)
        replies = self._yield_of(deepest)
        if replies >= _SURELY_EXPANDED or replies > len(named):
            return await self._expand(deepest)
        self._looked_up.update(named)
        return list((await self._api.look_up(named, is_bulk=True)).values())

    async def _expand(self, stub: Thing) -> list[Thing]:
        self._stubs.remove(stub)
        try:
            if not stub.children:  # "continue this thread"
                return (await self._api.tree(self._post, stub.parent_id, is_bulk=True))[1:]
            # With thousands of ids, Reddit answers 413.
            things = await self._api.more_children(self._post, stub.children[:PAGE])
        except UndeliverableError:
            self._refused.append(stub)
            raise
        if rest := stub.children[PAGE:]:
            count = stub.count * len(rest) // len(stub.children)
            things.append(stub.model_copy(update={"children": rest, "count": count}))
        return things

    def _unread_in(self, stub: Thing) -> list[str]:
        return [COMMENT + each for each in stub.children if COMMENT + each not in self.comments]

    def _hidden_by(self, stub: Thing) -> int:
        """Its count takes in the replies to the comments it names. "Continue" gives no count."""
        if not stub.children:
            return 1
        return max(stub.count - len(stub.children), 0) + len(self._unread_in(stub))

    def _yield_of(self, stub: Thing) -> float:
        """What expanding it should bring that looking up its comments can't."""
        still_to_look_up = sum(name not in self._looked_up for name in self._unread_in(stub))
        replies = self._hidden_by(stub) - still_to_look_up
        return min(replies / max(len(stub.children) / _SURELY_EXPANDED, 1), _SURELY_EXPANDED)

    def _worth(self, stub: Thing) -> float:
        """What Reddit leaves out ranks below the siblings it sends, and mostly below the parent."""
        parent = self.comments.get(stub.parent_id)
        return min(self._scores[stub.parent_id], default=parent.score if parent else 0)
