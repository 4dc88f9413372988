from datetime import UTC, datetime

from rich.console import Console

from bot.terminal.summary import print_summary
from engine.summary.result import Point, Summary, Topic

START, END = datetime(2025, 3, 7, 18, tzinfo=UTC), datetime(2025, 3, 7, 21, 30, tzinfo=UTC)


def shown(point):
    topic = Topic("Game jam", 7, 1, START, None, (point,))
    summary = Summary("t", "general", 1840, 143, START, END, None, (topic,), (point,))
    console = Console(width=200, force_terminal=False)
    with console.capture() as capture:
        print_summary(console, summary)
    return [line.rstrip() for line in capture.get().splitlines() if line]


def test_a_summary_reads_as_a_briefing():
    point = Point("It closes Friday.", "m1", "Dario", "https://chat.example/m1", "", is_reply=True)
    assert shown(point) == [
        "general · 07 Mar 2025 18:00 to 21:30 UTC",
        "1. Game jam · 7 messages · 1 person · from 18:00",
        "  “It closes Friday.”",
        "    Dario, in reply · https://chat.example/m1",
        (
            "Read 1,840 messages from 143 people. These topics cover 7; the rest are smaller "
            "topics, chatter or bots. Quotes are members' words, unchecked."
        ),
    ]


def test_members_words_stay_text():
    point = Point("[red]a[/red] \x1b[2J:smile:", "m\x07", "\x1b]0;eve", None, "")
    assert shown(point)[2:4] == ["  “[red]a[/red] [2J:smile:”", "    ]0;eve · message m"]
