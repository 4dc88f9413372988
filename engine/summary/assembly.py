"""Writes the chosen quotes up as a summary: topics, labels, counts and links."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from engine.summary.arrays import Indices
from engine.summary.draft import Draft, Pick
from engine.summary.guard import Guard
from engine.summary.labels import Labeller
from engine.summary.passages import is_from_a_bot
from engine.summary.reading import Reading
from engine.summary.result import Point, Summary, Topic
from engine.summary.topics import Topics
from engine.text.words import length_in_words
from engine.threads.thread import Message, Thread

OPENING = "Opening post"
_WITHHELD_NAME = "a member"
_SHORT_SENTENCES = 6
_SHORT_WORDS = 100


@dataclass(frozen=True)
class _Section:
    label: str
    topics: list[int]
    picks: list[Pick]


def assemble(draft: Draft, topics: Topics, guard: Guard) -> Summary:
    reading = draft.reading
    in_opening = (p for p in draft.picks if reading.message_of[p.passage] == reading.opening)
    opening = next(in_opening, None) if len(draft.picks) > 1 else None
    points = {opening: quote(reading, guard, opening.passage, OPENING)} if opening else {}
    sections = _sections(reading, topics, [pick for pick in draft.picks if pick is not opening])
    # Under a focus or an opening post, the order of picking has already weighed relevance in.
    if not (draft.options.focus or (reading.is_threaded and reading.opening is not None)):
        sections.sort(key=lambda section: -topics.weights[section.topics].sum())
    shown = []
    for section in sections:
        picks = _reading_order(section.picks)
        for pick in picks:
            is_reply = pick.answers is not None
            points[pick] = quote(reading, guard, pick.passage, section.label, is_reply=is_reply)
        members = np.flatnonzero(np.isin(topics.of_message, section.topics))
        shown.append(_topic(reading, guard, members, tuple(points[pick] for pick in picks)))
    return outline(
        reading.thread,
        title=guard.title,
        note=_note(draft),
        opening=points[opening] if opening else None,
        topics=tuple(shown),
        points=tuple(points[pick] for pick in draft.picks),
    )


def outline(
    thread: Thread,
    title: str,
    note: str | None,
    opening: Point | None = None,
    topics: tuple[Topic, ...] = (),
    points: tuple[Point, ...] = (),
) -> Summary:
    times = [message.time for message in thread.messages if message.time]
    return Summary(
        id=thread.id,
        title=title,
        messages_read=len(thread.messages),
        people=_count_people(thread.messages),
        start=min(times, default=None),
        end=max(times, default=None),
        opening=opening,
        topics=topics,
        points=points,
        messages_unread=thread.unread,
        attachments=sum(message.has_attachment for message in thread.messages),
        note=note,
    )


def quote(
    reading: Reading, guard: Guard, passage: int, topic: str, *, is_reply: bool = False
) -> Point:
    said = reading.passages[passage]
    message, *rest = (reading.messages[position] for position in said.messages)
    return Point(
        text=said.text,
        message_id=message.id,
        author=_WITHHELD_NAME if guard.objects_to(message.author) else message.author,
        url=message.url,
        topic=topic,
        is_reply=is_reply,
        is_moderator=message.is_moderator,
        continued_in=tuple(each.id for each in rest),
    )


def _sections(reading: Reading, topics: Topics, picks: list[Pick]) -> list[_Section]:
    """To a reader, two topics with one label are one topic."""
    topic_of = topics.of_message[reading.message_of]
    by_topic: defaultdict[int, list[Pick]] = defaultdict(list)
    for pick in picks:
        by_topic[topic_of[pick.passage]].append(pick)
    labeller = Labeller(reading)
    sections: dict[str, _Section] = {}
    for topic, own in by_topic.items():
        label = labeller.label(topic_of == topic, [pick.passage for pick in own])
        section = sections.setdefault(label.lower(), _Section(label, [], []))
        section.topics.append(topic)
        section.picks.extend(own)
    return list(sections.values())


def _reading_order(picks: list[Pick]) -> list[Pick]:
    """As they were written, but with an answer right under its question."""
    return sorted(
        picks,
        key=lambda pick: (pick.passage if pick.answers is None else pick.answers, pick.passage),
    )


def _topic(reading: Reading, guard: Guard, members: Indices, points: tuple[Point, ...]) -> Topic:
    messages = [reading.messages[member] for member in members]
    first = next(
        reading.messages[member]
        for member in members
        if reading.messages[member].id in {point.message_id for point in points}
        or (reading.counts_once[member] and guard.allows_message(member))
    )
    people = _count_people(messages)
    written = sum(not is_from_a_bot(message) for message in messages)
    return Topic(points[0].topic, written, people, first.time, first.url, points)


def _count_people(messages: Iterable[Message]) -> int:
    people = {message.person for message in messages if not is_from_a_bot(message)}
    return len(people - {"", "[deleted]"})


def _note(draft: Draft) -> str | None:
    passages = draft.reading.passages
    if draft.options.author is not None and not draft.picks:
        return "That person wrote nothing here that can be quoted."
    if len(passages) <= _SHORT_SENTENCES and (
        sum(length_in_words(passage.text) for passage in passages) < _SHORT_WORDS
    ):
        return "This thread is too short to need a summary."
    return None if draft.picks else "Nothing here can be quoted."
