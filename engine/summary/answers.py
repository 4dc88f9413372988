"""Finds what was said in answer to a sentence."""

from collections.abc import Iterator

import numpy as np

from engine.summary import cues
from engine.summary.arrays import Indices
from engine.summary.cues import Cue
from engine.summary.reading import Reading

_MOST_REPLIES = 30
_SENTENCES_PER_REPLY = 4
_FOLLOWING_MESSAGES = 4


class Replies:
    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._by_parent = np.argsort(reading.links.parent, kind="stable")
        self._parents = reading.links.parent[self._by_parent]
        self._answers: dict[int, dict[int, float]] = {}

    def likely_answers(self, question: int) -> Iterator[int]:
        answers = self.answers(question)
        return iter(sorted(answers, key=answers.__getitem__, reverse=True))

    def answers(self, question: int) -> dict[int, float]:
        """Map passages to how much their place and wording suggest that they answer this one."""
        if question not in self._answers:
            self._answers[question] = dict(self._scored(question))
        return self._answers[question]

    def responses(self, passage: int) -> dict[int, float]:
        """Map other people's messages to how surely they respond to this passage."""
        reading = self._reading
        turn = list(reading.passages[passage].messages)
        asker = reading.people[turn[0]]
        # An answer is often attached to the detail that the asker added a moment later.
        for message in turn:
            if len(turn) < _FOLLOWING_MESSAGES:
                turn += [child for child in self._children(message) if self._adds(child, asker)]
        sureness = {
            child: (1 if reading.links.is_direct[child] else 0.55) * (1 if step == 0 else 0.8)
            for step, message in enumerate(turn)
            for child in self._children(message)
            if reading.people[child] != asker
        }
        for later in range(turn[0] + 1, min(turn[0] + _FOLLOWING_MESSAGES, len(reading.people))):
            if reading.people[later] != asker and not reading.links.is_direct[later]:
                sureness.setdefault(later, 0.35)
        return sureness

    def _scored(self, question: int) -> Iterator[tuple[int, float]]:
        reading = self._reading
        asker = reading.people[reading.message_of[question]]
        for message, sureness in self.responses(question).items():
            said = reading.messages[message]
            credit = (
                (1.5 if self._was_thanked(message, asker) else 1)
                * (1.5 if said.is_moderator else 1)
                * (1 + 0.1 * np.log1p(max(said.score, 0)))
            )
            for passage in self._passages_in(message)[:_SENTENCES_PER_REPLY]:
                yield passage, sureness * credit * self._wording(passage)

    def _wording(self, passage: int) -> float:
        said = self._reading.passages[passage]
        if said.has_gap or Cue.QUESTION.is_in(said.text) or Cue.NO_ANSWER.is_in(said.text):
            return 0
        starts = self._reading.terms.vectors.indptr
        substance = min(1, float(starts[passage + 1] - starts[passage]) / 4)
        tone = 1.5 if cues.settles(said.text) else 1.25 if Cue.ADVICE.is_in(said.text) else 1
        if tone == 1 and Cue.TROUBLE.is_in(said.text):
            tone = 0.5
        return substance * tone * cues.standing(said.text, in_reply=True)

    def _was_thanked(self, message: int, asker: int) -> bool:
        return any(
            self._reading.people[child] == asker
            and Cue.THANKS.is_in(self._reading.messages[child].text)
            for child in self._children(message)
        )

    def _adds(self, message: int, asker: int) -> bool:
        reading = self._reading
        return bool(reading.people[message] == asker and "?" not in reading.messages[message].text)

    def _children(self, message: int) -> list[int]:
        return self._by_parent[_run_of(self._parents, message)][:_MOST_REPLIES].tolist()  # type: ignore[no-any-return]

    def _passages_in(self, message: int) -> range:
        run = _run_of(self._reading.message_of, message)
        return range(run.start, run.stop)


def _run_of(ordered: Indices, value: int) -> slice:
    start, stop = np.searchsorted(ordered, [value, value + 1])
    return slice(int(start), int(stop))
