"""Cuts text into words, and knows which words carry no subject."""

import re
import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files

import stopwordsiso

from engine.text.sentences import UNSPACED

# Python's \w leaves out the vowel signs of Indic scripts and the other combining marks.
_LETTER = rf"(?:[^\W_{UNSPACED}]|[\u0300-\u036f\u0900-\u0963\u0980-\u0dff])"
WORD = re.compile(rf"[{UNSPACED}]|{_LETTER}+(?:['’.]{_LETTER}+)*")
"""A word, or one character of a script without spaces."""

UNSPACED_CHARACTER = re.compile(f"[{UNSPACED}]")
_ASCII_WORD = re.compile(r"[a-z0-9]+(?:['.][a-z0-9]+)*")
_SHARE_OF_A_LANGUAGE = 0.03
_WORDS_OF_A_LANGUAGE = 5


def words(text: str) -> list[str]:
    """Return the words in lower case."""
    text = text.lower().replace("’", "'")
    return (_ASCII_WORD if text.isascii() else WORD).findall(text)


def length_in_words(text: str) -> int:
    """Count what spaces set apart; a character of a script without spaces counts as one."""
    return len(UNSPACED_CHARACTER.sub(" x ", text).split())


@cache
def english(kind: str) -> frozenset[str]:
    """Return one of the word lists in data/english.toml."""
    lists = tomllib.loads((files("engine.text") / "data/english.toml").read_text("utf-8"))
    return frozenset(lists[kind].split())


def stop_words(counts: Mapping[str, int]) -> set[str]:
    """Return the stop words of the languages that these word counts show to be in use.

    All languages at once would take "war", "car" and "die" out of an English thread.
    """
    found = set(english("grammar") | english("filler"))
    needed = _SHARE_OF_A_LANGUAGE * sum(counts.values())
    unexplained = counts.keys() - found - english("vague")
    while True:
        matches = {code: unexplained & listed for code, listed in _other_languages().items()}
        uses = {
            code: sum(counts[word] for word in matched)
            for code, matched in matches.items()
            if len(matched) >= _WORDS_OF_A_LANGUAGE
        }
        best = max(uses, key=uses.__getitem__, default=None)
        if best is None or uses[best] < needed:
            return found
        found |= _other_languages()[best]
        unexplained -= matches[best]


@cache
def _other_languages() -> dict[str, set[str]]:
    return {code: stopwordsiso.stopwords(code) for code in sorted(stopwordsiso.langs() - {"en"})}
