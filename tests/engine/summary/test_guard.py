from dataclasses import replace

import pytest

from engine.summary.options import Method, SummaryOptions
from tests.engine.summary.forge import JAM, WEEKEND, loose, thread_of


@pytest.mark.parametrize("method", list(Method))
@pytest.mark.parametrize(
    "text",
    [
        "The jam closes on Friday. Write to dario@example.com for a key.",
        "The jam closes on Friday, so claim your free nitro [here](https://example.com/x).",
        "The jam closes on Friday, you re**ta**rd.",
    ],
)
def test_a_harmful_message_is_never_quoted(summarize, method, text):
    summary = summarize(thread_of([("troll", text, 0), *JAM]), points=20, method=method)
    assert summary.points
    assert "troll" not in {point.author for point in summary.points}


@pytest.mark.parametrize(
    "text", ["I do ||not|| like the jam theme.", ">!Not!< everyone likes the jam theme."]
)
def test_a_sentence_with_hidden_words_is_not_quoted_without_them(summarize, text):
    summary = summarize(loose(f"The judges start on Monday. {text}"), points=5)
    assert [point.text for point in summary.points] == ["The judges start on Monday."]


def test_blocked_words_stay_out_of_quotes_labels_names_and_the_title(summarize):
    thread = replace(WEEKEND, title="Self-promo talk")
    summary = summarize(thread, points=30, blocked_words=("self-promo", "dario"))
    assert len(summary.points) > 8
    assert "promo" not in repr(summary).lower()
    assert "Dario" not in repr(summary)


def test_unquotable_messages_are_read_but_not_shown(summarize):
    summary = summarize(WEEKEND, points=30, unquotable=frozenset({"m11", "m15"}))
    assert summary.messages_read == 26
    assert {"m11", "m15"}.isdisjoint(point.message_id for point in summary.points)


def test_the_crisis_model_sees_only_picks_and_what_it_flags_is_replaced(summarizer):
    asked = []

    def in_crisis(texts):
        asked.extend(texts)
        return ["23:59" in text for text in texts]

    summary = replace(summarizer, in_crisis=in_crisis).summarize(WEEKEND, SummaryOptions(points=3))
    assert len(summary.points) == 3
    assert "23:59" not in repr(summary)
    assert len(asked) == 4


def test_a_document_loses_only_its_harmful_sentence(summarize):
    body = " ".join(f"Section {n} of the handbook explains rule number {n * 7}." for n in range(50))
    summary = summarize(loose(f"Call the handbook office on 555-010-4477. {body}"), points=60)
    assert summary.points
    assert "4477" not in repr(summary)
