import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from bot.layout import length
from bot.platforms.discord.escaping import escape
from bot.terminal.text import printable

PIECES = ["@everyone", "<@1>", "<t:1>", "https://", "a.gg", "||", "-# ", "1. ", "\n", "\u202e"]
hostile = st.lists(st.sampled_from([*PIECES, *"\\*_~`>[]()#-+:. a🧗"]), max_size=12).map("".join)


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Thursday at 7pm, it's £2.50 (cash): fine.", "Thursday at 7pm, it's £2.50 (cash): fine."),
        ("||spoiler|| **bold**", r"\|\|spoiler\|\| \*\*bold\*\*"),
        ("[click](https://a.example)", r"\[click\](https\://a\.example)"),
        ("discord.gg/raid", r"discord\.gg/raid"),
        ("<@&1> @here", "\\<@\u200b&1\\> @\u200bhere"),
        ("one\n# two", "one # two"),
        ("-# small", r"\-# small"),
        ("name\\", "name\\\\"),
    ],
)
def test_examples(text, shown):
    assert escape(text) == shown


@settings(max_examples=300)
@given(hostile)
def test_escaped_text_reads_as_typed_and_does_nothing(text):
    escaped = escape(text)
    unescaped = re.sub(r"\\([^0-9A-Za-z\s])", r"\1", escaped)  # Discord's rule
    assert unescaped.replace("\u200b", "") == printable(text).strip()
    assert not re.search(r"@\w|[|<\n]|:/|\.gg", re.sub(r"\\.", " ", escaped))
    blocks = MarkdownIt().enable("strikethrough").parse(escaped)
    assert {block.type for block in blocks} <= {"paragraph_open", "inline", "paragraph_close"}
    assert {span.type for block in blocks for span in block.children or []} <= {"text"}


def test_an_emoji_counts_as_two():
    assert length("a🧗") == 3
