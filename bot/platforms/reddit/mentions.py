"""Which comments speak to the bot, and what they ask."""

import re
from dataclasses import replace
from functools import cache

from markdown_it import MarkdownIt

from bot.platforms.reddit.things import MESSAGE, PLATFORM, Thing
from bot.request import NO_SERVER, Kind, Options, Refusal, Request
from bot.usecases.parsing.since import parse_since
from bot.usecases.parsing.summary_call import SummaryCall, parse_summary_call
from engine.errors import InputError

_BARE_CALL = re.compile(r"\s*\\?[/!]summari[sz]e\b", re.IGNORECASE)
_PERSON = re.compile(r"(?:/?u/|@)?([\w-]{3,20})", re.ASCII | re.IGNORECASE)
_ESCAPED = re.compile(r"\\([^\w\s]|_)")
_ONLY_ON_DISCORD = {"map", "server"}


def calls_on(body: str, bot: str) -> bool:
    """It opens with `/summarize`, or names the bot outside quotes and code."""
    if _BARE_CALL.match(body):
        return not body.lstrip("\n").startswith(("    ", "\t"))
    return bool(_name(bot).search(body) and _name(bot).search(_own_prose(body)))


def words_in(body: str, bot: str) -> str:
    return _name(bot).sub(" ", body).strip()


def as_typed(words: str) -> str:
    """Reddit's editor puts backslashes into `New_York`."""
    return _ESCAPED.sub(r"\1", words).strip(" \n,:")


def summary_call_in(words: str) -> SummaryCall | None:
    """Options end with their paragraph, so a moderator can go on to talk to people."""
    call = parse_summary_call(as_typed(words).partition("\n\n")[0])
    if call is None and _BARE_CALL.match(words):
        raise InputError("Those aren't a summary's options.")
    return call


def request_for(thing: Thing, words: str, zone: str) -> Request:
    request = Request(
        platform=PLATFORM,
        kind=Kind.MIRROR,
        id=thing.name,
        server_id=NO_SERVER,
        channel_id="",
        asker_id=thing.person,
        asked_at=thing.created_utc,
        is_private=True,
    )
    if thing.name.startswith(MESSAGE):
        return request
    request = replace(
        request,
        server_id=thing.place,
        channel_id=thing.post,
        within=(thing.place,),
        is_private=False,
    )
    try:
        call = summary_call_in(words)
        return _as_summary(request, call, zone) if call else request
    except InputError:
        return replace(request, kind=Kind.SUMMARY, refusal=Refusal.BAD_OPTIONS)


def _as_summary(request: Request, call: SummaryCall, zone: str) -> Request:
    author = _PERSON.fullmatch(call.author) if call.author else None
    if (call.author and not author) or call.flags & _ONLY_ON_DISCORD:
        raise InputError("Reddit can't do that.")
    options = Options(
        since=parse_since(call.since, request.asked_at, zone) if call.since else None,
        length=call.length,
        author_id=author[1].lower() if author else None,
        has_focus=bool(call.focus),
        is_sticky="sticky" in call.flags,
    )
    return replace(request, kind=Kind.SUMMARY, options=options, is_private="private" in call.flags)


def _own_prose(body: str) -> str:
    quotes_open = 0
    prose = []
    # To a Markdown parser, a spoiler at the start of a line is a quote.
    for block in _markdown().parse(body.replace(">!", " ")):
        if block.tag == "blockquote":
            quotes_open += block.nesting
        elif block.children and not quotes_open:
            prose += [each.content for each in block.children if each.type == "text"]
    return " ".join(prose)


@cache
def _name(bot: str) -> re.Pattern[str]:
    """As typed, or as Reddit's editor writes it: escaped, or made a link."""
    name = "/?u/" + r"\\?".join(map(re.escape, bot))
    return re.compile(
        rf"\[{name}\]\([^()\s]{{1,200}}\)|(?<![\w/]){name}(?![\w-]|\\_)", re.IGNORECASE
    )


@cache
def _markdown() -> MarkdownIt:
    return MarkdownIt("commonmark", {"html": False})
