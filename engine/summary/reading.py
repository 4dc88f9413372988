"""Reads a whole thread cheaply: its sentences, their words, who said them and to whom."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.summary.arrays import Flags, Floats, Indices, membership, share_of_best, unit_rows
from engine.summary.conversations import Links, link_messages
from engine.summary.cues import Cue
from engine.summary.duplicates import is_original
from engine.summary.passages import Passage, passages_of
from engine.summary.terms import Terms, count_terms
from engine.text.words import english
from engine.threads.thread import Message, Thread


@dataclass(frozen=True)
class Reading:
    """Each array has one value per message or per passage, as its comment says."""

    thread: Thread
    passages: list[Passage]
    terms: Terms
    links: Links
    opening: int | None
    """The position of the message that the thread answers."""
    people: Indices
    """Per message: a number for its author."""
    counts_once: Flags
    """Per message: it is no chatter, and says something that nobody had said before."""
    message_of: Indices
    """Per passage: the position of its message."""
    voice: Floats
    """Per passage: how much it counts. Copies count nothing, and a flood counts for little."""

    @property
    def messages(self) -> tuple[Message, ...]:
        return self.thread.messages

    @cached_property
    def is_threaded(self) -> bool:
        """People answer each other here, as they don't in reviews or a meeting's transcript."""
        follows = self.links.conversation != np.arange(len(self.messages))
        weights = np.bincount(self.message_of, self.voice, len(follows)).clip(max=1)
        weights *= self.counts_once
        return bool(weights @ follows > 0.3 * weights.sum())

    def texts(self, passages: Indices) -> list[str]:
        return [self.passages[passage].text for passage in passages]

    def typicality(self, members: Indices) -> Floats:
        """Score each of these passages, from 0 to 1, by the words that the others use too."""
        held = self.terms.vectors[members].sign()
        echoes = np.maximum(self.voice[members] @ held - 1, 0) ** 0.6 * self.terms.rarity
        length = np.maximum(np.diff(held.indptr), 5)
        return 0.1 + 0.9 * share_of_best(held @ echoes / length**0.5)

    def weigh(self, groups: Indices, count: int) -> Floats:
        """Weigh groups of messages by who took part: a new voice counts more than a new post.

        Nobody counts for much more than twice all the others in the group.
        """
        (members,) = np.nonzero(groups >= 0)
        keys, key_of, written = np.unique(
            groups[members] * len(groups) + self.people[members],
            return_inverse=True,
            return_counts=True,
        )
        # A "yes" or a link takes part too, but only from someone who also said something.
        written = np.minimum(written, 3 * np.bincount(key_of, self.counts_once[members]))
        group, share = keys // len(groups), written**0.8
        others = np.bincount(group, share, count)[group] - share
        return np.bincount(group, np.minimum(share, 2 * others + 1), count).astype(float)


def read(thread: Thread, unquotable: frozenset[str] = frozenset()) -> Reading:
    """Read a thread of at least one message."""
    messages = thread.messages
    passages = passages_of(messages, unquotable)
    names = {message.author.lower() for message in messages if not message.author.isalpha()}
    terms = count_terms([passage.text for passage in passages], names - english("vague"))
    message_of = np.array([passage.message for passage in passages], int)
    people = _number_people(messages)
    original = _originals(terms, messages, message_of)
    counts_once = np.bincount(message_of, original & terms.says_something, len(messages)) > 0
    voice = _voice(people, counts_once)
    vectors = unit_rows(membership(message_of, len(messages)) @ terms.vectors)
    opening = _opening(thread)
    links = link_messages(messages, people, vectors, opening, (voice == 1) & counts_once)
    voices = original * voice[message_of]
    return Reading(thread, passages, terms, links, opening, people, counts_once, message_of, voices)


def _number_people(messages: tuple[Message, ...]) -> Indices:
    numbers: dict[object, int] = {}
    return np.array(
        [
            numbers.setdefault(message.person or position, len(numbers))
            for position, message in enumerate(messages)
        ]
    )


def _originals(terms: Terms, messages: tuple[Message, ...], message_of: Indices) -> Flags:
    """A ruling or a correction often repeats most of what it overrules, and is no copy."""
    original = is_original(terms.counts)
    spared = set()
    for copy in np.flatnonzero(~original):
        message = messages[message_of[copy]]
        if message.person not in spared and (
            message.is_moderator or Cue.CORRECTION.is_in(message.text)
        ):
            original[copy] = True
            spared.add(message.person)
    return original


def _voice(people: Indices, counts_once: Flags) -> Floats:
    """Nobody's messages weigh more, together, than four times those of a busy member."""
    written = np.bincount(people, counts_once)
    others = np.sort(written[written > 0])[:-1]
    allowance = 4 * np.quantile(others, 0.9) if len(others) else np.inf
    voice: Floats = np.minimum(1, allowance / np.maximum(written, 1))[people]
    return voice


def _opening(thread: Thread) -> int | None:
    """Without the platform's word for it, a first message opens if the others answer it."""
    ids = [message.id for message in thread.messages]
    if thread.opening_id is not None and thread.opening_id in ids:
        return ids.index(thread.opening_id)
    answers = sum(message.reply_to == ids[0] for message in thread.messages)
    # A forum post shares its thread's id. Short ids are mere counters, and match by chance.
    is_post = ids[0] == thread.id and len(thread.id) > 4
    return 0 if is_post or answers >= max(3, len(ids) / 15) else None
