"""A story gets the characters who lived through it too."""

import asyncio
import re
from dataclasses import replace

from bot.request import Kind, Request
from bot.rules import Scope
from bot.usecases import notices
from bot.usecases.answers import Answer, Reflection, Shared
from bot.usecases.context import Context
from bot.usecases.platform import Nearby
from engine.threads.thread import Message

_PUNCTUATION = " \n?!.,:"
_TYPED_COMMANDS = {Kind.SUMMARY, Kind.OVERVIEW}
_ABOUT_ONESELF = re.compile(r"\b(?:i|im|my|myself|(?<!for )me)\b", re.IGNORECASE)


async def mirror(request: Request, context: Context) -> Answer:
    words = await context.platform.words(request)
    if words is None:
        return notices.WORDS_LOST
    if words.casefold().strip(_PUNCTUATION) == "help":
        return notices.HELP
    if words.strip(_PUNCTUATION):
        return Reflection(await context.inference.mirror(words), request.asker_id)
    nearby = await context.platform.nearby(request)
    message = _meant(nearby, request.asker_id, (await context.rules(request)).scope)
    if message is None:
        return notices.NOT_YOURS if nearby.pointed_at or nearby.opening else notices.HELP
    if message.person != request.asker_id:
        return await _mirror_another(message, context)
    await _never_quote(message, request, context)
    return Reflection(await context.inference.mirror(message.text), request.asker_id)


async def support_if_in_danger(request: Request, context: Context) -> Answer | None:
    """A refused story is still read for this: no cooldown or switch silences a call for help."""
    story = await _own_story(request, context)
    if story is None:
        return notices.WORDS_LOST
    if story and await context.inference.in_crisis(story):
        return Reflection(await context.inference.mirror(story), request.asker_id)
    return None


async def share(request: Request, context: Context) -> Answer:
    """Repeat a private answer in public. The story itself stays private."""
    text = await context.platform.words(request)
    return Shared(text) if text else notices.FAILED


async def _own_story(request: Request, context: Context) -> str | None:
    """The asker's own words in a refused request, or None if they are lost."""
    if request.kind in _TYPED_COMMANDS and not request.expires_at:
        # "Summarize last night: I…" was taken for a command, and may have been a story.
        # Bare options are no story, and the model can misread them.
        typed = await context.platform.words(replace(request, kind=Kind.MIRROR)) or ""
        return typed if _ABOUT_ONESELF.search(typed) else ""
    if request.kind is not Kind.MIRROR:
        return ""
    words = await context.platform.words(request)
    if words is None or words.strip(_PUNCTUATION):
        return words
    if own := _meant(await context.platform.nearby(request), request.asker_id, Scope.OWN):
        await _never_quote(own, request, context)
    return own.text if own else ""


def _meant(nearby: Nearby, asker_id: str, scope: Scope) -> Message | None:
    open_to_others = [
        (nearby.pointed_at, scope is Scope.ANY),
        (nearby.opening, scope is not Scope.OWN),
    ]
    for message, is_open in open_to_others:
        if message and not message.is_bot and (is_open or message.person == asker_id):
            return message
    return None


async def _mirror_another(message: Message, context: Context) -> Answer:
    """An opt-out, a crisis and a poor fit read alike, so the answer tells nothing of its author."""
    if await asyncio.to_thread(context.store.opt_outs.among, [message.person]):
        return notices.NO_CHARACTERS
    found = await context.inference.mirror(message.text)
    return Reflection(found, message.person) if found.matches else notices.NO_CHARACTERS


async def _never_quote(story: Message, request: Request, context: Context) -> None:
    if request.server_id:
        await asyncio.to_thread(context.store.servers.note_story, request.server_id, story.id)
