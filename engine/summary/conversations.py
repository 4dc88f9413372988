"""Untangles a thread: which earlier message each one answers or carries on."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from engine.summary import cues
from engine.summary.arrays import Flags, Indices
from engine.threads.thread import Message

NOBODY = -1

_NAME = re.compile(r"<@!?(\w+)>|(?:@|\bu/)([\w.-]*\w)|^([\w.|^`\[\]-]+) ?[:,]|\b([^\W\d]+[\d_]\w*)")
_NEARBY = 8
_CHAT_LOCALITY = 1.8


@dataclass(frozen=True)
class Links:
    parent: Indices
    """For each message, the position of the one it follows from, or `NOBODY`."""
    is_direct: Flags
    """It is a reply, or names the parent's author; other links are inferred."""
    conversation: Indices
    """The position of the message that began its conversation."""
    is_chat: bool


def link_messages(
    messages: Sequence[Message], people: Indices, vectors: sparse.csr_array, opening: int | None
) -> Links:
    """Replies and names always link. In a chat, so do nearness in time and shared words."""
    linker = _Linker(messages, people.tolist(), vectors)
    is_chat = linker.is_chat()
    found = [linker.link(position, is_chat) for position in range(len(messages))]
    conversation: list[int] = []
    for position, (parent, _) in enumerate(found):
        conversation.append(position if parent in (NOBODY, opening) else conversation[parent])
    parents, direct = zip(*found, strict=True)
    return Links(np.array(parents), np.array(direct), np.array(conversation), is_chat)


class _Linker:
    def __init__(
        self, messages: Sequence[Message], people: list[int], vectors: sparse.csr_array
    ) -> None:
        self._messages = messages
        self._people = people
        self._vectors = vectors
        self._positions = {message.id: position for position, message in enumerate(messages)}
        self._seconds = [message.time and message.time.timestamp() for message in messages]
        self._named = _addressees(messages, people)
        self._subject_words = np.diff(vectors.indptr).tolist()
        self._shared = [_similarity_at(vectors, back) for back in range(1, _NEARBY + 1)]
        self._last: dict[int, int] = {}
        self._last_to_all: dict[int, int] = {}
        self._last_heard: dict[int, int] = {}
        self._last_between: dict[tuple[int, int], int] = {}

    def is_chat(self) -> bool:
        """In a chat, unlike a comment tree or a pile of reviews, neighbours share a subject."""
        count = len(self._messages)
        replies = sum(message.reply_to is not None for message in self._messages)
        named = sum(person != NOBODY for person in self._named)
        if count < 3 or replies > 0.75 * count or not (all(self._seconds) or named > count / 12):
            return False
        total = self._vectors.sum(axis=0)
        by_chance = (total @ total - np.count_nonzero(self._subject_words)) / count / (count - 1)
        return bool(np.mean(self._shared[:2]) > _CHAT_LOCALITY * by_chance)

    def link(self, position: int, is_chat: bool) -> tuple[int, bool]:
        """Find a message's parent and say whether that is certain. Call this in order."""
        me = self._people[position]
        parent = self._positions.get(self._messages[position].reply_to or "", position)
        if parent >= position:
            parent = self._by_name(position)
        is_direct = parent != NOBODY
        if is_direct and (other := self._people[parent]) != me:
            self._last_heard[other] = self._last_between[me, other] = position
        else:
            self._last_to_all[me] = position
        if is_chat and not is_direct:
            parent = self._inferred(position)
        self._last[me] = position
        return parent, is_direct

    def _by_name(self, position: int) -> int:
        """A helper may be in several conversations: skip what they said to other people."""
        other = self._named[position]
        to_me = self._last_between.get((other, self._people[position]), NOBODY)
        parent = max(to_me, self._last_to_all.get(other, NOBODY))
        if self._freshness(parent, position, 40, 3600) < 0.3:
            parent = self._last.get(other, NOBODY)
        return parent if self._freshness(parent, position, 100, 7200) > 0.1 else NOBODY

    def _inferred(self, position: int) -> int:
        me = self._people[position]
        text = self._messages[position].text[:300]
        opens = bool(cues.OPENS_A_SUBJECT.search(text))
        odds = {NOBODY: 0.2 + 0.02 * min(self._subject_words[position], 10) + 0.35 * opens}
        for earlier in (self._last.get(me, NOBODY), self._last_heard.get(me, NOBODY)):
            if earlier != NOBODY:
                odds[earlier] = self._freshness(earlier, position, 40, 900)
        # Without times, the line above is as likely to belong to any other conversation.
        pull = 0.75 if self._seconds[position] else 0.3
        for back in range(1, min(_NEARBY, position) + 1):
            earlier = position - back
            near = odds.get(earlier) or pull * self._freshness(earlier, position, 5, 400)
            odds[earlier] = near + 1.5 * self._shared[back - 1][position]
        return max(odds, key=odds.__getitem__)

    def _freshness(self, earlier: int, position: int, messages: int, seconds: int) -> float:
        if earlier == NOBODY:
            return 0
        then, now = self._seconds[earlier], self._seconds[position]
        waited = abs(now - then) if then and now else 0
        return math.exp(-(position - earlier - 1) / messages - waited / seconds)


def _addressees(messages: Sequence[Message], people: list[int]) -> list[int]:
    """A bare word counts as a name only where no ordinary word is spelled like it."""
    known: dict[str, int] = {}
    named = []
    for message, person in zip(messages, people, strict=True):
        names = (
            match[match.lastindex or 0].lower() for match in _NAME.finditer(message.text[:300])
        )
        others = (known[name] for name in names if known.get(name, person) != person)
        named.append(next(others, NOBODY))
        known[message.author.lower().partition(" ")[0]] = known[message.person.lower()] = person
    return named


def _similarity_at(vectors: sparse.csr_array, back: int) -> list[float]:
    """Give each row's cosine with the row this far above it."""
    count = vectors.shape[0]
    if back >= count:
        return [0.0] * count
    return [0.0] * back + list(vectors[back:].multiply(vectors[:-back]).sum(axis=1).tolist())
