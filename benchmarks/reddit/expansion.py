"""How much of a recorded thread a number of requests reads, beside praw's `replace_more`.

The first page is the recorded one. The stand-in answers the rest from the recorded comments.
"""

import asyncio
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import typer

from benchmarks.reddit.recordings import LARGE_THREAD, answers_in, nodes_in
from benchmarks.tables import print_table
from bot.platforms.reddit.api import Api, client_for
from bot.platforms.reddit.tree import read_tree
from bot.settings import Settings
from bot.usecases.reading import MAX_MESSAGES
from tests.standins.reddit.server import Reddit

BUDGETS = (10, 30, 100)
_READS = ("tree", "branch", "info", "morechildren")


class _Recorded(Reddit):
    def __init__(self, answers: list[Any]) -> None:
        super().__init__()
        self._first_page = answers[0]
        post, *rest = (node["data"] for node in nodes_in(answers) if node["kind"] != "more")
        self.post = self.submit(post["author"], post["title"], name=post["name"])
        for each in rest:
            if each["name"] not in self.items:
                parent = self.items[each["parent_id"]]
                self.comment(each["author"], parent, "", name=each["name"], score=each["score"])

    def _tree(self, _: object) -> Any:
        return self._first_page

    def share_of(self, names: Iterable[str]) -> str:
        read, comments = set(names), self.post.descendants()
        scores = [each.score for each in comments if each.name in read]
        total = sum(each.score for each in comments)
        return f"{len(scores) / len(comments):.1%} / {sum(scores) / total:.1%}"


def main(recordings: Path) -> None:
    """RECORDINGS is the folder that holds the large thread's recording."""
    asyncio.run(_measure(answers_in(recordings / LARGE_THREAD)))


async def _measure(answers: list[Any]) -> None:
    async with _Recorded(answers) as reddit:
        settings = Settings(_env_file=None, **reddit.settings())
        replayed = (
            reddit.share_of(node["data"]["name"] for node in _comments(answers[:budget]))
            for budget in BUDGETS
        )
        rows = [["`replace_more`", "as recorded", *replayed]]
        for reddit.expansion in (20, 100):
            for name, read in (("`replace_more`", _replace_more), ("threadmirror", _ours)):
                shares = []
                for budget in BUDGETS:
                    reddit.calls.clear()
                    shares.append(reddit.share_of(await read(settings, reddit.post.name, budget)))
                    if sum(reddit.calls[route] for route in _READS) > budget:
                        raise RuntimeError(f"{name} overspent a budget of {budget}.")
                rows.append([name, str(reddit.expansion), *shares])
        print(f"Share of {len(reddit.post.descendants()):,} comments / of their total score")
        print_table(["Reader", "Per expansion", *(f"{n} requests" for n in BUDGETS)], rows)


def _comments(answers: list[Any]) -> list[dict[str, Any]]:
    return [node for node in nodes_in(answers) if node["kind"] == "t1"]


async def _ours(settings: Settings, post: str, budget: int) -> list[str]:
    async def carry_on(_: int) -> bool:
        return True

    tree = await read_tree(Api(settings), post, budget, MAX_MESSAGES, carry_on)
    return [comment.name for comment in tree.comments]


async def _replace_more(settings: Settings, post: str, budget: int) -> list[str]:
    def read() -> list[str]:
        forest = client_for(settings, "peer").submission(post.removeprefix("t3_")).comments
        forest.replace_more(limit=budget - 1)  # the first page was a request too
        return [comment.name for comment in forest.list() if hasattr(comment, "body")]

    return await asyncio.to_thread(read)


if __name__ == "__main__":
    typer.run(main)
