"""What a sentence's wording tells: whether it asks, settles or objects, and stands on its own.

The phrases are mostly English. Other languages are judged by punctuation, length and embeddings.
"""

import re
import tomllib
from enum import StrEnum, auto
from functools import cache
from importlib.resources import files

from engine.text.words import english, words

_CHARACTERS_READ = 400
_POINTING_WORDS = frozenset({"it", "that", "this", "them", "he", "she", "him", "those"})


class Cue(StrEnum):
    """Each is spelled out in data/cues.toml."""

    QUESTION = auto()
    OPENS_A_SUBJECT = auto()
    TROUBLE = auto()
    RESOLUTION = auto()
    CORRECTION = auto()
    STILL_OPEN = auto()
    ADVICE = auto()
    NO_ANSWER = auto()
    SUPPORT = auto()
    OBJECTION = auto()
    THANKS = auto()
    JOKE = auto()
    LEANS_ON_CONTEXT = auto()
    HESITATION = auto()
    SMALL_TALK = auto()
    UNFINISHED = auto()
    COMMAND = auto()
    MACHINE_OUTPUT = auto()

    def is_in(self, text: str) -> bool:
        return bool(_patterns()[self].search(text[:_CHARACTERS_READ].lower().replace("’", "'")))


def settles(text: str) -> bool:
    """Tell whether it reports a fix, a decision or a correction."""
    return (Cue.RESOLUTION.is_in(text) or Cue.CORRECTION.is_in(text)) and not (
        Cue.QUESTION.is_in(text) or Cue.STILL_OPEN.is_in(text)
    )


def standing(text: str, *, in_reply: bool = False) -> float:
    """Return how well the sentence reads alone, or under what it answers, from 0 to 1."""
    said = words(text)
    if not said or is_machine_output(text):
        return 0
    fillers = sum(map(english("filler").__contains__, said)) / len(said)
    pointing = sum(map(_POINTING_WORDS.__contains__, said)) / len(said)
    value = max(0.1, 1 - 2 * fillers - 1.5 * pointing)
    for fault, kept in (
        (not in_reply and Cue.LEANS_ON_CONTEXT.is_in(text), 0.7),
        (not in_reply and _is_telegraphic(text, said), 0.55),
        (Cue.SMALL_TALK.is_in(text), 0.4),
        (Cue.UNFINISHED.is_in(text[-15:]), 0.45),
        (Cue.HESITATION.is_in(text), 0.75),
        (text[0] in '"“' and text[-1] in '"”', 0.5),  # someone else's words
        (Cue.JOKE.is_in(text), 0.7),
        (text.endswith(("...", "…")) or text.count("(") != text.count(")"), 0.8),
        ("@" in text or not (text[0].isalnum() or text[0] in "¿¡"), 0.75),
        (len(text) > 220 and text[0].islower(), 0.6),
        (text.isupper() and text.isascii(), 0.5),
    ):
        value *= kept if fault else 1
    return value


def is_machine_output(text: str) -> bool:
    """Tell code, logs and stack traces that were pasted without a code block."""
    symbols = sum(map(text.count, "=<>|\\/_[]$;"))
    return symbols > 3 + len(text) / 15 or Cue.MACHINE_OUTPUT.is_in(text)


def _is_telegraphic(text: str, said: list[str]) -> bool:
    """A shell command or a list of keywords has symbols, and few of a sentence's small words."""
    symbols = sum(map(text.count, ("/", "_", "=", " -", "(", "|")))
    small_words = sum(map(english("grammar").__contains__, said))
    return symbols > 1 + 2 * small_words / 3 or Cue.COMMAND.is_in(text)


@cache
def _patterns() -> dict[str, re.Pattern[str]]:
    lists = tomllib.loads((files("engine.summary") / "data/cues.toml").read_text("utf-8"))
    return {cue: re.compile("|".join(lists[cue])) for cue in Cue}
