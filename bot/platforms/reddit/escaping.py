"""Makes other people's text show on Reddit as typed, and do nothing else."""

import re

from bot.terminal.text import printable

_PING = re.compile(r"(?<![^\W_])(?:/?u/)+", re.IGNORECASE)
_MARKUP = re.compile(
    r"""
      [\\*_~|`<>\[\]()^&]
    | ^[-+\#]              # a list or heading
    | (?<=>)! | !(?=<)     # a spoiler
    """,
    re.VERBOSE,
)
# Reddit links these, and other bots obey them, whatever is escaped.
_LIVE = re.compile(
    r"(?<=:)(?=//) | (?<=\w\.)(?=[^\W\d]{2}) | (?<=\br/) | (?<=!)(?=\w) | (?<=remindme)(?=!)",
    re.VERBOSE | re.IGNORECASE,
)


def escape(text: str) -> str:
    """Return one line, for the middle of one. A name loses its `u/`, which would notify."""
    inert = _LIVE.sub("\u200b", _PING.sub("", printable(text)))
    return _MARKUP.sub(r"\\\g<0>", inert.strip())
