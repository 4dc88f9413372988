"""Runs the main flows on simcord, a simulation of Discord that shares no code with our stand-in."""

import asyncio
import logging
import tempfile
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime, timedelta
from typing import Any, TypeVar

import discord
import simcord
import typer
import yarl
from simcord.http import client as transport

from benchmarks.discord.standin import STORIES
from bot.cli.setup import load_settings, open_engine
from bot.logs import start_logging
from bot.platforms.demo.community import load_community
from bot.platforms.discord.client import Client
from bot.platforms.discord.held import holding_cache
from bot.store.database import open_database
from bot.usecases.inference import Inference
from tests.standins.discord.scenes import CRISIS

T = TypeVar("T")

_PATIENCE_SECONDS = 100


class _Client(Client):
    """simcord logs in and plays the gateway itself, which leaves the rest of `serve` to do."""

    async def setup_hook(self) -> None:
        self._commands._http = self.http  # the tree still holds the one that simcord replaced
        await self._commands.sync()

    async def work(self) -> None:
        await self._dispatcher.run()


class Flows:
    """Each flow says whether what a person would see is right."""

    def __init__(self, env: simcord.Env) -> None:
        self._env = env
        self._guild = guild = env.create_guild("Pixel Forge")
        self._general = guild.create_text_channel("general")
        self._stories = guild.create_text_channel("stories")
        role = guild.create_role("Mods", permissions=discord.Permissions(manage_messages=True))
        self._moderator = guild.add_member(env.create_user("imke"), roles=[role])
        self._member = guild.add_member(env.create_user("wren"))
        self._said: dict[str, tuple[Any, discord.Message]] = {}

    async def talk(self) -> None:
        people = {}
        for line in load_community(datetime.now(UTC)).channels["general"].messages:
            if line.author not in people:
                people[line.author] = self._guild.add_member(self._env.create_user(line.author))
            self._env.backend.advance_clock(60)
            author, (_, target) = people[line.author], self._said.get(line.reply_to, (None, None))
            message = await author.send(self._general, line.text, reply_to=target)
            self._said[line.id] = author, message

    def all(self) -> dict[str, Callable[[], Awaitable[object]]]:
        return {
            "A mention gets characters, and its buttons rate and delete": self._mention,
            "Someone in danger gets a helpline and no rating": self._crisis,
            "A direct message gets characters": self._direct_message,
            "/mirror answers privately, and Share posts it": self._form,
            "/similar autocompletes and answers": self._similar,
            "/summarize answers privately with linked quotes": self._summary,
            "Summarize from here": self._menu,
            "A deleted quote leaves a public summary": self._correction,
            "A member's @bot summarize is refused": self._refusal,
            "/catchup": self._catch_up,
            "A digest comes by DM, and its button unsubscribes": self._digest,
            "/privacy data and /config show": self._settings,
        }

    def keep_time(self) -> None:
        """simcord's clock stands still unless it is moved, and the store uses the real one."""
        behind = (datetime.now(UTC) - self._env.now()).total_seconds()
        self._env.backend.advance_clock(max(0, behind))

    async def _mention(self) -> bool:
        reply = await self._reply(self._member, self._stories, STORIES[0])
        thanks = await self._member.click(reply, label="Helpful")
        await self._member.click(reply, label="Delete")
        is_gone = reply.id not in [each.id for each in self._stories.history()]
        return _has_characters(reply) and thanks.ephemeral and is_gone

    async def _crisis(self) -> bool:
        reply = await self._reply(self._member, self._stories, CRISIS)
        labels = [button.label for row in reply.components for button in row.children]
        return "findahelpline" in reply.content and labels == ["Delete"]

    async def _direct_message(self) -> bool:
        asked = await self._member.send_dm(STORIES[1])
        return _has_characters(await self._reply_to(asked, self._member.user.dm_channel))

    async def _form(self) -> bool:
        form = await self._member.slash(self._stories, "mirror")
        private = await self._answer(self._member.submit_modal(form, {"story": STORIES[1]}))
        shared = await self._answer(self._member.click(private, label="Share"))
        return private.ephemeral and not shared.ephemeral and _has_characters(shared)

    async def _similar(self) -> bool:
        choices = await self._member.autocomplete(self._stories, "similar", "character", "an")
        asking = self._member.slash(self._stories, "similar", character=choices[0]["value"])
        return _has_characters(await self._answer(asking))

    async def _summary(self) -> bool:
        answer = await self._answer(self._moderator.slash(self._general, "summarize"))
        return answer.ephemeral and len(self._quoted(answer)) >= 3

    async def _menu(self) -> bool:
        _, start = list(self._said.values())[20]
        asking = self._moderator.context_menu(self._general, "Summarize from here", start)
        quoted = self._quoted(await self._answer(asking))
        return bool(quoted) and all(message.id >= start.id for _, message in quoted)

    async def _correction(self) -> bool:
        answer = await self._answer(self._moderator.slash(self._general, "summarize", public=True))
        author, message = self._quoted(answer)[0]
        await author.delete(message)

        def is_corrected() -> bool:
            [post] = [each for each in self._general.history() if each.id == answer.id]
            return (author, message) not in self._quoted(post) and bool(self._quoted(post))

        return await self._until(is_corrected)

    async def _refusal(self) -> bool:
        reply = await self._reply(self._member, self._stories, "summarize")
        return "Only moderators" in reply.content

    async def _catch_up(self) -> bool:
        answer = await self._answer(self._member.slash(self._general, "catchup"))
        return answer.ephemeral and bool(self._quoted(answer))

    async def _digest(self) -> bool:
        soon = f"{datetime.now(UTC) + timedelta(seconds=65):%H:%M}"
        await self._member.slash(self._general, "digest subscribe", at=soon)
        inbox = self._member.user.dm_channel
        [digest] = await self._until(lambda: [m for m in inbox.history() if self._quoted(m)])
        pressed = await self._member.user.click(digest, label="Unsubscribe")
        return "Unsubscribed" in pressed.response.content

    async def _settings(self) -> bool:
        data = await self._member.slash(self._general, "privacy data")
        shown = await self._moderator.slash(self._general, "config show")
        return data.ephemeral and bool(data.response.attachments) and bool(_text(shown.response))

    async def _reply(self, who: Any, where: Any, text: str) -> discord.Message:
        return await self._reply_to(
            await who.send(where, f"<@{self._env.bot.user.id}> {text}"), where
        )

    async def _reply_to(self, asked: discord.Message, where: Any) -> discord.Message:
        def replies() -> list[discord.Message]:
            posts = (post for post in where.history() if post.reference)
            return [post for post in posts if post.reference.message_id == asked.id]

        [reply] = await self._until(replies)
        return reply

    async def _answer(self, acting: Awaitable[Any]) -> Any:
        result = await acting
        await self._until(
            lambda: result.response and "Reading…" not in (_text(result.response) or "Reading…")
        )
        return result.response

    async def _until(self, condition: Callable[[], T]) -> T:
        async with asyncio.timeout(_PATIENCE_SECONDS):
            while not (value := condition()):
                await asyncio.sleep(0.1)
                self.keep_time()
        return value

    def _quoted(self, post: Any) -> list[tuple[Any, discord.Message]]:
        lines = [line for line in _text(post).splitlines() if "↗" in line]
        return [said for said in self._said.values() if any(f"/{said[1].id})" in x for x in lines)]


def _text(post: Any) -> str:
    return "".join([post.content or "", *(embed.description or "" for embed in post.embeds)])


def _has_characters(post: Any) -> bool:
    return "** · *" in _text(post)


async def _count_failures(client: _Client) -> int:
    failures = 0
    async with simcord.run(client, settle_timeout=_PATIENCE_SECONDS) as env:
        env.backend.advance_clock((datetime.now(UTC) - env.now()).total_seconds() - 2 * 3600)
        flows = Flows(env)
        await flows.talk()
        # Outside simcord's care, because it waits for the bot to fall idle and workers poll.
        workers = asyncio.create_task(client.work())
        for name, flow in flows.all().items():
            flows.keep_time()
            [result] = await asyncio.gather(flow(), return_exceptions=True)
            failures += result is not True
            print("passed" if result is True else f"FAILED ({result!r})", name, flush=True)
        workers.cancel()
        await asyncio.wait([workers])
    return failures


def _join_the_transports() -> None:
    discord.http.Route.BASE = "/api/v10"  # with no host, a call that simcord misses goes nowhere
    # aiohttp sends discord.py's `%40original` as `@original`, and simcord leaves aiohttp out.
    path_of = transport._path_of
    transport._path_of = lambda url: path_of(yarl.URL(url).raw_path)


def main() -> None:
    """Exit with 1 if a flow fails."""
    start_logging(logging.WARNING)
    _join_the_transports()
    settings = load_settings()
    engine = open_engine(settings)
    engine.warm_up()
    with tempfile.TemporaryDirectory() as folder, open_database(f"sqlite:///{folder}/db") as db:
        client = _Client(settings, Inference(engine), db, holding_cache(), message_content=True)
        raise typer.Exit(bool(asyncio.run(_count_failures(client))))


if __name__ == "__main__":
    typer.run(main)
