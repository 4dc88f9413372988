"""Keeps track of which candidates are taken, and which would only repeat them."""

import numpy as np

from engine.summary.answers import Replies
from engine.summary.arrays import TINY, Flags, Floats, share_of_best
from engine.summary.candidates import Candidates
from engine.summary.draft import Draft
from engine.summary.topics import Topics

_REPEAT = 0.87
_NEARLY = 0.15
_CONVINCING_ANSWER = 0.25
_CONVINCING_REMEDY = 0.45


class Selection:
    def __init__(
        self, draft: Draft, candidates: Candidates, topics: Topics, replies: Replies, allowed: Flags
    ) -> None:
        self.draft = draft
        self.candidates = candidates
        self.replies = replies
        self.free = allowed & (candidates.standing > 0)
        self.taken: list[int] = []
        self.merit = candidates.rank_in_topic * candidates.worth * candidates.standing
        self.topic_weights = topics.weights * self._interest(len(topics.weights))
        self._repetition = np.zeros(len(allowed))
        self._positions = {passage: each for each, passage in enumerate(candidates.passages)}

    def best(self, merit: Floats, least: float = 0) -> int | None:
        """Return the free candidate with most merit, once repetition is counted against it."""
        merit = merit * self.free * np.clip((_REPEAT - self._repetition) / _NEARLY, 0, 1)
        return int(merit.argmax()) if merit.max() > least else None

    def take(self, candidate: int, answers: int | None = None) -> None:
        every = self.candidates
        self.taken.append(candidate)
        self.free[candidate] = False
        # An answer, a ruling and the other side all rightly use the words of what they follow.
        excused = (
            (every.settles & ~every.settles[candidate])
            | (every.is_question[candidate] & ~every.is_question)
            | (every.stance * every.stance[candidate] < 0)
        )
        alike = every.embeddings @ every.embeddings[candidate]
        self._repetition = np.maximum(self._repetition, alike - _NEARLY * excused * (alike < 0.95))
        question = None if answers is None else int(every.passages[answers])
        self.draft.add(int(every.passages[candidate]), question)

    def answer_to(self, asked: int) -> tuple[int, float] | None:
        """Return the best answer to a question or a report of trouble, and how convincing it is."""
        every = self.candidates
        if not (every.is_question[asked] or every.is_trouble[asked]):
            return None
        merit = np.zeros(len(self.free))
        for passage, likelihood in self.replies.answers(int(every.passages[asked])).items():
            if (each := self._positions.get(passage)) is not None:
                merit[each] = likelihood * (0.3 if every.is_stale[each] else 1)
        merit *= 0.2 + np.maximum(every.embeddings @ every.embeddings[asked], 0)
        merit *= self.free & (every.topics == every.topics[asked])
        least = _CONVINCING_ANSWER if every.is_question[asked] else _CONVINCING_REMEDY
        return (int(merit.argmax()), float(merit.max())) if merit.max() > least else None

    def _interest(self, count: int) -> Floats:
        """Discount topics that stray from the focus or the opening post, or have no good quote."""
        every = self.candidates
        weights = self.merit * self.free
        total = np.bincount(every.topics, weights, count) + TINY
        relevance = np.bincount(every.topics, weights * every.relevance, count) / total
        best = np.zeros(count)
        np.maximum.at(best, every.topics, every.worth * every.standing * self.free)
        interest: Floats = (
            relevance ** (4 if self.draft.options.focus else 2) * share_of_best(best) ** 0.25
        )
        return interest
