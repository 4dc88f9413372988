"""Turns what the bot hears into requests."""

import asyncio
from collections.abc import MutableMapping
from dataclasses import replace
from datetime import timedelta

from bot.delivery.dispatcher import Dispatcher
from bot.platforms.reddit.commands.desk import Desk
from bot.platforms.reddit.commands.parsing import Command, Verb, parse_command
from bot.platforms.reddit.mentions import calls_on, request_for, words_in
from bot.platforms.reddit.subreddits import Subreddits
from bot.platforms.reddit.things import MESSAGE, PLATFORM, Thing
from bot.request import NO_SERVER, Kind, Options, Refusal, Request, key_of
from bot.store.subscriptions import Recipient
from bot.usecases.admission import MEMBER
from bot.usecases.subscriptions import usual_schedule

_THREAD_CAP_SPAN = timedelta(days=1)
# In a plain reply, "stop" or "list" may be meant for anyone.
_IN_A_PLAIN_REPLY = {Verb.DELETE, Verb.OPT_OUT, Verb.FORGET}


class Intake:
    def __init__(
        self,
        bot: str,
        subreddits: Subreddits,
        desk: Desk,
        dispatcher: Dispatcher,
        held: MutableMapping[str, str],
        replies_per_thread: int,
    ) -> None:
        self._bot = bot
        self._subreddits = subreddits
        self._desk = desk
        self._dispatcher = dispatcher
        self._store = dispatcher.store
        self._held = held
        self._replies_per_thread = replies_per_thread
        self._door = asyncio.Lock()

    async def hear(self, thing: Thing) -> None:
        """Once this returns, any answer that is owed is in the ledger. Hearing twice is safe."""
        if not self._is_for_us(thing):
            return
        async with self._door:  # a mention comes by the inbox and among the new comments
            if await asyncio.to_thread(self._is_known, thing):
                return
            words = words_in(thing.body, self._bot)
            request = request_for(thing, words, await asyncio.to_thread(self._zone_of, thing))
            if command := _command_in(thing, words):
                await self._obey(command, thing, request)
            else:
                self._held[request.id] = words
                await self._ask(request)

    def _is_for_us(self, thing: Thing) -> bool:
        if thing.name.startswith(MESSAGE):
            is_addressed = not (thing.subreddit or thing.distinguished)  # else an official notice
        else:
            command = parse_command(thing.body) if thing.subject.endswith(" reply") else None
            is_addressed = thing.place in self._subreddits.listed and bool(
                calls_on(thing.body, self._bot) or (command and command.verb in _IN_A_PLAIN_REPLY)
            )
        return is_addressed and not (thing.is_gone or thing.neutral(self._bot).is_bot)

    def _is_known(self, thing: Thing) -> bool:
        """As any kind of request, since an edit can turn one into another."""
        kinds = Kind.MIRROR, Kind.SUMMARY, Kind.RECEIPT
        return any(self._store.ledger.find(key_of(PLATFORM, kind, thing.name)) for kind in kinds)

    def _zone_of(self, thing: Thing) -> str:
        return usual_schedule(self._store, Recipient(thing.person), thing.place).zone

    async def _obey(self, command: Command, thing: Thing, request: Request) -> None:
        """At once and in order. The receipt belongs to no subreddit, so no pause holds it up."""
        self._held[request.id] = await self._desk.obey(command, thing)
        request = replace(
            request, kind=Kind.RECEIPT, server_id=NO_SERVER, options=Options(), is_private=True
        )
        if command.verb is Verb.FORGET:  # answered in place, so that the name needn't be kept
            request = replace(request, asker_id="", is_private=thing.name.startswith(MESSAGE))
        await self._dispatcher.submit(request)

    async def _ask(self, request: Request) -> None:
        if not request.server_id:
            await self._dispatcher.submit(request, MEMBER)
            return
        rights = await self._subreddits.rights(request.asker_id, request.server_id)
        replies = await asyncio.to_thread(self._store.usage.replies_in, request, _THREAD_CAP_SPAN)
        if replies >= self._replies_per_thread and not rights.moderate:
            was_told = replies > self._replies_per_thread
            request = replace(request, refusal=Refusal.THREAD_FULL, was_told=was_told)
        await self._dispatcher.submit(request, rights)


def _command_in(thing: Thing, words: str) -> Command | None:
    """A message's form insists on a subject, so people put the command there too."""
    if command := parse_command(words):
        return command
    return parse_command(f"{thing.subject} {words}") if thing.name.startswith(MESSAGE) else None
