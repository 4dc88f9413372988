"""Reports each main topic of a conversation: what set it off, the response, and how it ended."""

import math

import numpy as np

from engine.summary.arrays import Flags, Floats, best_first
from engine.summary.conversations import NOBODY
from engine.summary.reading import Reading
from engine.summary.selection import Selection

_TOPICS_BEFORE_DEPTH = 8
_TAKES_A_SIDE = 0.15


def report_topics(selection: Selection) -> None:
    """Every topic gets its first quote before any gets a second."""
    draft, weights = selection.draft, selection.topic_weights
    ranked = best_first(weights)
    # A remark that nobody took up is no topic beside a real discussion.
    ranked = ranked[weights[ranked] > min(2, weights.max() / 4)]
    if draft.is_open_ended:
        breadth = min(_TOPICS_BEFORE_DEPTH, math.ceil(draft.quotes_wanted * 0.55))
    else:
        breadth = max(_TOPICS_BEFORE_DEPTH, draft.quotes_wanted // 2)
    spare = math.inf if draft.is_open_ended else draft.room - min(breadth, len(ranked))
    leads: list[int] = []
    for topic in ranked:
        if len(leads) < breadth and draft.room > 0:
            lead = _lead(selection, topic, can_answer=spare >= 1)
            if lead is not None:
                selection.take(lead)
                leads.append(lead)
                spare -= bool(selection.candidates.is_question[lead])
    questions_first = sorted(leads, key=lambda lead: not selection.candidates.is_question[lead])
    for follow, order in ((_add_answer, questions_first), (_add_voice, leads), (_add_end, leads)):
        for lead in order:
            if draft.is_open_ended or draft.room > 0:
                follow(selection, lead)


def _lead(selection: Selection, topic: int, *, can_answer: bool) -> int | None:
    """Prefer what set the conversation off, and a question only if its answer can follow."""
    every, reading = selection.candidates, selection.draft.reading
    roots = reading.links.conversation[every.messages]
    merit = selection.merit * (every.topics == topic) * selection.free
    merit *= np.where(roots == every.messages, 1.4, 1)
    merit *= np.where(reading.people[roots] == every.people, 1.35, 1)
    merit *= np.bincount(reading.links.conversation)[roots] ** 0.3
    # An answer needs its question above it.
    parents = reading.links.parent[every.messages]
    merit *= [0.75 if reading.links.is_chat and _asks(reading, each) else 1 for each in parents]
    if not can_answer:
        merit *= 1 + 0.8 * every.settles
    elif _is_contested(selection, merit > 0):
        return selection.best(merit * (0.1 + np.abs(every.stance)) * ~every.is_question)
    for each in np.flatnonzero(merit).tolist():
        if can_answer and (answer := selection.answer_to(each)):
            merit[each] *= 1 + min(answer[1], 1)
        elif every.is_question[each]:
            merit[each] *= 0.5
    return selection.best(merit)


def _is_contested(selection: Selection, in_topic: Flags) -> bool:
    """Several people take sides, and both sides are taken."""
    every = selection.candidates
    opines = in_topic & ~(every.is_question | every.is_trouble | every.settles)
    pro, con = (
        set(every.people[opines & (every.stance * side > _TAKES_A_SIDE)]) for side in (1, -1)
    )
    return bool(pro - con and con - pro) and len(pro | con) >= max(3, in_topic.sum() / 4)


def _asks(reading: Reading, message: int) -> bool:
    return message != NOBODY and "?" in reading.messages[message].text


def _add_answer(selection: Selection, lead: int) -> None:
    if answer := selection.answer_to(lead):
        selection.take(answer[0], answers=lead)


def _add_voice(selection: Selection, lead: int) -> None:
    """Add someone else on the same matter, and the other side if there is one."""
    every = selection.candidates
    if len(_shown_with(selection, lead)) > 1:
        return
    responses = selection.replies.responses(int(every.passages[lead]))
    responds = np.array([responses.get(message, 0) for message in every.messages])
    opposes = _opposition(selection, lead)
    appeal = 1 + 0.5 * responds + 0.4 * every.settles + opposes
    if _is_contested(selection, every.topics == every.topics[lead]):
        appeal = (0.5 + 5 * opposes) * ~every.settles  # the ruling comes after both sides
    merit = _follow_up_merit(selection, lead) * appeal
    second = selection.best(merit, least=0.4 * selection.merit[lead])
    if second is not None:
        is_reply = responds[second] == 1 and not every.is_question[lead]
        selection.take(second, answers=lead if is_reply else None)


def _add_end(selection: Selection, lead: int) -> None:
    """A side not yet heard, and a later fix or ruling, each earn a topic one more quote."""
    every = selection.candidates
    shown = _shown_with(selection, lead)
    heard = np.max([_opposition(selection, each) for each in shown], axis=0)
    merit = _follow_up_merit(selection, lead)
    is_settled = any(every.settles[each] for each in shown if each >= lead)
    outcome = merit * every.settles * (np.arange(len(merit)) > lead) * (not is_settled)
    dissent = merit * (heard > 0.5) * (heard[shown].max() < 0.3) * ~every.is_trouble[lead]
    for wanted, least in ((outcome, 0.4), (dissent, 0.5)):
        if (last := selection.best(wanted, least * selection.merit[lead])) is not None:
            selection.take(last)
            return


def _shown_with(selection: Selection, lead: int) -> list[int]:
    topics = selection.candidates.topics
    return [each for each in selection.taken if topics[each] == topics[lead]]


def _follow_up_merit(selection: Selection, lead: int) -> Floats:
    every = selection.candidates
    related = np.clip(every.embeddings @ every.embeddings[lead] / 0.45, 0.1, 1)
    conversations = selection.draft.reading.links.conversation[every.messages]
    related *= np.where((conversations == conversations[lead]) | every.settles, 1, 0.75)
    merit: Floats = (
        selection.merit
        * related
        * (every.standing > 0.35)
        * (every.topics == every.topics[lead])
        * np.where((every.people == every.people[lead]) & ~every.settles, 0.6, 1)
        * np.where(every.is_question, 0.2, 1)
    )
    return merit


def _opposition(selection: Selection, other: int) -> Floats:
    """From 0 to 1: how plainly each candidate takes the other side."""
    every = selection.candidates
    apart = np.abs(every.stance - every.stance[other]) * (every.stance * every.stance[other] < 0)
    opposed: Floats = np.minimum(1, 1.5 * apart + 0.6 * every.objects * ~every.objects[other])
    opposed[every.people == every.people[other]] = 0
    return opposed
