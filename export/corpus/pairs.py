"""Labelled pairs, in the format of Wang, Lin and Wu 2021."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from engine.errors import InputError
from engine.files import json_records, read_text
from export.corpus.example import Example

VERDICTS = {"1": True, "true": True, "0": False, "false": False}


@dataclass(frozen=True)
class Comparison:
    """A text, and how well each of some others fits it: 0 for not at all, 1 for well."""

    text: str
    grades: dict[str, float]


def read_pairs(file: Path) -> list[Comparison]:
    """Read `{"title", "text", "similar"}`, where `title` is the first of the two texts."""
    grades: dict[str, dict[str, float]] = defaultdict(dict)
    for place, pair in json_records(read_text(file)):
        first, second = pair.get("title"), pair.get("text")
        similar = VERDICTS.get(str(pair.get("similar")).lower())
        if not (isinstance(first, str) and isinstance(second, str)) or similar is None:
            raise InputError(f'{place} of {file} needs "title", "text" and "similar" (1 or 0).')
        grades[first][second] = float(similar)
    return [Comparison(text, others) for text, others in grades.items()]


def pair_examples(comparisons: Sequence[Comparison]) -> list[Example]:
    """Group each text with those that are similar to it, directly or through another."""
    leaders: dict[str, str] = {}

    def leader_of(text: str) -> str:
        while leaders.setdefault(text, text) != text:
            leaders[text] = leaders[leaders[text]]
            text = leaders[text]
        return text

    for comparison in comparisons:
        for other, grade in comparison.grades.items():
            if grade:
                leaders[leader_of(other)] = leader_of(comparison.text)
    return [Example(text, group=leader_of(text)) for text in list(leaders)]
