import re
from datetime import UTC, datetime

from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from bot.platforms.reddit.escaping import escape
from bot.platforms.reddit.render import LIMIT, footer, render
from bot.platforms.reddit.withdrawing import without_quotes
from bot.request import Kind, Request
from bot.usecases.answers import Notice, Report
from engine.summary.result import Point, Summary, Topic

REQUEST = Request("reddit", Kind.SUMMARY, "t1_a", "r/lounge", "t3_p", "imke", datetime.now(UTC))
MARKS = [*"\\*_~|`<>[]()^&#!:/. \nur", "u/", "/u/", "http://", "www.", "&lt;", "word"]


def posted(*topics):
    """Each topic is a list of quotes' texts. They link to c0, c1 and so on."""
    ids = (f"c{number}" for number in range(1000))
    built = [
        tuple(
            Point(text, n, "wren", f"https://www.reddit.com/comments/p/_/{n}/", "")
            for text, n in zip(texts, ids, strict=False)
        )
        for texts in topics
    ]
    shown = tuple(Topic(f"label{n}", 9, 3, None, None, each) for n, each in enumerate(built))
    summary = Summary("t3_p", "", 50, 9, None, None, None, shown, sum(built, ()))
    return render(REQUEST, Report(summary)) + footer(REQUEST, "bot")


@given(st.lists(st.sampled_from(MARKS), max_size=20).map("".join))
def test_escaped_text_is_only_text(text):
    [_, line, _] = MarkdownIt().enable("strikethrough").parse(f"“{escape(text)}”")
    assert {each.type for each in line.children} == {"text"}
    assert not re.search(r"(?<![^\W_])u/|://|>!|www\.word", line.content)


def test_the_limit_holds_after_escaping():
    text = posted(*[["*" * 400] * 4] * 10)
    assert LIMIT * 0.8 < len(text) <= LIMIT
    assert len(render(REQUEST, Notice(", ".join(["word" * 15] * 200)))) <= LIMIT


def test_a_label_goes_with_any_of_its_quotes():
    text = posted(["first", "second"], ["third"], ["fourth ](https://x/c2/)"])
    edited = without_quotes(text, ["t1_c0", "t1_c2"])
    for gone in ("first", "label0", "third", "label1"):
        assert gone not in edited
    for kept in ("**1.** · 9 comments", "second", "label2", "fourth"):
        assert kept in edited
    assert without_quotes(edited, ["t1_c1"]).count("taken out since") == 1
