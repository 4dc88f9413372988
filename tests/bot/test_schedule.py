from datetime import UTC, datetime, time, timedelta
from itertools import pairwise
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.schedule import Schedule

NEW_YORK = "America/New_York"
ZONES = [NEW_YORK, "Europe/London", "Australia/Lord_Howe", "America/Nuuk", "America/Havana", "UTC"]


def due_times(schedule, start, count):
    times = [start]
    while len(times) <= count:
        times.append(schedule.next_after(times[-1]))
    return times[1:]


@pytest.mark.parametrize(
    ("at", "start", "expected"),
    [
        (time(9), (3, 13), ["13 09:00", "14 09:00", "15 09:00"]),
        (time(9), (11, 6), ["06 09:00", "07 09:00", "08 09:00"]),
        (time(2, 30), (3, 13), ["13 02:30", "14 03:30", "15 02:30"]),
        (time(1, 30), (11, 6), ["06 01:30", "07 01:30", "08 01:30"]),
    ],
)
def test_both_clock_changes_keep_the_local_hour_and_give_one_a_day(at, start, expected):
    times = due_times(Schedule(at, NEW_YORK), datetime(2027, *start, tzinfo=UTC), 3)
    assert [f"{due.astimezone(ZoneInfo(NEW_YORK)):%d %H:%M}" for due in times] == expected


@given(
    st.builds(time, st.sampled_from([0, 1, 2, 8, 23]), st.sampled_from([0, 30])),
    st.sampled_from(ZONES),
    st.none() | st.integers(0, 6),
    st.sampled_from([(3, 8), (3, 22), (3, 30), (9, 28), (10, 25), (11, 1)]),
)
def test_each_period_has_one_due_time_and_a_date_of_its_own(at, zone, weekday, start):
    schedule = Schedule(at, zone, weekday)
    for first, second in pairwise(due_times(schedule, datetime(2027, *start, tzinfo=UTC), 10)):
        assert schedule.day_of(second) - schedule.day_of(first) == schedule.period
        assert weekday in (None, schedule.day_of(first).weekday())
        assert schedule.latest(second - timedelta.resolution) == first
