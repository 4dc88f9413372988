"""API calls that praw's own test suite recorded (praw-dev/praw, BSD), one JSON object a line."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from engine.files import json_values, read_text

LARGE_THREAD = "CommentForest-replace__all_large.jsonl"


def answers_in(file: Path) -> list[Any]:
    return [call["json"] for _, call in json_values(read_text(file))]


def nodes_in(value: Any) -> Iterator[dict[str, Any]]:
    """Every post, comment, message and stub in an answer, parents first."""
    if isinstance(value, dict) and value.get("kind") in {"t1", "t3", "t4", "more"}:
        yield value
        yield from nodes_in(value["data"].get("replies"))
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from nodes_in(each)
