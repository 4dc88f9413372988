"""Makes other people's text show in Discord as typed, and do nothing else.

discord.py's `escape_markdown` leaves links, timestamps, emoji codes and channel mentions live.
"""

import re

from bot.terminal.text import printable

_MARKUP = re.compile(
    r"""
      [\\*_~|`<>\[\]]
    | ^[-+\#]              # a list, heading or small print
    | :(?=\S)              # https://, :emoji:
    | \.(?=[^\W\d])        # discord.gg/invite is linked even without a scheme
    """,
    re.VERBOSE,
)
_LIST_NUMBER = re.compile(r"^(\d+)([.)])(?!\S)")


def escape(text: str) -> str:
    """Return one line. Discord drops a backslash before any punctuation mark."""
    escaped = _MARKUP.sub(r"\\\g<0>", printable(text).strip())
    escaped = _LIST_NUMBER.sub(r"\1\\\2", escaped)
    # A backslash doesn't stop a ping, but an invisible space does.
    return escaped.replace("@", "@\u200b")
