"""Where a summary starts."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from bot.usecases.parsing.clock import parse_time, weekday_in
from engine.errors import InputError

_EXAMPLES = "Try `2h`, `3 days`, `yesterday`, `monday`, `14:00` or `2027-01-31`."
_LONGEST_TEXT = 60
_EARLIEST = datetime(2005, 1, 1, tzinfo=UTC)
_UNITS = {
    "minutes": ("m", "min", "mins", "minute", "minutes"),
    "hours": ("h", "hr", "hrs", "hour", "hours"),
    "days": ("d", "day", "days"),
    "weeks": ("w", "wk", "wks", "week", "weeks"),
}
_UNIT = {name: timedelta(**{unit: 1}) for unit, names in _UNITS.items() for name in names}
_UNIT |= dict.fromkeys(("mo", "month", "months"), timedelta(days=30))
_FILLER = re.compile(r"^(?:since )?(?:the )?(?:(?:last|past) )?| ago$")
_AMOUNT = re.compile(r"(\d{1,5}(?:\.\d{1,2})?|an? |)\s?([a-z]+)(?:,? and |,? )?", re.ASCII)


def parse_since(typed: str, now: datetime, zone: str = "UTC") -> datetime:
    """Read a span back from now, or a day and time on the clock of `zone`."""
    text = _FILLER.sub("", " ".join(typed.casefold().split()))
    local = now.astimezone(ZoneInfo(zone))
    if not 0 < len(text) <= _LONGEST_TEXT:
        raise InputError(f"I can't tell when that is. {_EXAMPLES}")
    span = _span(text)
    moment = now - min(span, now - _EARLIEST) if span is not None else _moment(text, local)
    if moment is None:
        raise InputError(f"I can't tell when that is. {_EXAMPLES}")
    if moment >= now:
        raise InputError(f"That isn't in the past. {_EXAMPLES}")
    return max(moment, _EARLIEST).astimezone(UTC)


def _span(text: str) -> timedelta | None:
    total, position = timedelta(), 0
    while position < len(text):
        match = _AMOUNT.match(text, position)
        if not match or match[2] not in _UNIT:
            return None
        total += _UNIT[match[2]] * (float(match[1]) if match[1][:1].isdigit() else 1)
        position = match.end()
    return total


def _moment(text: str, now: datetime) -> datetime | None:
    first, _, rest = text.partition(" ")
    with suppress(InputError):
        if day := _day(first, now.date()):
            at = parse_time(rest.removeprefix("at ")) if rest else time(0)
            return datetime.combine(day, at, now.tzinfo)
        # A bare number could be hours, days or a time, so it is not guessed at.
        if not text.isdigit():
            today = datetime.combine(now.date(), parse_time(text), now.tzinfo)
            return today if today < now else today - timedelta(days=1)
    return None


def _day(word: str, today: date) -> date | None:
    if word in {"today", "yesterday"}:
        return today - timedelta(days=word == "yesterday")
    if (weekday := weekday_in(word)) is not None:
        return today - timedelta(days=(today.weekday() - weekday) % 7 or 7)
    with suppress(ValueError):
        return date.fromisoformat(word)
    return None
