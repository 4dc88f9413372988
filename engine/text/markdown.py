"""Reads Discord's and Reddit's Markdown down to what the author said."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

GAP = "\ufffc"
"""Stands where a spoiler, link, mention or struck-out passage was taken out."""

URL = re.compile(
    r"<?(?:(?:https?|ftp|steam|discord)://|\bwww\.|(?<![a-z0-9_./@-])(?:[a-z0-9-]{1,63}\.){1,5}"
    r"(?:com|net|org|io|gg|co|me|ly|be|tv|dev|app|xyz|ru|gift|link)/)"
    r"(?:[^\s<>\u3000-\u9fff\uff00-\uffef]*[^\s<>.,;:!?)\]'\"*_\u3000-\u9fff\uff00-\uffef])?>?",
    re.IGNORECASE,
)

# Leftmost wins, as on the platforms: `a || b` in code opens no spoiler. A spoiler that is never
# closed hides the rest, because its author meant it to.
_CODE_OR_SPOILER = re.compile(
    r"(?P<fence>```.*?(?:```|\Z))"
    r"|(?P<kept>\\[`\\]|`(?:(?!>!|&gt;!)[^`\n]){1,200}`)"
    r"|\|\|(?:.+?\|\||(?=\S).*)"
    r"|(?:>|&gt;)!.*?(?:!(?:<|&lt;)|\Z)",
    re.DOTALL,
)
_QUOTE_TO_END = re.compile(r"^ {0,3}>>> .*", re.DOTALL | re.MULTILINE)
# On Discord a quote ends with its line, unless that line was plainly wrapped in mid-sentence.
_QUOTED_LINE = re.compile(
    r"^ {0,3}(?:>|&gt;)(?:[^\n]{55,90}[a-z,]\n(?=[a-z]))*[^\n]*", re.MULTILINE
)
_SUBTEXT = re.compile(r"^-# ", re.MULTILINE)
_SUPERSCRIPT = re.compile(r"(?<!\S)\^{1,20}(?:\(([^()\n]{1,300})\)|(?=\w))")
_MENTION = re.compile(r"<(?:@[!&]?|#)\w{1,32}>")
_EMOJI = re.compile(r"<a?:\w{1,32}:\d{1,20}>")
_COMMAND = re.compile(r"<(/[\w -]{1,100}):\d{1,20}>")
_TIMESTAMP = re.compile(r"<t:(\d{1,10})(?::[a-zA-Z])?>")
_SPOILER_LINK = re.compile(r"[/#](?:s|spoilers?)/?$", re.IGNORECASE)
_INLINE_MARKUP = re.compile(r"[*_`~\[\\<>&|^#\r]")
_BLOCK_MARKUP = re.compile(r"\n(?:[ \t+=-]|\d+[.)])")
_CONTROL = re.compile(
    r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
)
_SKIPPED_BLOCKS = frozenset({"blockquote", "table"})


def plain_text(markdown: str) -> str:
    """Return the author's own words: no quoted parents, code blocks, spoilers, mentions or URLs.

    Paragraphs and list items are set apart by a blank line.
    """
    lines = text_with_gaps(markdown).replace(GAP, " ").split("\n")
    return re.sub(r"\n{3,}", "\n\n", "\n".join(" ".join(line.split()) for line in lines)).strip()


def text_with_gaps(markdown: str) -> str:
    """Like `plain_text`, with spaces as typed and a `GAP` wherever words were taken out."""
    text = markdown
    if _INLINE_MARKUP.search(text) or _BLOCK_MARKUP.search(f"\n{text}"):
        text = "\n\n".join(_paragraphs(_without_platform_syntax(text)))
    if "/" in text or "ww." in text.lower():
        text = URL.sub(GAP, text)
    return (text if text.isprintable() else _CONTROL.sub("", text)).strip()


def _without_platform_syntax(text: str) -> str:
    text = _CODE_OR_SPOILER.sub(_hide, text.replace("\r\n", "\n").replace("\r", "\n"))
    text = _QUOTED_LINE.sub("", _QUOTE_TO_END.sub("", text))
    text = _SUPERSCRIPT.sub(r"\1", _SUBTEXT.sub("", text))
    text = _COMMAND.sub(r"\1", _EMOJI.sub("", _MENTION.sub(GAP, text)))
    return _TIMESTAMP.sub(_spell_out, text)


def _hide(match: re.Match[str]) -> str:
    return match["kept"] or (f"{GAP}\n\n" if match["fence"] else GAP)


def _spell_out(match: re.Match[str]) -> str:
    return f"{datetime.fromtimestamp(int(match[1]), UTC):%Y-%m-%d %H:%M} UTC"


def _paragraphs(text: str) -> Iterator[str]:
    skipped = 0
    for token in _parser().parse(text):
        if token.tag in _SKIPPED_BLOCKS:
            skipped += token.nesting
        elif token.children and not skipped:
            yield "".join(_words(token.children))


def _words(tokens: "list[Token]") -> Iterator[str]:
    hidden = [False]
    for token in tokens:
        if token.nesting == 1:
            hides = token.tag == "s" or bool(_SPOILER_LINK.match(str(token.attrs.get("href"))))
            yield GAP if hides else ""
            hidden.append(hidden[-1] or hides)
        elif token.nesting == -1:
            hidden.pop()
        elif not hidden[-1]:
            yield {"br": "\n", "img": GAP}.get(token.tag, token.content)


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark", {"html": False}).enable(["strikethrough", "table"])
