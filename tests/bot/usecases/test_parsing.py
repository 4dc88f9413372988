from contextlib import suppress
from datetime import UTC, datetime, time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.request import Length
from bot.usecases.parsing.clock import parse_time, parse_zone, suggest_zones
from bot.usecases.parsing.since import parse_since
from bot.usecases.parsing.summary_call import SummaryCall, parse_summary_call
from engine.errors import InputError

MONDAY = datetime(2027, 1, 4, 9, tzinfo=UTC)
PIECES = ["2", "99999", "h", " ", "last ", "months", "mon", ":", "30", "pm", "0001-01-01", "+", "٣"]


@pytest.mark.parametrize(
    ("typed", "in_utc"),
    [
        ("2h", "04 07:00"),
        ("Last 2 hours", "04 07:00"),
        ("1h30m", "04 07:30"),
        ("1.5 days ago", "02 21:00"),
        ("an hour", "04 08:00"),
        ("the past week", "28 09:00"),
        ("today", "03 23:00"),
        ("yesterday", "02 23:00"),
        ("yesterday at 6pm", "03 17:00"),
        ("Friday", "31 23:00"),
        ("monday", "27 23:00"),
        ("9:30", "04 08:30"),
        ("14:00", "03 13:00"),
        ("2027-01-02 12:00", "02 11:00"),
    ],
)
def test_since_in_berlin(typed, in_utc):
    assert f"{parse_since(typed, MONDAY, 'Europe/Berlin'):%d %H:%M}" == in_utc


@pytest.mark.parametrize("typed", ["", "8", "soon", "0h", "2030-01-01", "-2h", "2h " * 40])
def test_an_unclear_since_gets_examples(typed):
    with pytest.raises(InputError, match="Try `2h`"):
        parse_since(typed, MONDAY)


@given(st.text() | st.lists(st.sampled_from(PIECES)).map("".join))
def test_any_text_is_read_or_refused(typed):
    with suppress(InputError):
        assert parse_since(typed, MONDAY, "Asia/Tokyo") < MONDAY
    for parse in (parse_time, parse_zone, lambda text: parse_summary_call(f"summarize {text}")):
        with suppress(InputError):
            parse(typed)


def test_times_of_day():
    typed = ["8", "08:00", "8 AM", "7pm", "18h30", "12am", "noon"]
    expected = [time(8), time(8), time(8), time(19), time(18, 30), time(0), time(12)]
    assert list(map(parse_time, typed)) == expected
    for wrong in ("24", "13pm", "8:75"):
        with pytest.raises(InputError):
            parse_time(wrong)


def test_time_zones():
    typed = ["europe/berlin", "Sao Paulo", "EST", "UTC+2", "gmt"]
    expected = ["Europe/Berlin", "America/Sao_Paulo", "America/New_York", "Etc/GMT-2", "UTC"]
    assert list(map(parse_zone, typed)) == expected
    assert suggest_zones("new y", 25) == ["America/New_York"]
    for wrong in ("Mars", "../../etc/passwd", "localtime", "UTC+30"):
        with pytest.raises(InputError):
            parse_zone(wrong)


@pytest.mark.parametrize(
    ("typed", "call"),
    [
        ("/summarize", SummaryCall()),
        ("Summarise this thread, please!", SummaryCall()),
        ("summarize the last 2 hours short", SummaryCall("2 hours", Length.SHORT)),
        ("!summarize 3d map length: long", SummaryCall("3d", Length.LONG, flags={"map"})),
        ("summarize about the map by the door", SummaryCall(focus="the map by the door")),
        ('summarize focus "the vote" by u/ash', SummaryCall(focus="the vote", author="u/ash")),
        ("summarize focus:fees since:14:00", SummaryCall("14:00", focus="fees")),
        ("summarize since https://a.example/1", SummaryCall("https://a.example/1")),
        ("Summary of my year: I lost my job", None),
        ("tl;dr last year I lost my job", None),
        ("TLDR?", SummaryCall()),
        ("I can't summarize it", None),
    ],
)
def test_a_summary_asked_for_in_words(typed, call):
    assert parse_summary_call(typed) == call
