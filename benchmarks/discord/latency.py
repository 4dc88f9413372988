"""Times acknowledgements and mirrors while 10,000 messages are summarised."""

import asyncio
import os
import tempfile
import time
from collections.abc import Callable, Iterator
from datetime import timedelta
from itertools import count, cycle
from pathlib import Path
from typing import Annotated

import numpy as np
import typer
from discord.utils import snowflake_time

from benchmarks.discord.standin import STORIES, Recorded, is_final
from benchmarks.process import BotProcess
from benchmarks.summaries.corpus import long_chat
from benchmarks.tables import print_table
from engine.threads.thread import Thread
from tests.standins.discord.interactions import Interaction
from tests.standins.discord.scenes import chat
from tests.standins.discord.world import Channel, Message, Person

MESSAGES = 10_000
COMMANDS_PER_SECOND = 10
_SECONDS_BETWEEN_MIRRORS = 1
_SECONDS_AT_REST = 15

_Seconds = list[float]


class Scene:
    def __init__(self, discord: Recorded) -> None:
        self.discord = discord
        self.small = discord.channel("general")
        self._stories = discord.channel("stories")
        self._moderator = discord.person("imke", is_moderator=True)
        self._texts = (f"{story} It is day {n}." for n, story in zip(count(1), cycle(STORIES)))

    async def long_channel(self, thread: Thread) -> Channel:
        discord, sent = self.discord, {}
        channel = discord.channel("long")
        people = {name: discord.person(name) for name in {m.author for m in thread.messages}}
        for place, each in enumerate(thread.messages):
            sent[each.id] = await discord.say(
                people[each.author],
                channel,
                each.text[:2000],
                reply_to=sent.get(each.reply_to),
                ago=timedelta(hours=20, seconds=-5 * place),
            )
        return channel

    async def summarize(self, channel: Channel) -> Interaction:
        return await self.discord.command(self._moderator, channel, "summarize")

    async def pester(self, bot: BotProcess, is_over: Callable[[], bool]) -> dict[str, _Seconds]:
        """Requests come by the clock, so a stall is felt by all that fall into it."""
        commands: list[Interaction] = []
        mentions: list[Message] = []
        names = cycle(["catchup", "digest list", "mirror", "digest list", "privacy opt-in"])
        for tick in _ticks():
            await asyncio.sleep(tick)
            if is_over():
                break
            if len(commands) % (COMMANDS_PER_SECOND * _SECONDS_BETWEEN_MIRRORS) == 0:
                story = next(self._texts)
                mentions.append(await self.discord.mention(self._person(), self._stories, story))
            commands.append(await self.discord.command(self._person(), self.small, next(names)))
        await bot.until(lambda: all(map(self._reply, mentions)))
        return {
            "Acknowledgement": await bot.until(lambda: self._waits(commands)),
            "Mirror": [_seconds_between(each, self._reply(each)) for each in mentions],
        }

    def history_calls(self, channel: Channel) -> int:
        return sum(call.path == f"/channels/{channel.id}/messages" for call in self.discord.record)

    def _waits(self, commands: list[Interaction]) -> _Seconds:
        """Empty until all have come. One that Discord refused as too late counts too."""
        calls = (call for call in self.discord.record if call.path.endswith("/callback"))
        came = {call.path.split("/")[3]: call.time for call in calls}
        if not all(each.token in came for each in commands):
            return []
        return [(came[each.token] - each.created_at).total_seconds() for each in commands]

    def _reply(self, mention: Message) -> Message | None:
        return next((m for m in self._stories.messages.values() if m.reply_to is mention), None)

    def _person(self) -> Person:
        return self.discord.person(f"person{len(self.discord.people)}")


def _ticks() -> Iterator[float]:
    start = time.monotonic()
    return (start + n / COMMANDS_PER_SECOND - time.monotonic() for n in count())


def _seconds_between(first: Message | Interaction, second: Message) -> float:
    return (snowflake_time(second.id) - snowflake_time(first.id)).total_seconds()


async def _measure(thread: Thread, rounds: int, folder: Path) -> None:
    async with Recorded() as discord:
        scene = Scene(discord)
        await chat(discord, scene.small, script="trips")
        channels = [await scene.long_channel(thread) for _ in range(rounds)]
        async with BotProcess(folder, discord.settings()) as bot:
            await bot.until(lambda: "listening on Discord" in bot.log.read_text())
            first = await scene.summarize(scene.small)
            await bot.until(lambda: is_final(first))
            end = time.monotonic() + _SECONDS_AT_REST
            at_rest = await scene.pester(bot, lambda: time.monotonic() > end)
            busy: dict[str, _Seconds] = {name: [] for name in at_rest}
            summaries = [await _round(scene, bot, channel, busy) for channel in channels]
    rows = [_spread(f"{name}, no long summary", times) for name, times in at_rest.items()]
    rows += [_spread(f"{name}, during one", times) for name, times in busy.items()]
    print_table(["Seconds until", "Count", "Median", "p95", "p99", "Slowest"], rows)
    print_table(["Summary: seconds", "History calls", "Again: seconds", "History calls"], summaries)
    print(f"Load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores.")


async def _round(
    scene: Scene, bot: BotProcess, channel: Channel, times: dict[str, _Seconds]
) -> list[str]:
    """Summarise under fire, and then once more after a new message."""
    row = []
    for is_first in (True, False):
        calls, start = scene.history_calls(channel), time.monotonic()
        summary = await scene.summarize(channel)
        is_done = lambda summary=summary: is_final(summary)  # noqa: E731
        pestering = asyncio.create_task(scene.pester(bot, is_done)) if is_first else None
        await bot.until(is_done)
        row += [f"{time.monotonic() - start:.1f}", str(scene.history_calls(channel) - calls)]
        if "↗" not in summary.text:
            raise RuntimeError(f"No summary came, but: {summary.text}")
        for name, seconds in (await pestering if pestering else {}).items():
            times[name] += seconds
        await scene.discord.say(scene.discord.owner, channel, "One more thing about all that.")
    return row


def _spread(name: str, seconds: _Seconds) -> list[object]:
    figures = np.percentile(seconds, [50, 95, 99, 100], method="higher")
    return [name, len(seconds), *(f"{figure:.2f}" for figure in figures)]


def main(
    data: Annotated[Path, typer.Option(exists=True, help="The folder of public data sets.")],
    rounds: Annotated[int, typer.Option(min=1, max=9, help="Each has a channel of its own.")] = 5,
) -> None:
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(_measure(long_chat(data, MESSAGES), rounds, Path(folder)))


if __name__ == "__main__":
    typer.run(main)
