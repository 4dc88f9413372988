"""Untangles a thread: which earlier message each one answers or carries on."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from engine.summary.arrays import Flags, Indices
from engine.summary.cues import Cue
from engine.threads.thread import Message

NOBODY = -1

_OPENING_NAME = re.compile(r"([\w.|^`\[\]-]+) ?[:,]")
_MENTION = re.compile(r"(?:@!?|\bu/)([\w.-]*\w)")
_HANDLE = re.compile(r"\b[^\W\d_]++\w+")
_NOT_A_LETTER = re.compile(r"[\d_]")
_NEARBY = 6
_WORD_MEMORY = 100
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
    messages: Sequence[Message],
    people: Indices,
    vectors: sparse.csr_array,
    opening: int | None,
    is_ordinary: Flags,
) -> Links:
    """Replies and names always link. In a chat, so do nearness in time and shared words.

    Only ordinary messages, which leaves out floods and copies, decide whether it is a chat.
    """
    named = _addressees(messages, people.tolist())
    is_chat = _is_live(messages, named) and _stays_on_subject(vectors[is_ordinary])
    linker = _Linker(messages, people.tolist(), named, vectors, opening)
    parents, direct = zip(
        *(linker.link(each, is_chat) for each in range(len(messages))), strict=True
    )
    return Links(np.array(parents), np.array(direct), np.array(linker.conversation), is_chat)


def _is_live(messages: Sequence[Message], named: list[int]) -> bool:
    """A chat has times or addresses people by name, and is not a tree of replies."""
    count = len(messages)
    if sum(message.reply_to is not None for message in messages) > 0.75 * count:
        return False
    return all(message.time for message in messages) or count - named.count(NOBODY) > count / 12


def _stays_on_subject(vectors: sparse.csr_array) -> bool:
    """In a chat, unlike a pile of reviews, neighbours share more words than chance has them."""
    count = vectors.shape[0]
    if count < 3:
        return False
    total = vectors.sum(axis=0)
    by_chance = (total @ total - vectors.multiply(vectors).sum()) / count / (count - 1)
    nearby = (vectors[1:-1] + vectors[:-2]).multiply(vectors[2:]).sum() / 2 / (count - 2)
    return bool(nearby > _CHAT_LOCALITY * by_chance)


class _Linker:
    def __init__(
        self,
        messages: Sequence[Message],
        people: list[int],
        named: list[int],
        vectors: sparse.csr_array,
        opening: int | None,
    ) -> None:
        self.conversation: list[int] = []
        self._messages = messages
        self._people = people
        self._named = named
        self._vectors = vectors
        self._opening = opening
        self._positions = {message.id: position for position, message in enumerate(messages)}
        self._seconds = [message.time and message.time.timestamp() for message in messages]
        self._sizes: Counter[int] = Counter()
        self._last: dict[int, int] = {}
        self._last_to_all: dict[int, int] = {}
        self._last_heard: dict[int, int] = {}
        self._last_between: dict[tuple[int, int], int] = {}
        self._last_uses: dict[int, tuple[int, ...]] = {}

    def link(self, position: int, is_chat: bool) -> tuple[int, bool]:
        """Find a message's parent and say whether that is certain. Call this in order."""
        me = self._people[position]
        parent = self._positions.get(self._messages[position].reply_to or "", position)
        if parent >= position:
            parent = self._by_name(position)
        is_direct = parent != NOBODY
        echoes = self._echoes(position) if is_chat else {}
        if is_direct and (other := self._people[parent]) != me:
            self._last_heard[other] = self._last_between[me, other] = position
        else:
            self._last_to_all[me] = position
        if is_chat and not is_direct:
            parent = self._inferred(position, echoes)
        self._last[me] = position
        begins = parent in (NOBODY, self._opening)
        self.conversation.append(position if begins else self.conversation[parent])
        self._sizes[self.conversation[-1]] += 1
        return parent, is_direct

    def _by_name(self, position: int) -> int:
        """A helper may be in several conversations: skip what they said to other people."""
        other = self._named[position]
        to_me = self._last_between.get((other, self._people[position]), NOBODY)
        bonds = {
            self._last.get(other, NOBODY): 0.1,
            self._last_to_all.get(other, NOBODY): 1,
            to_me: 3,
        }
        odds = {each: bonds[each] * self._freshness(each, position, 40, 3600) for each in bonds}
        return max(odds, key=odds.__getitem__) if max(odds.values()) > 0.01 else NOBODY

    def _echoes(self, position: int) -> dict[int, float]:
        """Give the share of this message's words that each conversation has used lately."""
        start, stop = self._vectors.indptr[position : position + 2]
        terms, weights = self._vectors.indices[start:stop], self._vectors.data[start:stop]
        echoes: defaultdict[int, float] = defaultdict(float)
        for term, weight in zip(terms.tolist(), weights.tolist(), strict=True):
            uses = self._last_uses.get(term, ())
            for conversation, earlier in {self.conversation[use]: use for use in uses}.items():
                echoes[conversation] += weight**2 * math.exp((earlier - position) / _WORD_MEMORY)
            self._last_uses[term] = (*uses[-2:], position)
        return echoes

    def _inferred(self, position: int, echoes: dict[int, float]) -> int:
        """Weigh the author's last message, the last to them, the lines above and a fresh start."""
        me = self._people[position]
        text = self._messages[position].text[:300]
        start, stop = self._vectors.indptr[position : position + 2].tolist()
        substance = min(1, (stop - start) / 7)
        opens = 0.45 * Cue.OPENS_A_SUBJECT.is_in(text) + 0.2 * ("?" in text)
        # Without times, the line above is as likely to belong to any other conversation.
        pull, restlessness = (0.75, 0.5) if self._seconds[position] else (0.2, 0.2)
        odds = {
            earlier: pull * self._freshness(earlier, position, 5, 400)
            for earlier in range(max(0, position - _NEARBY), position)
        }
        for earlier, bond in ((self._last.get(me), 1), (self._last_heard.get(me), 1.2)):
            if earlier is not None:
                odds[earlier] = bond * self._freshness(earlier, position, 28, 900)
        for earlier in odds:
            conversation = self.conversation[earlier]
            # The longer people have talked, the likelier that new words are a new subject.
            drift = restlessness * substance * min(1, self._sizes[conversation] / 40)
            odds[earlier] += 1.5 * echoes.get(conversation, 0) * substance**0.5 - drift
        odds[NOBODY] = 0.33 + substance * (0.2 + opens)
        return max(odds, key=odds.__getitem__)

    def _freshness(self, earlier: int, position: int, messages: int, seconds: int) -> float:
        if earlier == NOBODY:
            return 0
        then, now = self._seconds[earlier], self._seconds[position]
        waited = abs(now - then) if then and now else 0
        return math.exp(-(position - earlier - 1) / messages - waited / seconds)


def _addressees(messages: Sequence[Message], people: list[int]) -> list[int]:
    known: dict[str, int] = {}
    named = []
    for message, person in zip(messages, people, strict=True):
        names = _names_in(message.text[:300].lower())
        others = (known[name] for name in names if known.get(name, person) != person)
        named.append(next(others, NOBODY))
        known[message.author.lower().partition(" ")[0]] = known[message.person.lower()] = person
    return named


def _names_in(text: str) -> list[str]:
    """A bare word may be a name only if no ordinary word is spelled like it, as with "kit_92"."""
    names = [opening[1]] if (opening := _OPENING_NAME.match(text)) else []
    if "@" in text or "u/" in text:
        names += _MENTION.findall(text)
    return names + _HANDLE.findall(text) if _NOT_A_LETTER.search(text) else names
