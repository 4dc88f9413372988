"""Summarises a thread: something cheap narrows, and the encoder decides."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.errors import InputError
from engine.summary import paper, views
from engine.summary.answers import Replies
from engine.summary.assembly import assemble, outline
from engine.summary.axes import Axes, Encoder, find_axes
from engine.summary.candidates import rank_candidates
from engine.summary.draft import Draft
from engine.summary.guard import CrisisCheck, Guard
from engine.summary.meaning import read_meaning
from engine.summary.options import Method, Reduction, SummaryOptions
from engine.summary.picking import pick_quotes
from engine.summary.priors import eligible, lexical_relevance, prior
from engine.summary.reading import Reading, read
from engine.summary.result import Summary
from engine.summary.selection import Selection
from engine.summary.shortlist import Shortlist
from engine.summary.topics import Topics, find_topics
from engine.threads.limits import check_size
from engine.threads.thread import Thread


@dataclass(frozen=True)
class Effort:
    """How many sentences the encoder reads, and how many tokens of each when it reads that many."""

    candidates: int
    tokens: int


ON_CPU = Effort(candidates=100, tokens=16)
ON_CUDA = Effort(candidates=1_000, tokens=64)


@dataclass(frozen=True)
class Summarizer:
    encoder: Encoder
    in_crisis: CrisisCheck
    effort: Effort = ON_CPU

    def summarize(self, thread: Thread, options: SummaryOptions) -> Summary:
        if not thread.messages:
            return outline(thread, thread.title, "This thread is empty.")
        reading, guard = self._read(thread, options)
        method = self._briefing if options.method == Method.BRIEFING else self._as_in_the_paper
        topics, fill = method(reading, options, guard)
        # The crisis model is dear, so it sees only the picks. Each round bars at least one.
        while True:
            draft = Draft(reading, options)
            fill(draft)
            if guard.screen(pick.passage for pick in draft.picks):
                return assemble(draft, topics, guard)

    def best_of_each(self, thread: Thread, options: SummaryOptions) -> Summary:
        """Give each message's best sentence, in thread order and under no topics."""
        if not thread.messages:
            return self.summarize(thread, options)
        return views.best_of_each(self.encoder, *self._read(thread, options))

    def sentence_map(
        self, thread: Thread, options: SummaryOptions, summary: Summary, reduction: Reduction
    ) -> views.SentenceMap:
        """Lay the thread's sentences out in a plane, with this summary's quotes marked."""
        if not summary.points:
            raise InputError(f"There is nothing to map. {summary.note}")
        return views.sentence_map(self.encoder, *self._read(thread, options), summary, reduction)

    def _read(self, thread: Thread, options: SummaryOptions) -> tuple[Reading, Guard]:
        check_size(thread)
        reading = read(thread, options.unquotable)
        return reading, Guard(reading, options.blocked_words, self.in_crisis)

    @cached_property
    def _axes(self) -> Axes:
        return find_axes(self.encoder)

    def _briefing(
        self, reading: Reading, options: SummaryOptions, guard: Guard
    ) -> tuple[Topics, Callable[[Draft], None]]:
        replies = Replies(reading)
        promise = prior(reading)
        shared_words = lexical_relevance(reading, options.focus)
        # A focus may be meant in other words than the thread's, which only the encoder can tell.
        size = max(
            self.effort.candidates * (3 if options.focus else 1),
            3 * Draft(reading, options).quotes_wanted,
        )
        shortlist = Shortlist(reading, guard, replies, eligible(reading, options), promise)
        passages = shortlist.choose(size, shared_words)
        if not len(passages):
            return _one_topic(reading), lambda _: None
        budget = max(size, len(passages)) * self.effort.tokens
        meaning = read_meaning(
            self.encoder, self._axes, reading, passages, options.focus, shared_words, budget
        )
        topics = find_topics(reading, passages, meaning.embeddings)
        candidates = rank_candidates(reading, passages, meaning, topics, promise)

        def fill(draft: Draft) -> None:
            allowed = np.array([guard.allows(passage) for passage in passages])
            pick_quotes(Selection(draft, candidates, topics, replies, allowed))

        return topics, fill

    def _as_in_the_paper(
        self, reading: Reading, options: SummaryOptions, guard: Guard
    ) -> tuple[Topics, Callable[[Draft], None]]:
        passages = np.flatnonzero([not passage.has_gap for passage in reading.passages])
        if options.method in (Method.LEAD, Method.RANDOM) or not len(passages):
            order = paper.baseline_order(options.method, len(passages))
        else:
            paper.check_encodable(len(passages))
            vectors = paper.reduced(self.encoder.encode(reading.texts(passages)), options.reduction)
            order = paper.order(options.method, vectors, Draft(reading, options).quotes_wanted)

        def fill(draft: Draft) -> None:
            for passage in passages[order].tolist():
                if draft.room > 0 and guard.allows(passage):
                    draft.add(passage)

        return _one_topic(reading), fill


def _one_topic(reading: Reading) -> Topics:
    return Topics(np.zeros(len(reading.messages), int), np.ones(1))
