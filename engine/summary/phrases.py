"""Lists the phrases of a sentence that could name its subject."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from engine.summary.terms import Terms, terms_of
from engine.text.words import UNSPACED_CHARACTER, WORD, english

LONGEST = 40

_ADDRESS = re.compile(r"[@/\\]|\w\.(?:com|net|org|io|gg|xyz)\b", re.IGNORECASE)
_PARTICLES = re.compile("[的了是在和就也都这那我你他吧啊呢のはがをにでともてだ]")


@dataclass(frozen=True)
class Phrase:
    text: str
    columns: tuple[int, ...]


def phrases_in(text: str, terms: Terms) -> Iterator[Phrase]:
    """Yield runs of up to three subject words, or six characters where there are no spaces."""
    for run in _runs(text):
        is_unspaced = _is_unspaced(run[0])
        for length in range(2, 7) if is_unspaced else range(1, 4):
            for first, last in zip(run, run[length - 1 :], strict=False):
                said = text[first.start() : last.end()]
                found = terms_of(said)[length if is_unspaced else 0 :]
                if found and _can_name(said, found, terms) and not _splits(text, first, last):
                    yield Phrase(said, tuple(terms.columns[term] for term in found))


def _runs(text: str) -> Iterator[list[re.Match[str]]]:
    """Yield stretches of words that no punctuation or change of script interrupts."""
    run: list[re.Match[str]] = []
    for word in WORD.finditer(text):
        between = text[run[-1].end() : word.start()] if run else ""
        if run and (
            between not in ("", " ", "-", "_") or _is_unspaced(word) != _is_unspaced(run[0])
        ):
            yield run
            run = []
        if not _ADDRESS.search(text[max(0, word.start() - 1) : word.end() + 1]):
            run.append(word)
    if run:
        yield run


def _is_unspaced(word: re.Match[str]) -> bool:
    return bool(UNSPACED_CHARACTER.match(word[0]))


def _splits(text: str, first: re.Match[str], last: re.Match[str]) -> bool:
    """Tell whether the phrase takes only part of a compound such as "self-promo"."""
    before, after = text[max(0, first.start() - 2) : first.start()], text[last.end() :][:2]
    return bool(re.fullmatch(r"\w[-_]", before) or re.fullmatch(r"[-_]\w", after))


def _can_name(said: str, found: list[str], terms: Terms) -> bool:
    if len(said) > LONGEST or _PARTICLES.search(said) or said[0].isdigit():
        return False
    if not all(term in terms.columns for term in found):
        return False
    names_something = [
        terms.is_subject[terms.columns[term]] and term not in english("vague") for term in found
    ]
    is_compound = " " not in said and "-" in said
    return any(names_something) if is_compound else all(names_something)
