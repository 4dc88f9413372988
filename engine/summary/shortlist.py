"""Pre-selects the sentences that the encoder will decide among."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from engine.summary import cues
from engine.summary.answers import Replies
from engine.summary.arrays import Flags, Floats, Indices, best_first
from engine.summary.cues import Cue
from engine.summary.guard import Guard
from engine.summary.reading import Reading
from engine.summary.textrank import textrank

_CONVERSATIONS_PER_CANDIDATE = 0.16
_LOOKED_AT_PER_PLACE = 5
_OPENING_SENTENCES = 6


class Shortlist:
    """Each weighty conversation gets its share; the thread's central sentences get the rest."""

    def __init__(
        self, reading: Reading, guard: Guard, replies: Replies, eligible: Flags, promise: Floats
    ) -> None:
        self._reading = reading
        self._guard = guard
        self._replies = replies
        self._open = eligible.copy()
        self._promise = promise
        self._chosen: list[int] = []

    def choose(self, size: int, relevance: Floats) -> Indices:
        """Return about `size` passages in thread order, or all there are."""
        reading = self._reading
        everything = np.flatnonzero(self._open)
        if len(everything) <= size:
            self._fill(iter(everything.tolist()), size)
            return np.sort(np.array(self._chosen, int))
        in_opening = everything[reading.message_of[everything] == reading.opening]
        self._fill(self._from_opening(in_opening), _OPENING_SENTENCES)
        self._open[in_opening] = False
        for members, places in self._conversations(size, relevance):
            self._fill(self._from_conversation(members, places, relevance), places)
        centrality = textrank(reading.terms.vectors, reading.voice)
        merit = centrality * self._promise * relevance * self._open
        ranked = best_first(merit)[: np.count_nonzero(merit)]
        self._fill(self._varied(ranked[: size * 3], merit), size - len(self._chosen))
        self._fill(iter(ranked.tolist()), size - len(self._chosen))
        return np.sort(np.array(self._chosen, int))

    def _fill(self, offers: Iterator[int], places: int) -> None:
        wanted = len(self._chosen) + places
        while len(self._chosen) < wanted and (passage := next(offers, None)) is not None:
            if self._admit(passage) and self._wants_an_answer(passage):
                for answer in islice(self._replies.likely_answers(passage), 2):
                    self._admit(answer)

    def _wants_an_answer(self, passage: int) -> bool:
        text = self._reading.passages[passage].text
        return bool(
            Cue.QUESTION.is_in(text) or (self._reading.is_threaded and Cue.TROUBLE.is_in(text))
        )

    def _admit(self, passage: int) -> bool:
        was_open, self._open[passage] = self._open[passage], False
        text = self._reading.passages[passage].text
        if not was_open or cues.is_machine_output(text) or not self._guard.allows(passage):
            return False
        self._chosen.append(passage)
        return True

    def _conversations(self, size: int, relevance: Floats) -> Iterator[tuple[Indices, int]]:
        reading = self._reading
        count = len(reading.messages)
        conversation_of = reading.links.conversation[reading.message_of]
        interest = np.zeros(count)
        np.maximum.at(interest, conversation_of, relevance * self._open)
        weights = reading.weigh(reading.links.conversation, count)
        largest = best_first(weights * interest)[: round(size * _CONVERSATIONS_PER_CANDIDATE)]
        largest = largest[(weights[largest] > 2) & (interest[largest] > 0)]
        if len(largest):
            places = size * min(
                0.9 if reading.links.is_chat else 0.6, 1.3 * weights[largest].sum() / weights.sum()
            )
            shares = np.sqrt((weights * interest)[largest])
            for conversation, share in zip(largest, shares / shares.sum(), strict=True):
                members = np.flatnonzero((conversation_of == conversation) & self._open)
                yield members, max(2, round(places * share))

    def _from_opening(self, members: Indices) -> Iterator[int]:
        texts = self._reading.texts(members)
        asks = np.array([Cue.QUESTION.is_in(text) for text in texts])
        merit = self._reading.typicality(members) * self._promise[members] * (1 + asks)
        merit /= 1 + np.arange(len(members)) / 8
        yield from members[best_first(merit)].tolist()

    def _from_conversation(self, members: Indices, places: int, relevance: Floats) -> Iterator[int]:
        """Offer how it began and how it was settled, beside what is most typical of it."""
        passages = self._reading.passages
        merit = self._reading.typicality(members) * (self._promise * relevance)[members]
        merit[:3] *= 1.5
        merit *= [2 if cues.settles(passages[member].text) else 1 for member in members]
        best = best_first(merit)[: places * _LOOKED_AT_PER_PLACE]
        merit[best] *= [self._appeal(member) for member in members[best].tolist()]
        yield from members[best[best_first(merit[best])]].tolist()

    def _appeal(self, passage: int) -> float:
        """A question is as good as its answer."""
        standing = cues.standing(self._reading.passages[passage].text)
        if not self._wants_an_answer(passage):
            return standing
        return standing * (0.6 + min(1.2, max(self._replies.answers(passage).values(), default=0)))

    def _varied(self, pool: Indices, merit: Floats) -> Iterator[int]:
        """Each pick makes its like less wanted, so that smaller subjects get a hearing."""
        vectors = self._reading.terms.vectors[pool]
        alike = (vectors @ vectors.T).toarray()
        worth = merit[pool]
        crowding = np.ones(len(pool))
        for _ in pool:
            best = int(np.argmax(worth / crowding))
            worth[best] = -1
            crowding += alike[best] ** 2
            yield int(pool[best])
