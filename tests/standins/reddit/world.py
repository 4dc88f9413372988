"""What the stand-in holds, and what people do in it."""

import re
import time
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import timedelta
from itertools import count

BOT = "Mirror_Bot"
_NAMED = re.compile(r"(?<![\w/])/?u/([\w-]+)", re.IGNORECASE)
_MOST_NOTIFIED = 3


@dataclass(eq=False)
class Item:
    """A post (t3), a comment (t1) or a message (t4)."""

    name: str
    author: str | None
    text: str
    created: float
    subreddit: str | None = None
    parent: "Item | None" = field(default=None, repr=False)
    title: str = ""
    """Or a message's subject."""
    to: str | None = None
    score: int = 1
    traits: dict = field(default_factory=dict)
    replies: list = field(default_factory=list, repr=False)

    @property
    def id(self):
        return self.name[3:]

    @property
    def post(self):
        return self.parent.post if self.parent else self

    def descendants(self):
        return [each for reply in self.replies for each in (reply, *reply.descendants())]


class World:
    def __init__(self):
        self.items = {}
        self.unread = []
        self.moderators = defaultdict(set)
        self.about = defaultdict(lambda: {"subreddit_type": "public", "user_is_banned": False})
        self.closed_inboxes = set()
        self.pings = []
        self._ids = count(0xA0000)

    def add(self, kind, author, text, ago=timedelta(), name=None, **fields):
        name = name or f"{kind}_{next(self._ids):x}"
        item = Item(name, author, text, int(time.time() - ago.total_seconds()), **fields)
        self.items[name] = item
        if item.parent:
            item.parent.replies.append(item)
        return item

    def submit(self, author, title, text="", subreddit="Lounge", **fields):
        return self.add("t3", author, text, title=title, subreddit=subreddit, **fields)

    def comment(self, author, parent, text, **fields):
        comment = self.add("t1", author, text, parent=parent, subreddit=parent.subreddit, **fields)
        named = {name.lower() for name in _NAMED.findall(text.replace("\\", ""))}
        if author == BOT:
            self.pings += named
        elif parent.author == BOT or (BOT.lower() in named and len(named) <= _MOST_NOTIFIED):
            self.unread.append(comment)
        return comment

    def mention(self, author, parent, text="", **fields):
        return self.comment(author, parent, f"u/{BOT} {text}", **fields)

    def write(self, author, text, subject="hello", **fields):
        message = self.add("t4", author, text, title=subject, to=BOT, **fields)
        self.unread.append(message)
        return message

    def delete(self, item):
        item.author = item.text = "[deleted]"

    def replies_to(self, item):
        return [reply for reply in item.replies if reply.author == BOT]

    def inbox(self, person):
        return [item for item in self.items.values() if (item.to or "").lower() == person.lower()]

    def written(self):
        return [item for item in self.items.values() if item.author == BOT]
