from hypothesis import given, settings
from hypothesis import strategies as st

from bot.terminal.text import printable


def test_escape_codes_and_overrides_are_dropped():
    assert printable("a\x1b[2J\x9b\u202eb\r\nc\x07") == "a[2Jb c"


def test_joined_emoji_and_other_scripts_survive():
    text = "👩\u200d🚀 می\u200cروم 你好"
    assert printable(text) == text


@settings(derandomize=True, deadline=None)
@given(st.text(st.characters(max_codepoint=0x2FF)))
def test_any_text_becomes_printable(text):
    assert printable(text).isprintable()
