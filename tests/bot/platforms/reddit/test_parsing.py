from datetime import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.platforms.reddit.commands.parsing import Command, Verb, parse_command, parse_schedule
from bot.platforms.reddit.mentions import calls_on, words_in
from bot.platforms.reddit.subreddits import listed_in
from bot.schedule import Schedule
from engine.errors import InputError, SetupError


@pytest.mark.parametrize(
    ("body", "is_call"),
    [
        ("u/my_bot", True),
        ("Well, /U/My\\_Bot?", True),
        ("[u/my\\_bot](https://www.reddit.com/user/my_bot/) hi", True),
        (">!He dies!< u/my_bot", True),
        ("> quoted\n\nu/my_bot", True),
        ("!Summarize", True),
        ("u/my_bot2 and u/my_bot\\_fan and menu/my_bot", False),
        ("> quoted\nu/my_bot", False),
        ("`u/my_bot`", False),
        ("```\nu/my_bot\n```", False),
        ("    /summarize", False),
        ("Try /summarize", False),
    ],
)
def test_what_calls_on_the_bot(body, is_call):
    assert calls_on(body, "my_bot") is is_call


def test_the_name_is_no_part_of_the_words():
    assert words_in("[u/my\\_bot](https://www.reddit.com/u/my_bot) help", "my_bot") == "help"


@pytest.mark.parametrize(
    ("typed", "command"),
    [
        ("Please subscribe me to /r/Films, daily", Command(Verb.SUBSCRIBE, "r/films", "daily")),
        ("!unsubscribe from r/films", Command(Verb.UNSUBSCRIBE, "r/films")),
        ("STOP", Command(Verb.UNSUBSCRIBE)),
        ("`opt-out`", Command(Verb.OPT_OUT)),
        ("delete my data, please.", Command(Verb.FORGET)),
        ("Stop telling me that it gets better", None),
        ("Forget me, she said, and left", None),
    ],
)
def test_commands_and_stories_are_told_apart(typed, command):
    assert parse_command(typed) == command


@pytest.mark.parametrize(
    ("typed", "schedule"),
    [
        ("daily 08:00 Europe/Berlin", Schedule(time(8), "Europe/Berlin")),
        ("every Friday at 7 pm (New York time)", Schedule(time(19), "America/New_York", 4)),
        ("UTC+2, weekly", Schedule(time(8), "Etc/GMT-2", 0)),
        ("every evening at 7", Schedule(time(19))),
        ("", Schedule()),
    ],
)
def test_schedules_in_any_order(typed, schedule):
    assert parse_schedule(typed, Schedule()) == schedule


@given(st.text(max_size=60))
def test_any_subscription_gives_a_schedule_or_advice(typed):
    command = parse_command(f"subscribe r/films {typed}")
    try:
        outcome = str(parse_schedule(command.rest if command else "", Schedule()))
    except InputError as error:
        outcome = str(error)
    assert outcome.startswith(("every ", "I couldn't follow"))


def test_subreddits_must_be_named():
    assert listed_in("Films, /r/lounge,films") == ("r/films", "r/lounge")
    for setting in ("", "all", "a+b"):
        with pytest.raises(SetupError, match="REDDIT_SUBREDDITS"):
            listed_in(setting)
