"""Reddit's JSON listing, and Pushshift-style dumps of one post or comment per line."""

import html
from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Annotated, Any

from pydantic import FiniteFloat

from engine.threads.records import Record, in_order, known_as, validated
from engine.threads.thread import Message, Thread


class Thing(Record):
    """A post, a comment, or a stub that stands for `count` comments not fetched."""

    id: str
    title: str | None = None
    text: Annotated[str | None, known_as("body", "selftext")] = None
    author: str = "[deleted]"
    link_id: str = ""
    parent_id: str = ""
    score: FiniteFloat = 0
    created_utc: datetime | None = None
    distinguished: str = ""
    is_self: bool = True
    count: int = 0

    @property
    def is_stub(self) -> bool:
        return self.title is None and self.text is None

    def message(self, post: str) -> Message:
        page = f"https://www.reddit.com/comments/{post}/"
        return Message(
            id=self.id,
            author=self.author,
            text=html.unescape(self.text or ""),
            reply_to=_bare(self.parent_id) or None,
            score=self.score,
            time=self.created_utc,
            url=(page if self.id == post else f"{page}_/{self.id}/") if post else None,
            is_moderator=self.distinguished in ("moderator", "admin"),
            has_attachment=not self.is_self,
        )


class Node(Record):
    kind: str
    data: dict[str, Any]


def is_reddit(value: object) -> bool:
    return isinstance(value, dict) and (
        {"kind", "data"} <= value.keys()
        or not {"link_id", "selftext", "created_utc"}.isdisjoint(value)
    )


def reddit_threads(values: Iterable[object]) -> list[Thread]:
    """Give one thread for each post, in order of first appearance."""
    posts: defaultdict[str, dict[str, Thing]] = defaultdict(dict)
    stubs: defaultdict[str, int] = defaultdict(int)
    post = ""
    for thing in _things(values):
        post = thing.id if thing.title is not None else _bare(thing.link_id) or post
        if thing.is_stub:
            stubs[post] += thing.count
        else:
            posts[post][thing.id] = thing
    return [
        Thread(
            id=post,
            title=html.unescape(things[post].title or "") if post in things else "",
            messages=in_order(thing.message(post) for thing in things.values()),
            opening_id=post,
            unread=stubs[post],
        )
        for post, things in posts.items()
    ]


def _things(values: Iterable[object]) -> Iterator[Thing]:
    # A stack, because reply chains go deeper than Python's recursion.
    for number, value in enumerate(values, 1):
        place = f"Reddit record {number}"
        stack = [value]
        while stack:
            item = stack.pop()
            if not (isinstance(item, dict) and "kind" in item):
                yield validated(Thing, item, place)
                continue
            data = validated(Node, item, place).data
            if item["kind"] == "Listing":
                children = data.get("children")
                stack.extend(reversed(children) if isinstance(children, list) else [children])
            else:
                stack.extend([data["replies"], data] if data.get("replies") else [data])


def _bare(fullname: str) -> str:
    return fullname.rpartition("_")[2]
