"""Reddit's posts, comments and messages, as plain records.

praw's own objects fetch a missing attribute by themselves, which would block the event loop and
spend quota unseen.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from pydantic import Field

from engine.summary.passages import is_from_a_bot
from engine.threads import reddit
from engine.threads.thread import Message

PLATFORM = "reddit"
SITE = "https://www.reddit.com"
COMMENT, POST, MESSAGE = "t1_", "t3_", "t4_"

_NO_TEXT = re.compile(r"\[ ?(?:deleted|removed|unavailable)[\w ]{0,60}\]", re.IGNORECASE)
_POST_IN_LINK = re.compile(r"/comments/(\w+)/")


class Thing(reddit.Thing):
    name: str
    """The id with its kind in front, such as `t1_c3673w7`."""
    created_utc: datetime = Field(default_factory=lambda: datetime.now(UTC))
    subreddit: str = ""
    subject: str = ""
    context: str = ""
    children: tuple[str, ...] = ()
    num_comments: int = 0
    over_18: bool = False
    spoiler: bool = False
    locked: bool = False
    archived: bool = False
    banned_by: str | bool = False
    removed_by_category: str = ""
    removed: bool = False
    spam: bool = False

    @property
    def place(self) -> str:
        """The subreddit, as it is stored."""
        return f"r/{self.subreddit.lower()}"

    @property
    def post(self) -> str:
        """The post that it is, or lies under. In the inbox, only a link tells."""
        if self.name.startswith(POST):
            return self.name
        linked = _POST_IN_LINK.search(self.context)
        return self.link_id or (POST + linked[1] if linked else "")

    @property
    def person(self) -> str:
        return self.author.lower()

    @property
    def body(self) -> str:
        return self.text or ""

    @property
    def is_gone(self) -> bool:
        """A bot that moderates is still sent removed text, so the marks on it count too."""
        is_removed = bool(self.banned_by or self.removed_by_category or self.removed or self.spam)
        return is_removed or self.author == "[deleted]" or bool(_NO_TEXT.fullmatch(self.body))

    def neutral(self, bot: str) -> Message:
        message = replace(
            self.message(bare(self.post)),
            id=self.name,
            text="[deleted]" if self.is_gone else self.body,
            reply_to=self.parent_id or None,
            author_id=self.person,
        )
        return replace(message, is_bot=self.person == bot or is_from_a_bot(message))


def bare(name: str) -> str:
    return name.partition("_")[2]


def things_in(listing: dict[str, Any]) -> list[Thing]:
    return list(flattened(listing["data"]["children"]))


def flattened(nodes: Iterable[dict[str, Any]]) -> Iterator[Thing]:
    """Each thing, and then its replies. Reddit nests them ten deep at most."""
    for node in nodes:
        yield Thing.model_validate(node["data"])
        if replies := node["data"].get("replies"):
            yield from flattened(replies["data"]["children"])
