"""Carries commands out, and says how each went."""

import asyncio
from collections.abc import Callable

from bot.platforms.reddit.api import Api
from bot.platforms.reddit.commands.config import NAMES, configure
from bot.platforms.reddit.commands.data import data_message
from bot.platforms.reddit.commands.parsing import EXAMPLE, Command, Verb, parse_schedule
from bot.platforms.reddit.mentions import words_in
from bot.platforms.reddit.subreddits import NOT_LISTED, Subreddits, subreddit_named
from bot.platforms.reddit.things import COMMENT, Thing
from bot.store.store import Store
from bot.store.subscriptions import Recipient, Subscription
from bot.usecases import follow_ups, privacy, subscriptions
from bot.usecases.answers import Notice
from bot.usecases.config import Config
from bot.usecases.platform import CannotReadError
from engine.errors import InputError

NO_DIGEST = f"You have no digest. {EXAMPLE}"
WHICH_SUBREDDIT = "Which subreddit? Write its name after the first word, as `r/name`."
HOW_TO_DELETE = "To have one of my comments deleted, reply `delete` to it."

_PRIVACY = {Verb.OPT_OUT: privacy.opt_out, Verb.OPT_IN: privacy.opt_in, Verb.FORGET: privacy.forget}
_ON_DIGESTS: dict[Verb, Callable[[Store, list[Subscription]], Notice]] = {
    Verb.UNSUBSCRIBE: subscriptions.unsubscribe,
    Verb.PAUSE: subscriptions.pause,
    Verb.RESUME: subscriptions.resume,
}


class Desk:
    """Doing any of these twice in a row does no harm, which a crash may bring about."""

    def __init__(self, api: Api, subreddits: Subreddits, store: Store) -> None:
        self._api = api
        self._subreddits = subreddits
        self._store = store

    async def obey(self, command: Command, thing: Thing) -> str:
        try:
            match command.verb:
                case Verb.DELETE:
                    return await self._delete(thing)
                case Verb.SUBSCRIBE:
                    return await self._subscribe(command, thing)
                case Verb.CONFIG | Verb.POST_DIGEST | Verb.STOP_POSTING:
                    subreddit = self._meant(command, thing)
                    rights = await self._subreddits.rights(thing.person, subreddit)
                    config = await asyncio.to_thread(Config, self._store, subreddit, rights)
                    return await asyncio.to_thread(self._moderate, command, subreddit, config)
            return await asyncio.to_thread(self._personal, command, thing.person)
        except (InputError, CannotReadError) as error:
            return str(error)

    def _personal(self, command: Command, person: str) -> str:
        if command.verb is Verb.DATA:
            return data_message(self._store, person)
        if command.verb in _PRIVACY:
            return _PRIVACY[command.verb](self._store, person).text
        mine = self._store.subscriptions.of(Recipient(person), command.subreddit)
        if command.verb is Verb.LIST:
            return "\n".join(f"- {_described(each)}" for each in mine) or NO_DIGEST
        return _ON_DIGESTS[command.verb](self._store, mine).text

    def _moderate(self, command: Command, subreddit: str, config: Config) -> str:
        itself = Recipient(subreddit, is_private=False)
        if command.verb is Verb.POST_DIGEST:
            return self._start_digest(itself, subreddit, command.rest)
        if command.verb is Verb.STOP_POSTING:
            return subscriptions.unsubscribe(self._store, self._store.subscriptions.of(itself)).text
        return configure(config, subreddit, command.rest)

    async def _subscribe(self, command: Command, thing: Thing) -> str:
        first, _, rest = command.rest.partition(" ")
        if not command.subreddit and subreddit_named(first) in self._subreddits.listed:
            command = Command(command.verb, subreddit_named(first), rest)
        subreddit = self._meant(command, thing)
        await self._subreddits.check_reader(thing.person, subreddit)
        recipient = Recipient(thing.person)
        return await asyncio.to_thread(self._start_digest, recipient, subreddit, command.rest)

    def _start_digest(self, recipient: Recipient, subreddit: str, when: str) -> str:
        usual = subscriptions.usual_schedule(self._store, recipient, subreddit)
        schedule = parse_schedule(when, usual)
        saved = subscriptions.subscribe(self._store, subreddit, recipient, [subreddit], schedule)
        return f"Subscribed: {_described(saved)}. On a quiet day, nothing is sent."

    def _meant(self, command: Command, thing: Thing) -> str:
        """The one that was named, or else where it was said, or else the only one."""
        listed = self._subreddits.listed
        subreddit = command.subreddit or (thing.subreddit and thing.place)
        if not subreddit and len(listed) > 1:
            raise InputError(WHICH_SUBREDDIT)
        if subreddit and subreddit not in listed:
            raise InputError(NOT_LISTED)
        return subreddit or listed[0]

    async def _delete(self, thing: Thing) -> str:
        answer = await self._comment(thing.parent_id)
        if answer is None or answer.person != self._api.bot:
            return HOW_TO_DELETE
        rights = await self._subreddits.rights(thing.person, thing.place)
        who = await self._owners(answer), thing.person, rights
        if not await asyncio.to_thread(follow_ups.may_delete, self._store, thing.place, *who):
            return follow_ups.NOT_YOURS_TO_DELETE.text
        await self._api.write("del", id=answer.name)
        return "I've deleted that comment of mine."

    async def _owners(self, answer: Thing) -> set[str]:
        """Who asked and, after a bare mention, whose story it may have been."""
        asking = await self._comment(answer.parent_id)
        if asking is None:
            return set()
        if any(map(str.isalnum, words_in(asking.body, self._api.bot))):
            return {asking.person}
        nearby = await self._api.look_up([asking.parent_id, asking.post])
        return {asking.person, *(each.person for each in nearby.values())}

    async def _comment(self, name: str) -> Thing | None:
        return (await self._api.look_up([name])).get(name) if name.startswith(COMMENT) else None


def _described(subscription: Subscription) -> str:
    return subscriptions.describe(subscription, NAMES.channel)
