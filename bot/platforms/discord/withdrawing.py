"""Takes quotes out of a post that `render` laid out. No copy of the post is kept to redraw it."""

import re
from collections.abc import Collection

TAKEN_OUT = " Some have been taken out since."

# Escaping keeps members' words on one line and their marks inert, so they can't pose as these.
_QUOTE = re.compile(r"\n> [^\n]*\n[^\n]* \[↗\ufe0e\]\([^\n()]*/(\d+)\)(?=\n|$)")
_LABEL = re.compile(r"^\*\*(\d+\.)?.*?\*\*(?= · )")
_LABELS_IN_TITLE = re.compile(r"\A(.* · <t:\d+:D>) · .*")
_IN_REPLY = re.compile(r", in reply(?= \[↗)")


def without_quotes(text: str, message_ids: Collection[str]) -> str:
    blocks = [_without(block, message_ids) for block in text.split("\n\n")]
    edited = "\n\n".join(filter(None, blocks))
    if edited == text:
        return text
    return _LABELS_IN_TITLE.sub(r"\1", edited).removesuffix(TAKEN_OUT) + TAKEN_OUT


def _without(block: str, message_ids: Collection[str]) -> str:
    """A topic's label was drawn from its quotes, so it goes with any one of them."""
    rest = _QUOTE.sub(lambda quote: "" if quote[1] in message_ids else quote[0], block)
    if rest == block:
        return block
    if _LABEL.match(rest) and not _QUOTE.search(rest):
        return ""
    return _IN_REPLY.sub("", _LABEL.sub(r"**\1**", rest))
