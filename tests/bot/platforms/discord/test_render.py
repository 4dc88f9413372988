from datetime import UTC, datetime

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.platforms.discord.render import EMBED_LIMIT, render
from bot.platforms.discord.withdrawing import TAKEN_OUT, without_quotes
from bot.request import Kind, Request
from bot.usecases.answers import Activity, Burst, Digest, DigestTopic, Overview, Reflection, Report
from engine.mirror.result import Match, Mirror
from engine.summary.result import Point, Summary, Topic
from tests.standins.discord.rules import check_message

NOON = datetime(2027, 1, 4, 12, tzinfo=UTC)
LINK = "https://discord.com/channels/1/2/3"
ARROW = f"[↗\ufe0e]({LINK})"
QUESTION = Point("Is it on?", "1", "snake_case", LINK, "Trip")
REPLY = Point("Yes, at *nine*.", "2", "Noor", LINK, "Trip", is_reply=True, is_moderator=True)
TRIP = Topic("Trip", 1200, 2, NOON, LINK, (QUESTION, REPLY))


def laid_out(answer):
    return render(Request("discord", Kind.DIGEST, "1", "1", "2", "3", NOON), answer, EMBED_LIMIT)


def report(*topics, best_first=None):
    points = best_first or tuple(point for topic in topics for point in topic.points)
    return Report(
        Summary("2", "#general", 1840, 143, NOON, NOON, None, topics, points, attachments=1)
    )


def test_a_summary():
    assert laid_out(report(TRIP)).splitlines() == [
        "<#2> · <t:1799064000> to <t:1799064000>",
        "",
        f"**1. Trip** · 1,200 messages · 2 people · [from]({LINK}) <t:1799064000:t>",
        "> Is it on?",
        rf"snake\_case {ARROW}",
        r"> Yes, at \*nine\*.",
        f"Noor (moderator), in reply {ARROW}",
        "",
        (
            "-# Read all 1,840 messages from 143 people. This covers 1,200; the rest are smaller "
            "topics, chatter or bots. Images not read. Quotes are members' words, unchecked."
        ),
    ]


def test_a_reply_whose_question_did_not_fit_is_no_longer_called_one():
    question = Point("*" * 2100, "1", "wren", LINK, "Trip")
    topic = Topic("Trip", 5, 2, NOON, LINK, (question, REPLY))
    text = laid_out(report(topic, best_first=(REPLY, question)))
    assert f"Noor (moderator) {ARROW}" in text
    assert "wren" not in text


def test_a_digest():
    digest = Digest((DigestTopic("7", "#trips", TRIP),), 612, 3, NOON)
    lines = laid_out(digest).splitlines()
    assert lines[2] == "**Trip** · <#7> · 1,200 messages"
    assert lines[-1] == "-# Read 612 messages in 3 channels since <t:1799064000>; 1 topic shown."


def test_a_mirror():
    match = Match("m", "Hawkeye", "M*A*S*H", 1970, "He jokes to get through it.", 0.9)
    text = laid_out(Reflection(Mirror("matches", ("war",), (match,)), "3"))
    assert text.endswith("\n\n**Hawkeye** · *M\\*A\\*S\\*H* (1970)\nHe jokes to get through it.")


@settings(max_examples=40)
@given(st.sampled_from("*@🧗a"), st.integers(1, 360), st.integers(1, 30))
def test_a_summary_fits_after_escaping_and_keeps_its_best_quote(character, size, count):
    points = [Point(character * size, str(n), "_" * 32, f"{LINK}{n}", "") for n in range(count)]
    topics = [Topic("|" * 40, 9, 3, NOON, LINK, (point,)) for point in points]
    text = laid_out(report(*topics, best_first=tuple(reversed(points))))
    check_message({"embeds": [{"description": text}]})
    assert f"({points[-1].url})" in text


@settings(max_examples=60)
@given(
    st.lists(st.sampled_from(["**", " · ", "\n", "> ", "\\", f" {ARROW}", "1.", "a"])).map("".join)
)
def test_a_quote_and_its_label_come_out_whatever_the_others_hold(odd):
    gone = Point(f"Rosebud{odd}", "9", f"Kane{odd}", f"{LINK}9", "")
    kept = Point(f"Stays{odd}", "3", odd, LINK, "", is_reply=True)
    topic = Topic(f"{odd}Rosebud{odd}", 9, 3, NOON, LINK, (gone, kept))
    text = without_quotes(laid_out(report(topic, TRIP)), {"39"})
    assert not any(word in text for word in ("Rosebud", "Kane"))
    assert all(part in text for part in ("**1.** · 9", "> Stays", "**2. Trip**", TAKEN_OUT))
    assert text.count(", in reply") == 1


def test_a_digest_and_a_ranking_fit_a_plain_message_after_escaping():
    point = Point("*" * 360, "1", "_" * 32, LINK, "")
    entry = DigestTopic("7", "", Topic("|" * 40, 9, 3, NOON, LINK, (point,)))
    activity = Activity("7", 900, 9, (Burst(LINK, NOON, 80, 9),) * 2)
    request = Request("discord", Kind.DIGEST, "1", "1", "2", "3", NOON)
    for answer in (
        Digest((entry,) * 5, 9, 1, NOON, server="`" * 100),
        Overview((activity,) * 60, 9, 1, NOON),
    ):
        text = render(request, answer)
        check_message({"content": text})
        assert LINK in text
