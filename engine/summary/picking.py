"""Chooses a briefing's quotes from the ranked candidates."""

import numpy as np

from engine.summary.arrays import share_of_best
from engine.summary.coverage import Coverage
from engine.summary.reporting import report_topics
from engine.summary.selection import Selection

_MANY_MESSAGES = 40


def pick_quotes(selection: Selection) -> None:
    """Conversations are reported one by one; loose comments by what they add to the whole."""
    draft = selection.draft
    _pick_opening(selection)
    if draft.reading.is_threaded:
        report_topics(selection)
    if not (draft.reading.is_threaded and draft.is_open_ended and len(selection.taken) > 2):
        _pick_by_coverage(selection)


def _pick_opening(selection: Selection) -> None:
    """A post says what it wants at its start, or in a question."""
    every, reading = selection.candidates, selection.draft.reading
    in_opening = every.messages == reading.opening
    places = np.array([reading.passages[passage].place for passage in every.passages])
    merit = selection.merit * in_opening * (1 + 2 * every.is_question) / (1 + places / 4)
    if selection.draft.quotes_wanted > 1 and (best := selection.best(merit)) is not None:
        selection.take(best)
    if (selection.free & ~in_opening).any():
        selection.free &= ~in_opening


def _pick_by_coverage(selection: Selection) -> None:
    every, draft = selection.candidates, selection.draft
    earliness = 1 + 0.2 * np.exp(-6 * every.passages / len(draft.reading.passages))
    merit = np.sqrt(every.rank * every.standing) * every.worth * earliness
    coverage = Coverage(draft.reading, every.passages, merit)
    merit *= np.where(every.is_question, 0.6, 1) * np.where(every.settles, 1.15, 1)
    merit *= share_of_best(selection.topic_weights)[every.topics] ** 0.15
    spread = 0.75 if len(draft.reading.messages) > _MANY_MESSAGES else 0.95
    floods = draft.reading.voice[every.passages] < 0.3
    covered = 0
    while draft.room > 0:
        for each in selection.taken[covered:]:
            coverage.add(each)
        covered = len(selection.taken)
        quoted = np.bincount(every.topics[selection.taken], minlength=every.topics.max() + 1)
        # The more one side has been quoted, the more the other is due.
        leaning = np.clip(every.stance[selection.taken].sum(), -0.5, 0.5)
        balance = 1 + np.clip(-8 * leaning * every.stance, 0, 0.8)
        # Someone who wrote far more than anyone else is heard once.
        is_heard = floods & np.isin(every.people, every.people[selection.taken])
        variety = spread ** quoted[every.topics] * np.where(is_heard, 0.2, 1)
        best = selection.best(merit * variety * balance * coverage.gains())
        if best is None:
            return
        selection.take(best)
        if draft.room > 0 and every.is_question[best] and (answer := selection.answer_to(best)):
            selection.take(answer[0], answers=best)
