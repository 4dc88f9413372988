"""When a digest is due."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")


@dataclass(frozen=True)
class Schedule:
    """Once on each local date, which a cron trigger is not: it fires twice in a repeated hour."""

    at: time = time(8)
    zone: str = "UTC"
    weekday: int | None = None
    """Monday is 0. With none, it is daily."""

    def __str__(self) -> str:
        days = "day" if self.weekday is None else WEEKDAYS[self.weekday]
        return f"every {days} at {self.at:%H:%M} ({self.zone.replace('_', ' ')})"

    @property
    def period(self) -> timedelta:
        return timedelta(days=1 if self.weekday is None else 7)

    def next_after(self, moment: datetime) -> datetime:
        return min(due for due in self._around(moment) if due > moment)

    def latest(self, moment: datetime) -> datetime:
        return max(due for due in self._around(moment) if due <= moment)

    def local_date(self, moment: datetime) -> date:
        return moment.astimezone(ZoneInfo(self.zone)).date()

    def day_of(self, due: datetime) -> date:
        """The date that a due time belongs to, even if a clock change pushed it past midnight."""
        day = self.local_date(due)
        return day if self._on(day) <= due else day - timedelta(days=1)

    def _around(self, moment: datetime) -> Iterator[datetime]:
        today = self.local_date(moment)
        days = (today + timedelta(days=offset) for offset in range(-8, 9))
        return (self._on(day) for day in days if self.weekday in (None, day.weekday()))

    def _on(self, day: date) -> datetime:
        """A repeated time means its first passing, and a skipped one comes an hour later."""
        return datetime.combine(day, self.at, ZoneInfo(self.zone)).astimezone(UTC)
