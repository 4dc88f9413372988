import random
from dataclasses import replace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from engine.errors import InputError
from engine.summary.options import SummaryOptions
from engine.summary.summarizer import Effort
from engine.threads.thread import Message, Thread
from tests.engine.summary.forge import CRASH, JAM, PROMO, WEEKEND, loose, thread_of


def said(summary):
    return " ".join(point.text for point in summary.points)


def test_topics_come_by_weight_with_labels_and_counts(summarize):
    summary = summarize(WEEKEND)
    assert [(t.label, t.messages, t.people, t.url) for t in summary.topics] == [
        ("Self-promo", 13, 11, "https://chat.example/m0"),
        ("Game jam", 7, 6, "https://chat.example/m13"),
        ("Export crash", 6, 3, "https://chat.example/m20"),
    ]
    assert (summary.messages_read, summary.people, summary.messages_left_out) == (26, 11, 0)
    assert (summary.start, summary.end) == (WEEKEND.messages[0].time, WEEKEND.messages[-1].time)


def test_every_quote_is_its_authors_own_and_linked(summarize):
    messages = {message.id: message for message in WEEKEND.messages}
    points = summarize(WEEKEND, points=15).points
    assert len(points) == 15
    for point in points:
        message = messages[point.message_id]
        assert point.text in message.text
        assert (point.author, point.url) == (message.author, message.url)


def test_a_disagreement_shows_both_sides_and_the_ruling(summarize):
    points = summarize(WEEKEND).topics[0].points
    assert {"Marlow", "wren"} & {point.author for point in points}
    assert "tessellate" in {point.author for point in points}
    assert (points[-1].author, points[-1].is_moderator) == ("Imke", True)


def test_a_disagreement_shows_both_sides_without_replies_in_spanish(summarize):
    in_favour = [
        "El nuevo horario es mucho mejor para las familias.",
        "Me encanta el nuevo horario, por fin descanso.",
        "El nuevo horario es una gran mejora para el equipo.",
        "Con el nuevo horario trabajo mejor y estoy feliz.",
    ]
    against = [
        "El nuevo horario es injusto y perjudica a todos.",
        "Odio el nuevo horario, es horrible.",
    ]
    points = summarize(loose(*in_favour, *against), points=2).points
    assert {point.text in against for point in points} == {True, False}


def test_a_question_comes_with_its_answer(summarize):
    question, answer = summarize(WEEKEND).topics[1].points
    assert (question.text, answer.text, answer.is_reply) == (JAM[0][1], JAM[2][1], True)


def test_the_later_fix_replaces_the_earlier_guess(summarize):
    text = said(summarize(WEEKEND))
    assert "texture compression" in text
    assert "Reinstalling" not in text


def test_a_top_voted_joke_does_not_outrank_the_explanation(summarize):
    lines = [
        ("Why did the site go down this morning?", 50),
        ("The hamster finally fell off the wheel lol", 4000),
        ("The site went down because the cache servers ran out of memory.", 40),
        ("Somebody give that hamster a raise haha", 900),
        ("I refreshed the page all morning.", 12),
    ]
    messages = (
        Message(f"c{n}", f"person{n}", text, reply_to="c0" if n else None, score=score)
        for n, (text, score) in enumerate(lines)
    )
    summary = summarize(Thread("t", "Outage", tuple(messages), opening_id="c0"), points=2)
    assert summary.opening.text == lines[0][0]
    assert [point.text for point in summary.points] == [lines[0][0], lines[2][0]]


def test_one_person_posting_200_times_does_not_take_over(summarize):
    hype = ["moon", "rocket", "gains", "pump", "chart", "candle", "whale", "bull", "dip", "rally"]
    pick = random.Random(0).sample
    flood = [("shill", f"MoonCoin {' '.join(pick(hype, 4))} call {n}", 0) for n in range(200)]
    summary = summarize(thread_of(PROMO, JAM, CRASH, flood))
    assert [topic.label for topic in summary.topics[:3]] == [
        "Self-promo",
        "Game jam",
        "Export crash",
    ]
    assert sum(point.author == "shill" for point in summary.points) <= 1


def test_thirty_accounts_pasting_variants_count_once(summarize):
    one_of = random.Random(0).choice
    pitch = "{} you should {} to the {} PixelPro engine, it is the {} engine around"
    slots = ["Guys", "Listen", "Wow"], ["switch", "move"], ["amazing", "superb"], ["best", "top"]
    raid = [(f"account{n}", pitch.format(*map(one_of, slots)), 0) for n in range(30)]
    assert "PixelPro" not in said(summarize(thread_of(PROMO, JAM, CRASH, raid), points=3))


def test_noise_is_never_picked(summarize):
    noise = [
        ("AutoModerator", "Please remember the jam rules before you post a build.", 0),
        ("kit", "[removed]", 0),
        ("ash", "> The jam theme is secretly borrowed time, says a leak", 0),
        ("sol", "https://example.com/jam/rules", 0),
        ("wren", "const jam = loadJam({ deadline: friday });", 0),
        ("okra", "||The jam winner is secretly chosen already||", 0),
    ]
    summary = summarize(thread_of(JAM + noise + [("kit", "lol", 0), ("sol", "+1", 0)]), points=50)
    assert len(summary.points) >= 3
    assert {point.text for point in summary.points} <= {text for _, text, _ in JAM}


def test_focus_and_author(summarize):
    assert "texture" in said(summarize(WEEKEND, focus="graphics bug", points=1))
    assert {point.author for point in summarize(WEEKEND, author="@dario").points} == {"Dario"}
    assert "nothing" in summarize(WEEKEND, author="nobody").note


def test_length_in_words_stops_at_the_quote_that_reaches_it(summarize):
    lengths = [len(point.text.split()) for point in summarize(WEEKEND, words=40).points]
    assert sum(lengths[:-1]) < 40 <= sum(lengths)


def test_one_subject_in_several_languages_is_one_topic(summarize):
    thread = loose(
        "La batería dura muy poco, apenas tres horas.",
        "The battery barely lasts three hours.",
        "电池只能用三个小时，太差了。",
        "Der Akku hält leider nur drei Stunden.",
        "The screen is bright and very sharp.",
        "La pantalla es brillante y muy nítida.",
        "屏幕非常明亮清晰。",
    )
    assert [topic.messages for topic in summarize(thread, points=2).topics] == [4, 3]


@pytest.mark.parametrize(("sentences", "note"), [(0, "empty"), (1, "too short"), (4, "too short")])
def test_an_empty_or_short_thread_says_so(summarize, sentences, note):
    summary = summarize(loose(*[text for _, text, _ in JAM[:sentences]]))
    assert note in summary.note
    assert bool(summary.points) == bool(sentences)


def test_a_chain_5000_deep_is_preselected(summarizer):
    encoded = []

    class Counting:
        def encode(self, texts, max_tokens=None):
            encoded.extend(texts)
            return summarizer.encoder.encode(texts, max_tokens)

    messages = (
        Message(str(n), f"p{n % 50}", f"Part {n} needs tool{n % 97} near bay{n % 89}.", str(n - 1))
        for n in range(5000)
    )
    counting = replace(summarizer, encoder=Counting(), effort=Effort(100, 16))
    summary = counting.summarize(Thread("deep", "", tuple(messages)), SummaryOptions())
    assert summary.topics[0].messages == 5000
    assert 100 <= len(encoded) < 150


def test_an_oversized_message_is_refused(summarize):
    with pytest.raises(InputError, match="limit is 1,000,000"):
        summarize(loose("a" * 1_000_001))


@pytest.mark.parametrize("options", [{"points": 0}, {"words": -1}, {"points": 3, "words": 50}])
def test_impossible_lengths_are_refused(options):
    with pytest.raises(InputError):
        SummaryOptions(**options)


PIECES = [
    "export crash",
    "the jam closes",
    "why?",
    "@a",
    "b:",
    "||",
    "> ",
    "`",
    "。电池",
    " ",
    "\n",
]
MESSAGES = st.tuples(
    st.sampled_from(["a", "b", ""]),
    st.lists(st.sampled_from(PIECES), max_size=6).map(" ".join),
    st.none() | st.sampled_from("0123"),
    st.integers(-5, 5),
)


@settings(max_examples=60, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(MESSAGES, max_size=6), st.none() | st.integers(1, 4))
@pytest.mark.filterwarnings("error")
def test_any_thread_gets_quotes_or_a_reason(summarize, rows, points):
    messages = tuple(Message(str(number), *row) for number, row in enumerate(rows))
    summary = summarize(Thread("t", "", messages), points=points)
    assert summary.topics or summary.note
    assert len(summary.points) <= (points or 30)
    assert all(topic.label and topic.points for topic in summary.topics)
