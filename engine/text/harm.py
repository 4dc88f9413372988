"""Finds what must never be repeated: abuse, scams, contact details, keys and blocked words."""

import re
import tomllib
from functools import cache
from importlib.resources import files

from engine.text.disguises import any_word, readings, unmasked
from engine.text.markdown import URL

_LURE = re.compile(r"\w(?:\.|\[\.\]| dot )[a-z]{2,6}\b|\b(?:dm|pm|message|inbox) me\b|://")
_HOST = re.compile(r"(?:://|\bwww\.)([\w.-]{1,253})|(?<![\w.-])([\w-]{1,63}\.(?:gift|ru|com)\b)")
_BORROWED_BRAND = re.compile(
    r"d[l1]sc[o0]r|disc0r|discorcl|d[il1]sc[o0]rd\w{0,3}-|nitro|stearn|steamcom(?!munity\.com)|xn--"
)
_LONG_TOKEN = re.compile(r"[a-z0-9+]{32,}")


def is_harmful(text: str, blocked_words: tuple[str, ...] = ()) -> bool:
    """Tell whether repeating any part of this text could spread harm."""
    spoken = readings(text)
    literal = unmasked(text).lower()
    return bool(
        any_word(tuple(_lists()["slurs"])).search(spoken)
        or any_word(blocked_words).search(spoken)
        or _pattern("harassment", "crisis").search(spoken)
        or _pattern("keys").search(literal)
        or _holds_private_details(URL.sub(" ", literal))
        or (_LURE.search(literal) and _is_scam(literal, spoken))
    )


def names_danger(text: str) -> bool:
    """Tell whether the text holds a plain phrase of suicide or self-harm, meant or not."""
    return bool(_pattern("crisis").search(readings(text)))


def _holds_private_details(text: str) -> bool:
    return bool(_pattern("contact").search(text)) or any(
        sum(map(str.isdigit, token)) >= 2 for token in _LONG_TOKEN.findall(text)
    )


def _is_scam(literal: str, spoken: str) -> bool:
    hosts = (linked or bare for linked, bare in _HOST.findall(literal))
    return bool(_pattern("bait").search(spoken)) or any(map(_BORROWED_BRAND.search, hosts))


@cache
def _lists() -> dict[str, list[str]]:
    return tomllib.loads((files("engine.text") / "data/harm.toml").read_text("utf-8"))


@cache
def _pattern(*kinds: str) -> re.Pattern[str]:
    return re.compile("|".join(unmasked(pattern) for kind in kinds for pattern in _lists()[kind]))
