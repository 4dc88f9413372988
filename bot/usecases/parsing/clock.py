"""Times of day, weekdays and time zones."""

import re
from datetime import time
from functools import cache
from importlib.resources import files

from bot.schedule import WEEKDAYS
from engine.errors import InputError

_TIME = re.compile(r"(\d{1,2})(?:[:.h]?([0-5]\d))? ?(?:([ap])\.?m\.?|h|o'clock)?", re.ASCII)
_NAMED_TIMES = {"noon": time(12), "midday": time(12), "midnight": time(0)}
_OFFSET = re.compile(r"(?:utc|gmt)? ?([+-])(\d{1,2})(?::?00)?", re.ASCII)
# People who say EST mean New York's clock, summer time included. The zone named EST has none.
_SPOKEN_ZONES = {
    "America/New_York": ("et", "est", "edt", "eastern"),
    "America/Chicago": ("ct", "cst", "cdt", "central"),
    "America/Denver": ("mt", "mst", "mdt", "mountain"),
    "America/Los_Angeles": ("pt", "pst", "pdt", "pacific"),
    "Europe/London": ("bst", "uk"),
    "Europe/Berlin": ("cet", "cest"),
    "Europe/Athens": ("eet", "eest"),
    "Asia/Kolkata": ("india",),
    "Asia/Tokyo": ("jst",),
    "Australia/Sydney": ("aest", "aedt"),
    "UTC": ("utc", "gmt", "z"),
}


def parse_time(typed: str) -> time:
    text = typed.strip().casefold()
    if text in _NAMED_TIMES:
        return _NAMED_TIMES[text]
    if match := _TIME.fullmatch(text):
        hour, minute, half = int(match[1]), int(match[2] or 0), match[3]
        if half and 1 <= hour <= 12:
            return time(hour % 12 + 12 * (half == "p"), minute)
        if not half and hour < 24:
            return time(hour, minute)
    raise InputError("I don't know that time of day. Try `8`, `18:30` or `7pm`.")


def weekday_in(typed: str) -> int | None:
    """Read `mon`, `Monday` or `mondays`."""
    text = typed.strip().casefold()
    days = (n for n, day in enumerate(WEEKDAYS) if f"{day.casefold()}s".startswith(text))
    return next(days, None) if len(text) >= 3 else None


def parse_zone(typed: str) -> str:
    """Give the IANA name for one in any case, a city in one, an abbreviation, or `UTC+2`."""
    text = _plain(typed)
    if (offset := _OFFSET.fullmatch(text)) is not None:
        hours = -int(offset[1] + offset[2])  # these zones are named with the sign reversed
        text = f"etc/gmt{hours:+d}" if hours else "utc"
    if zone := _zones_by_name().get(text):
        return zone
    raise InputError("I don't know that time zone. Try `Europe/Berlin`, `New York` or `UTC+2`.")


def suggest_zones(typed: str, most: int) -> list[str]:
    text = _plain(typed)
    if not text:
        return list(_SPOKEN_ZONES)[:most]
    names = [name for name in _zones_by_name() if text in name]
    names.sort(key=lambda name: (name != text, not name.startswith(text), name))
    return list(dict.fromkeys(_zones_by_name()[name] for name in names))[:most]


@cache
def _zones_by_name() -> dict[str, str]:
    """From tzdata's own list: the system's also holds files such as `localtime`."""
    zones = files("tzdata").joinpath("zones").read_text("ascii").split()
    # Where a city has an old name too, such as Asia/Istanbul, both keep the same time.
    cities = {
        _plain(zone.rpartition("/")[2]): zone for zone in zones if not zone.startswith("Etc/")
    }
    spoken = {name: zone for zone, names in _SPOKEN_ZONES.items() for name in names}
    return cities | {_plain(zone): zone for zone in zones} | spoken


def _plain(name: str) -> str:
    return " ".join(name.replace("_", " ").casefold().split())
