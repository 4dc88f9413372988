"""A summary that is asked for in words: `summarize since 2h length short focus the vote`."""

import re
from dataclasses import dataclass

from bot.request import Length
from engine.errors import InputError

LONGEST_FOCUS = 200
FLAGS = frozenset({"map", "public", "private", "sticky", "server"})

_CALL = re.compile(
    r"[/!]?(?:(?P<verb>summari[sz]e)|summary|tl;?dr)\b"
    r"(?:[\s,]+(?:this|the|it|thread|channel|chat|post|for (?:me|us)|please|pls)\b)*[\s,.!?:]*",
    re.IGNORECASE,
)
_KEYS = {
    "since": "since",
    "last": "since",
    "past": "since",
    "length": "length",
    "focus": "focus",
    "about": "focus",
    "author": "author",
    "by": "author",
}
_TOKEN = re.compile(r'(?:([a-z]+)[:=](?!//))?("[^"]*"|“[^”]*”|\S*)', re.IGNORECASE)
_SWITCHES = FLAGS | set(Length)


@dataclass(frozen=True)
class SummaryCall:
    """`since` and `author` are as typed, because links and names differ by platform."""

    since: str | None = None
    length: Length | None = None
    focus: str | None = None
    author: str | None = None
    flags: frozenset[str] = frozenset()


def parse_summary_call(words: str) -> SummaryCall | None:
    """None if the words are no such call, as with a story that begins "Summary of my year"."""
    text = words.strip()
    if not (call := _CALL.match(text)):
        return None
    tokens = _tokens(text[call.end() :])
    # "tl;dr last year I…" opens many a story, so only the verb takes options.
    if tokens and not (call["verb"] and _is_option(tokens[0][0])):
        return None
    values, switches = _sorted_out(tokens)
    lengths = [each for each in switches if each not in FLAGS] + values.pop("length", [])
    if len(lengths) > 1 or not set(map(str.casefold, lengths)) <= set(Length):
        raise InputError("The length is `short`, `medium` or `long`.")
    given = {key: " ".join(parts).strip(" ,") for key, parts in values.items()}
    if not all(given.values()) or len(given.get("focus", "")) > LONGEST_FOCUS:
        raise InputError(f"Each option needs a value, of {LONGEST_FOCUS} characters at most.")
    return SummaryCall(
        since=given.get("since"),
        length=Length(lengths[0].casefold()) if lengths else None,
        focus=given.get("focus"),
        author=given.get("author"),
        flags=FLAGS & switches,
    )


def _tokens(text: str) -> list[tuple[str, bool]]:
    """Each word, and whether a colon or an equals sign marks it as an option's name."""
    tokens = []
    for match in _TOKEN.finditer(text):
        if match[1] and match[1].casefold() in _KEYS:
            tokens += [(match[1], True), (match[2], False)]
        else:
            tokens.append((match[0], False))
    return [token for token in tokens if token[0]]


def _is_option(word: str) -> bool:
    return word[0].isdigit() or word.casefold().strip(",.") in {
        *_KEYS,
        *_SWITCHES,
        "today",
        "yesterday",
    }


def _sorted_out(tokens: list[tuple[str, bool]]) -> tuple[dict[str, list[str]], set[str]]:
    """A focus is free text, so it runs to the end, or to a name with a colon, or is in quotes."""
    values: dict[str, list[str]] = {}
    switches = set()
    key, is_free_text = "since", False
    for word, is_marked in tokens:
        plain = word.casefold().strip(",.")
        if is_marked or (plain in _KEYS and not is_free_text):
            key = _KEYS[plain]
            values.setdefault(key, [])
            is_free_text = key == "focus"
        elif plain in _SWITCHES and not is_free_text:
            switches.add(plain)
        elif is_free_text or plain not in {"please", "pls"}:
            values.setdefault(key, []).append(word.strip('"“”'))
            is_free_text &= word[0] not in '"“' or len(values[key]) > 1
    return values, switches
