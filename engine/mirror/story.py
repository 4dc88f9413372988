"""A story as it was typed, made fit for the bi-encoder."""

import html
import re

from engine.errors import InputError

MAX_CHARACTERS = 40_000  # the longest Reddit post
MAX_TOKENS = MAX_CHARACTERS

# Only the marks go, never what they enclose: people put their darkest words in spoilers.
_NOT_WORDS = re.compile(r"https?://\S+|<[@#][!&]?\d+>|<a?:\w{1,32}:\d+>|\|\||>!|!<|[*~`\u200b]")


def story_text(typed: str) -> str:
    if len(typed) > MAX_CHARACTERS:
        raise InputError(
            f"The story has {len(typed):,} characters; the most is {MAX_CHARACTERS:,}."
        )
    whole_characters = typed.encode(errors="ignore").decode()  # JSON can hold half an emoji
    # Twice, because Reddit escapes the entities that its own editor writes.
    text = " ".join(_NOT_WORDS.sub(" ", html.unescape(html.unescape(whole_characters))).split())
    # The model tells letter cases apart, and has seen little shouting.
    return text.lower() if text.isupper() else text
