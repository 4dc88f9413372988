"""The Discord stand-in as a stage. It honours no nonce, so only the ledger prevents repeats."""

from collections.abc import Callable, Mapping
from datetime import timedelta
from functools import partial
from typing import Any, Self
from unittest.mock import patch

from aiohttp import web

from benchmarks.discord.standin import STORIES, Recorded, is_final
from benchmarks.faults.mishaps import Mishaps
from benchmarks.faults.stage import Occasion, Subscriber
from bot.usecases.notices import HELP
from tests.standins.discord import rules
from tests.standins.discord.interactions import Interaction
from tests.standins.discord.scenes import answered, chat
from tests.standins.discord.server import _failure
from tests.standins.discord.world import Message, Person

_CORRESPONDENTS = 4
_REPLAYED = 5


class _Troubled(Recorded):
    def __init__(self, mishaps: Mishaps) -> None:
        super().__init__()
        self._mishaps = mishaps

    async def _answer(self, request: web.Request, handler: Any) -> web.StreamResponse:
        carry_out = partial(super()._answer, request, handler)
        is_answer = request.match_info.route.name in {"post", "edit"}
        return await self._mishaps.befall(request, carry_out, _failure, is_answer=is_answer)


class DiscordStage:
    platform = "discord"

    def __init__(self, mishaps: Mishaps) -> None:
        self._random = mishaps.random
        self._discord = discord = _Troubled(mishaps)
        self._no_nonces = patch.object(rules, "NONCE_LIFE", timedelta())
        self._talk = discord.channel("general")
        self._trips = discord.channel("trips")
        stories = discord.channel("stories")
        self._rooms = [stories, discord.channel("a thread", stories), discord.channel("vent")]
        self._correspondents = [self._person() for _ in range(_CORRESPONDENTS)]
        self._events: list[tuple[str, Any]] = []

    async def __aenter__(self) -> Self:
        self._no_nonces.start()
        await self._discord.__aenter__()
        for channel in (self._talk, self._trips):
            await chat(self._discord, channel, script="trips")
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._discord.__aexit__()
        self._no_nonces.stop()

    def settings(self) -> Mapping[str, str]:
        return self._discord.settings()

    def is_listening(self) -> bool:
        return bool(self._discord.gateway.connected)

    async def forget_bot(self) -> None:
        await self._drop(resumable=False)

    async def prologue(self) -> list[Occasion]:
        """Discord won't list a bot's DMs, so after downtime only known ones can be searched."""
        self._form = await answered(self._discord.command(self._person(), self._talk, "mirror"))
        return [await self._write(person, "help") for person in self._correspondents]

    async def ask(self) -> Occasion:
        """Most need little of the models, as it is delivery that is measured."""
        odds = {
            self._mention: 12,
            self._help: 30,
            self._direct_message: 3,
            self._fill_in_form: 5,
            self._summary_by_mention: 5,
            self._summary_by_command: 30,
            self._catch_up: 15,
        }
        return await self._random.choices(list(odds), list(odds.values()))[0]()

    def subscriber(self) -> Subscriber:
        discord, person = self._discord, self._person()
        digests = Occasion("Digest", lambda: list(map(_has_quotes, discord.inbox(person))))
        return Subscriber(str(discord.guild_id), str(person.id), str(self._talk.id), digests)

    async def disturb(self) -> str:
        draw = self._random.random()
        if draw < 0.15:
            await self._drop(resumable=False)
            return "gateway dropped, session lost"
        if draw < 0.5:
            await self._drop(resumable=True)
            return "gateway dropped, session resumed"
        heard = self._heard()
        for name, data in self._random.sample(heard, min(len(heard), _REPLAYED)):
            await self._discord.gateway.dispatch(name, data)
        return f"{_REPLAYED} earlier events replayed"

    async def _drop(self, *, resumable: bool) -> None:
        if not resumable:
            self._events = self._heard()
        await self._discord.gateway.drop(resumable=resumable)

    def _heard(self) -> list[tuple[str, Any]]:
        """What people did, in this session and in those before it."""
        return self._events + [
            (event["t"], event["d"])
            for session in self._discord.gateway.sessions
            for event in session.events
            if event["t"] == "INTERACTION_CREATE"
            or (event["t"] == "MESSAGE_CREATE" and not event["d"]["author"]["bot"])
        ]

    def _person(self, **traits: bool) -> Person:
        """A new one each time, so that no cooldown answers in the bot's place."""
        return self._discord.person(f"person{len(self._discord.people)}", **traits)

    async def _mention(self) -> Occasion:
        room, story = self._random.choice(self._rooms), self._random.choice(STORIES)
        mention = await self._discord.mention(self._person(), room, story)
        return self._of_message("Story by mention", mention, _can_be_rated)

    async def _help(self) -> Occasion:
        room = self._random.choice(self._rooms)
        mention = await self._discord.mention(self._person(), room, "help")
        return self._of_message("Help by mention", mention, lambda post: HELP.text in post.text)

    async def _direct_message(self) -> Occasion:
        person = self._random.choice(self._correspondents)
        return await self._write(person, self._random.choice(STORIES))

    async def _write(self, person: Person, text: str) -> Occasion:
        message = await self._discord.say(person, self._discord.direct(person), text)
        return self._of_message("Story by DM", message, _can_be_rated)

    async def _fill_in_form(self) -> Occasion:
        self._form.person = self._person()
        sent = await self._discord.fill_in(self._form, self._random.choice(STORIES))
        return self._of_interaction("Story by form", sent, _can_be_rated)

    async def _summary_by_mention(self) -> Occasion:
        moderator = self._person(is_moderator=True)
        mention = await self._discord.mention(moderator, self._trips, "summarize")
        return self._of_message("Summary by mention", mention, _has_quotes)

    async def _summary_by_command(self) -> Occasion:
        moderator, public = self._person(is_moderator=True), self._random.random() < 0.3
        command = await self._discord.command(
            moderator, self._rooms[0], "summarize", channel=self._talk, public=public
        )
        return self._of_interaction("/summarize", command, _has_quotes)

    async def _catch_up(self) -> Occasion:
        command = await self._discord.command(self._person(), self._talk, "catchup")
        return self._of_interaction("/catchup", command, _has_quotes)

    def _of_message(
        self, kind: str, asked: Message, is_real: Callable[[Message], bool]
    ) -> Occasion:
        posts = asked.channel.messages.values()
        return Occasion(kind, lambda: [is_real(post) for post in posts if post.reply_to is asked])

    def _of_interaction(
        self, kind: str, asked: Interaction, is_real: Callable[[Message], bool]
    ) -> Occasion:
        """Writing the placeholder again is harmless, unless a notice replaces the real thing."""

        def answers() -> list[bool]:
            if any(map(is_real, asked.versions)) and not is_real(asked.message):
                return [True, False]
            found = {asked.message.id: asked.message} if is_final(asked) else {}
            places = asked.channel, self._discord.direct(asked.person)
            for post in (post for place in places for post in place.messages.values()):
                if post.components and f":{asked.id}:" in next(iter(post.buttons.values())):
                    found[post.id] = post
            return list(map(is_real, found.values()))

        return Occasion(kind, answers, lambda: asked.is_acknowledged)


def _can_be_rated(post: Message) -> bool:
    return "Helpful" in post.buttons


def _has_quotes(post: Message) -> bool:
    return "↗" in post.text
