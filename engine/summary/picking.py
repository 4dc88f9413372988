"""Chooses a briefing's quotes from the ranked candidates."""

import math

import numpy as np

from engine.summary import cues
from engine.summary.answers import Replies
from engine.summary.arrays import Flags, Floats, best_first, share_of_best
from engine.summary.candidates import Candidates
from engine.summary.coverage import Coverage
from engine.summary.draft import Draft
from engine.summary.topics import Topics

_REPEAT = 0.85
_CONVINCING_ANSWER = 0.3
_TOPICS_BEFORE_DEPTH = 8


class Picker:
    def __init__(
        self, draft: Draft, candidates: Candidates, topics: Topics, replies: Replies, allowed: Flags
    ) -> None:
        self._draft = draft
        self._reading = draft.reading
        self._all = candidates
        self._replies = replies
        self._free = allowed & (candidates.standing > 0)
        self._taken: list[int] = []
        self._repetition = np.zeros(len(allowed))
        self._positions = {passage: each for each, passage in enumerate(candidates.passages)}
        interest = np.zeros(len(topics.weights))
        np.maximum.at(interest, candidates.topics, candidates.relevance * self._free)
        self._weights = topics.weights * interest ** (3 if draft.options.focus else 1.5)
        self._merit = candidates.rank_in_topic * candidates.worth * candidates.standing

    def pick(self) -> None:
        """Conversations are reported one by one; loose comments by what they add to the whole."""
        self._pick_opening()
        conversations = self._reading.links.conversation
        if len(np.unique(conversations)) < 0.7 * len(conversations):
            self._pick_by_topic()
            if self._draft.is_open_ended and self._taken:
                return
        self._pick_by_coverage()

    def _pick_opening(self) -> None:
        in_opening = self._all.messages == self._reading.opening
        merit = self._merit * (1 + self._all.is_question) * in_opening
        if self._draft.quotes_wanted > 1 and (best := self._best(merit)) is not None:
            self._take(best)
        if (self._free & ~in_opening).any():
            self._free &= ~in_opening

    def _pick_by_topic(self) -> None:
        draft = self._draft
        ranked = best_first(self._weights)
        # A remark that nobody took up is no topic beside a real discussion.
        ranked = ranked[self._weights[ranked] > min(2, self._weights.max() / 4)]
        wanted = draft.quotes_wanted
        breadth = (
            min(_TOPICS_BEFORE_DEPTH, math.ceil(wanted * 0.55))
            if draft.is_open_ended
            else max(_TOPICS_BEFORE_DEPTH, wanted // 2)
        )
        has_depth = draft.is_open_ended or draft.room > min(breadth, len(ranked))
        leads: list[int] = []
        for topic in ranked:
            if len(leads) < breadth and draft.room > 0:
                leads += self._pick_lead(topic, has_depth=has_depth)
        for follow in (self._pick_answer, self._pick_second, self._pick_outcome):
            for lead in leads:
                if draft.is_open_ended or draft.room > 0:
                    follow(lead)

    def _pick_lead(self, topic: int, *, has_depth: bool) -> list[int]:
        """Prefer what set the conversation off, but a question only if its answer can follow."""
        every = self._all
        merit = self._merit * (every.topics == topic) * self._free
        begins = self._reading.links.conversation[every.messages] == every.messages
        merit *= np.where(begins, 1.3, 1) * np.where(every.settles, 1.15, 1)
        for question in np.flatnonzero(every.is_question & (merit > 0)):
            is_answered = has_depth and self._answer_to(question) is not None
            merit[question] *= 1.25 if is_answered else 0.6
        if (lead := self._best(merit)) is None:
            return []
        self._take(lead)
        return [lead]

    def _pick_answer(self, lead: int) -> None:
        if self._all.is_question[lead] and (answer := self._answer_to(lead)) is not None:
            self._take(answer, answers=lead)

    def _pick_second(self, lead: int) -> None:
        """Add another voice: a response to the lead, the other side, or how it ended."""
        every = self._all
        if np.count_nonzero(every.topics[self._taken] == every.topics[lead]) > 1:
            return
        responses = self._replies.responses(every.passages[lead])
        responds = np.array([responses.get(message, 0) for message in every.messages])
        objects = np.array([bool(cues.OBJECTS.search(text)) for text in every.texts])
        merit = (
            self._merit
            * (every.topics == every.topics[lead])
            * np.where(every.people == every.people[lead], 0.6, 1)
            * np.where(every.is_question, 0.3, 1)
            * (1 + 0.5 * responds + 0.5 * every.settles + 0.6 * objects)
        )
        second = self._best(merit)
        if second is not None and merit[second] > 0.45 * self._merit[lead]:
            self._take(second, answers=lead if responds[second] == 1 else None)

    def _pick_outcome(self, lead: int) -> None:
        """A later fix or ruling earns its topic a third quote."""
        every = self._all
        in_topic = every.topics == every.topics[lead]
        shown = [each for each in self._taken if in_topic[each]]
        if any(every.settles[each] and each >= max(shown) for each in shown):
            return
        merit = self._merit * in_topic * every.settles * (np.arange(len(in_topic)) > lead)
        outcome = self._best(merit)
        if outcome is not None and merit[outcome] > 0.55 * self._merit[lead]:
            self._take(outcome)

    def _pick_by_coverage(self) -> None:
        every = self._all
        earliness = 1 + 0.2 * np.exp(-6 * every.passages / len(self._reading.passages))
        merit = np.sqrt(every.rank * every.standing) * every.worth * earliness
        coverage = Coverage(self._reading, every.passages, merit)
        merit *= np.where(every.is_question, 0.6, 1) * np.where(every.settles, 1.15, 1)
        merit *= share_of_best(self._weights)[every.topics] ** 0.1
        covered = 0
        while self._draft.room > 0:
            for each in self._taken[covered:]:
                coverage.add(each)
            covered = len(self._taken)
            quoted = np.bincount(every.topics[self._taken], minlength=len(self._weights))
            crowding = 0.85 ** quoted[every.topics] if len(self._reading.messages) > 40 else 1
            if (best := self._best(merit * crowding * coverage.gains())) is None:
                return
            self._take(best)
            if self._draft.room > 0:
                self._pick_answer(best)

    def _answer_to(self, question: int) -> int | None:
        every = self._all
        merit = np.zeros(len(self._free))
        for passage, likelihood in self._replies.answers(every.passages[question]).items():
            if (each := self._positions.get(passage)) is not None:
                merit[each] = likelihood * (not every.is_stale[each])
        merit *= 0.25 + np.maximum(every.embeddings @ every.embeddings[question], 0)
        merit *= self._free & (every.topics == every.topics[question])
        return int(merit.argmax()) if merit.max() > _CONVINCING_ANSWER else None

    def _best(self, merit: Floats) -> int | None:
        merit = merit * self._free * np.clip((_REPEAT - self._repetition) / 0.15, 0, 1)
        return int(merit.argmax()) if merit.max(initial=0) > 0 else None

    def _take(self, candidate: int, answers: int | None = None) -> None:
        every = self._all
        self._taken.append(candidate)
        self._free[candidate] = False
        # An answer or a correction rightly repeats the words of what it answers.
        alike = every.embeddings @ every.embeddings[candidate]
        excused = (
            every.settles & ~every.settles[candidate]
            | every.is_question[candidate] & ~every.is_question
        )
        self._repetition = np.maximum(self._repetition, alike - 0.15 * excused)
        question = None if answers is None else int(every.passages[answers])
        self._draft.add(int(every.passages[candidate]), question)
