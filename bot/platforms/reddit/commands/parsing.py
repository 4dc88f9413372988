"""Reads commands as people type them. Errors never repeat the input, so they are safe to post."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum

from bot.platforms.reddit.mentions import as_typed
from bot.schedule import Schedule
from bot.usecases.parsing.clock import parse_time, parse_zone, weekday_in
from engine.errors import InputError

EXAMPLE = "Try `subscribe r/name daily 08:00 Europe/Berlin`."
_LONGEST_SCHEDULE = 100
_PLACE = r"(?:(?:https://(?:\w+\.)?reddit\.com)?/?(?P<subreddit>r/\w+)/?)"
_DIGEST = r"(?: (?:me|my|the|all|from|to|for|of|digests?|subscriptions?)){0,5}"


class Verb(Enum):
    """Each with its pattern, which must match the whole message: a story may begin "Stop"."""

    SUBSCRIBE = rf"(?:subscribe|sign me up){_DIGEST}(?: {_PLACE})?(?P<rest>[ ,].*)?"
    POST_DIGEST = rf"post{_DIGEST}(?: in)? {_PLACE}(?P<rest>[ ,].*)?"
    STOP_POSTING = rf"stop posting{_DIGEST}(?: in)? {_PLACE}"
    UNSUBSCRIBE = rf"(?:unsubscribe|unsub|stop|cancel){_DIGEST}(?: {_PLACE})?{_DIGEST}"
    PAUSE = rf"pause{_DIGEST}(?: {_PLACE})?{_DIGEST}"
    RESUME = rf"(?:resume|unpause){_DIGEST}(?: {_PLACE})?{_DIGEST}"
    LIST = rf"(?:list{_DIGEST}|(?:my )?(?:subscriptions|digests))"
    OPT_OUT = r"opt[ -]?(?:me )?out"
    OPT_IN = r"opt[ -]?(?:me )?(?:back )?in"
    DATA = r"(?:(?:get|send|show|export)(?: me)? )?(?:my )?data"
    FORGET = r"forget[ -]?me|delete my data"
    DELETE = r"(?:delete|remove)(?: (?:this|that|it))?"
    CONFIG = rf"(?:config|settings)(?: {_PLACE}(?P<rest> .*)?)?"


@dataclass(frozen=True)
class Command:
    verb: Verb
    subreddit: str | None = None
    rest: str = ""


_POLITE = re.compile(
    r"^(?:(?:hi|hey|please|pls)\b[ ,!]*)+|,? (?:please|pls|thanks)$", re.IGNORECASE
)
_FILLER = {"at", "in", "on", "every", "each", "the", "time", "timezone", "digest", "a", "once"}
_DAILY = {"daily", "day", "everyday", "morning", "evening"}
_WEEKLY = {"weekly", "week"}
_LONGEST_VALUE = 3
"""In words, as in `Ho Chi Minh`."""


def parse_command(words: str) -> Command | None:
    text = _POLITE.sub("", " ".join(as_typed(words).split()).strip("`\"'.! ")).lstrip("/!")
    for verb in Verb:
        if match := re.fullmatch(verb.value, text, re.IGNORECASE):
            named = match.groupdict("")
            rest = named.get("rest", "").strip(" ,")
            if verb is Verb.SUBSCRIBE and len(rest) > _LONGEST_SCHEDULE:
                return None
            return Command(verb, named.get("subreddit", "").lower() or None, rest)
    return None


def parse_schedule(typed: str, usual: Schedule) -> Schedule:
    """Read days, time and zone in any order. What is left out stays as usual."""
    words = [w for w in re.findall(r"[^\s,()]+", typed.casefold()) if w not in _FILLER]
    schedule = usual
    while words:
        for size in range(min(len(words), _LONGEST_VALUE), 0, -1):
            if changed := _with(" ".join(words[:size]), schedule):
                schedule, words = changed, words[size:]
                break
        else:
            raise InputError(f"I couldn't follow the day, time or time zone. {EXAMPLE}")
    if "evening" in typed.casefold():
        return replace(schedule, at=schedule.at.replace(hour=schedule.at.hour % 12 + 12))
    return schedule


def _with(value: str, schedule: Schedule) -> Schedule | None:
    if value in _DAILY:
        return replace(schedule, weekday=None)
    if value in _WEEKLY:
        return replace(schedule, weekday=schedule.weekday or 0)
    if (weekday := weekday_in(value)) is not None:
        return replace(schedule, weekday=weekday)
    with suppress(InputError):
        return replace(schedule, at=parse_time(value))
    with suppress(InputError):
        return replace(schedule, zone=parse_zone(value))
    return None
