"""The paper's two other views of a thread: a map of its sentences, and each message's best."""

from dataclasses import dataclass

import numpy as np

from engine.summary import paper
from engine.summary.arrays import Indices
from engine.summary.assembly import outline, quote
from engine.summary.axes import Encoder
from engine.summary.guard import Guard
from engine.summary.options import Method, Reduction
from engine.summary.reading import Reading
from engine.summary.result import Summary

MAX_DOTS = 1_000


@dataclass(frozen=True)
class Dot:
    x: float
    """From 0 to 1, like `y`."""
    y: float
    text: str
    author: str
    nearest_pick: int
    """The place in the summary, from 1, of the quote that it is most like."""
    is_pick: bool


@dataclass(frozen=True)
class SentenceMap:
    title: str
    dots: tuple[Dot, ...]
    """The summary's quotes come first, in its order."""
    sentences: int
    """How many the thread has; a long one is sampled."""


def best_of_each(encoder: Encoder, reading: Reading, guard: Guard) -> Summary:
    passages = np.flatnonzero([not passage.has_gap for passage in reading.passages])
    paper.check_encodable(len(passages))
    order = paper.order(Method.TEXTRANK, encoder.encode(reading.texts(passages)), len(passages))
    _, firsts = np.unique(reading.message_of[passages[order]], return_index=True)
    points = (quote(reading, guard, each, "") for each in _safe(guard, passages[order][firsts]))
    return outline(reading.thread, guard.title, None, points=tuple(points))


def sentence_map(
    encoder: Encoder, reading: Reading, guard: Guard, summary: Summary, reduction: Reduction
) -> SentenceMap:
    positions = {
        (reading.messages[passage.message].id, passage.text): position
        for position, passage in enumerate(reading.passages)
    }
    picks = [positions[point.message_id, point.text] for point in summary.points]
    others = np.setdiff1d(np.flatnonzero(reading.voice), picks)
    shown = picks + _safe(guard, others[:: len(others) // MAX_DOTS + 1])
    embeddings = encoder.encode(reading.texts(np.array(shown)))
    plane = paper.reduced(embeddings, Reduction.PCA if reduction == Reduction.NONE else reduction)
    plane = (plane - plane.min(axis=0) + 1e-6) / (np.ptp(plane, axis=0) + 2e-6)
    nearest = (embeddings @ embeddings[: len(picks)].T).argmax(axis=1)
    nearest[: len(picks)] = range(len(picks))
    points = (quote(reading, guard, passage, "") for passage in shown)
    dots = (
        Dot(x, y, point.text, point.author, int(nearest[row]) + 1, row < len(picks))
        for row, (point, (x, y)) in enumerate(zip(points, plane.tolist(), strict=True))
    )
    return SentenceMap(guard.title, tuple(dots), len(reading.passages))


def _safe(guard: Guard, passages: Indices) -> list[int]:
    allowed = list(filter(guard.allows, passages.tolist()))
    guard.screen(allowed)
    return list(filter(guard.allows, allowed))
