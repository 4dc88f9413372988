"""What the platforms' renderers have in common."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from engine.summary.result import Summary, Topic


def fit(layout: Callable[[int], str], most: int, limit: int) -> str:
    """Leave out the weakest items until the rest fit, so that no quote or link is cut in two."""
    texts = (layout(count) for count in range(most, -1, -1))
    return next(text for text in texts if length(text) <= limit)


def length(text: str) -> int:
    """Count as JavaScript does, an emoji as two: no platform says which way it counts."""
    return len(text.encode("utf-16-le")) // 2


def with_best_points(summary: Summary, count: int) -> Iterator[Topic]:
    best = {(point.message_id, point.text) for point in summary.points[:count]}
    for topic in summary.topics:
        points = []
        follows_its_question = True
        for point in topic.points:
            if is_kept := (point.message_id, point.text) in best:
                points.append(replace(point, is_reply=point.is_reply and follows_its_question))
            follows_its_question = is_kept
        if points:
            yield replace(topic, points=tuple(points))


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def people(number: int) -> str:
    return "1 person" if number == 1 else f"{number:,} people"
