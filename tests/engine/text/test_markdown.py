import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.text.markdown import GAP, plain_text, text_with_gaps

MARKUP = st.lists(st.sampled_from([*"*_~[]()#^&-\n ", "word", "1. ", "<@1>"]), max_size=12).map(
    "".join
)


@pytest.mark.parametrize(
    ("markdown", "expected"),
    [
        ("**bold**, _soft_ and __underlined__", "bold, soft and underlined"),
        ("> you said this\nand I disagree", "and I disagree"),
        ("&gt; you said this\n\nI disagree", "I disagree"),
        ("Mine.\n>>> theirs\nstill theirs", "Mine."),
        ("Try this ```py\nrm(x)``` then restart", "Try this\n\nthen restart"),
        ("Code:\n\n    rm(x)\n\nDone.", "Code:\n\nDone."),
        ("use `a || b` or `c || d`", "use a || b or c || d"),
        ("It ends ||badly\n\nfor him|| sadly", "It ends sadly"),
        (">!He dies!< but watch it", "but watch it"),
        ("So &gt;!he dies!&lt; there", "So there"),
        ("Unclosed >!he dies", "Unclosed"),
        ('[he dies](/spoiler) and [x](#s "she lives") too', "and too"),
        ("It is ~~Monday~~ Friday", "It is Friday"),
        ("See [the guide](https://example.com/a_(b)).", "See the guide."),
        ("See https://example.com/a_b or <https://example.com> or discord.gg/abc", "See or or"),
        ("看https://example.com/a这个", "看 这个"),
        ("<@12> hi <:wave:34> run </help me:56>", "hi run /help me"),
        ("Due <t:0:R>", "Due 1970-01-01 00:00 UTC"),
        ("# Title\n- one\n- two\n\n-# small ^(print)", "Title\n\none\n\ntwo\n\nsmall print"),
        ("a <b>tag</b> &amp; x^2 in snake_case_name", "a <b>tag</b> & x^2 in snake_case_name"),
        ("red \x1b\u202etext", "red text"),
    ],
)
def test_keeps_only_the_authors_words(markdown, expected):
    assert plain_text(markdown) == expected


def test_marks_where_words_were_taken_out():
    assert text_with_gaps("He ||dies|| in the end") == f"He {GAP} in the end"


@settings(derandomize=True, max_examples=200, deadline=None)
@given(MARKUP, MARKUP, MARKUP, st.sampled_from([("||", "||"), (">!", "!<")]))
def test_a_spoiler_stays_hidden_in_any_markup(before, inside, after, marks):
    assert "SECRET" not in plain_text(f"{before}{marks[0]}{inside}SECRET{marks[1]}{after}")
