"""`config r/name`, and a setting after it."""

import re
from typing import Any

from bot.platforms.reddit.escaping import escape
from bot.platforms.reddit.render import link_to
from bot.platforms.reddit.things import POST
from bot.rules import Rules, Scope
from bot.usecases.config import Config, Listed, Names, describe_rules, words_in
from engine.errors import InputError

USAGE = (
    "After `config r/name`, write one of `pause`, `resume`, `mirror on`, `mirror off`, "
    "`scope own`, `scope opening`, `scope any`, `cooldown 30`, `minimum 5`, `block words, "
    "with commas`, `unblock words`, `exclude LINK` or `include LINK`. `mirror on` and "
    "`mirror off` take a post's link too."
)
NAMES = Names(
    channel=lambda place: link_to(place) if place.startswith(POST) else place,
    role=escape,
    word=lambda word: f">!{escape(word)}!<",
)
_ONLY_ON_DISCORD = ("**Moderator roles", "**Catch-ups")
_POST_LINK = re.compile(r"(?:/comments/|//redd\.it/)([a-z0-9]{1,13})\b")


def configure(config: Config, subreddit: str, typed: str) -> str:
    if typed.casefold() in {"", "show"}:
        lines = [line for line in config.show(NAMES) if not line.startswith(_ONLY_ON_DISCORD)]
        return "\n\n".join([USAGE, *lines])
    name, rules = _change(config, subreddit, typed.casefold().split())
    return describe_rules(rules, NAMES)[name]


def _change(config: Config, subreddit: str, words: list[str]) -> tuple[str, Rules]:
    def put(name: str, value: Any) -> tuple[str, Rules]:
        return name, config.set(**{name: value})

    def include(name: Listed, items: set[str], is_in: bool) -> tuple[str, Rules]:
        return name, config.include(name, items, is_in=is_in)

    match words:
        case ["pause" | "resume" as which]:
            return put("is_paused", which == "pause")
        case ["scope", scope] if scope in set(Scope):
            return put("scope", Scope(scope))
        case ["cooldown", number] if _is_number(number):
            return put("stories_per_hour", int(number))
        case ["minimum", number] if _is_number(number):
            return put("fewest_messages", int(number))
        case ["block" | "unblock" as which, *listed] if listed:
            return include("blocked_words", words_in(" ".join(listed)), which == "block")
        case ["exclude" | "include" as which, link]:
            return include("excluded", {_post_in(link)}, which == "exclude")
        case ["mirror", "on" | "off" as which, *links]:
            return include("mirror_off", set(map(_post_in, links)) or {subreddit}, which == "off")
    raise InputError(USAGE)


def _is_number(typed: str) -> bool:
    return typed.isdecimal() and len(typed) < 10


def _post_in(link: str) -> str:
    if post := _POST_LINK.search(link):
        return POST + post[1]
    raise InputError("Give the post's full link, the one with `/comments/` in it.")
