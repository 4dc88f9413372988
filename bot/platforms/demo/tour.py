"""Plays three requests through the real ledger and use cases, and prints the answers."""

import asyncio
from dataclasses import replace
from datetime import datetime

import sqlalchemy as sa
from rich.console import Console
from rich.rule import Rule
from rich.text import Text

from bot.delivery.dispatcher import Dispatcher
from bot.platforms.demo.community import Community, load_community
from bot.platforms.demo.platform import DemoPlatform
from bot.request import Kind, Request
from bot.terminal.digest import print_digest
from bot.terminal.mirror import print_mirror
from bot.terminal.summary import print_summary
from bot.usecases.admission import Rights
from bot.usecases.answers import Answer, Digest, Notice, Reflection, Report
from bot.usecases.inference import Inference
from engine.errors import SetupError

NEXT_STEPS = {
    'threadmirror mirror "your story"': "find your own characters",
    "threadmirror summarize FILE": "summarise a saved thread",
    "threadmirror run": "start the bot on Discord",
}


async def tour(console: Console, inference: Inference, database: sa.Engine) -> None:
    now = datetime.now().astimezone()
    community = load_community(now)
    platform = DemoPlatform(community)
    dispatcher = Dispatcher(platform, inference, database)
    console.print(f"[bold]{community.name}[/] is an invented climbing club. ", end="")
    console.print("The answers below are worked out now, on this machine.")
    work = asyncio.create_task(dispatcher.run())
    try:
        for title, cue, request in _scenes(community, now):
            _heading(console, title)
            console.print(cue, end="\n\n")
            await dispatcher.submit(request, Rights(moderate=True, read_history=True))
            _print(console, await platform.answers.get())
    finally:
        work.cancel()
        await asyncio.wait([work])
    _heading(console, "Your turn")
    for command, purpose in NEXT_STEPS.items():
        console.print(Text.assemble((f"{command:<35}", "bold"), (purpose, "dim")))


def _scenes(community: Community, now: datetime) -> list[tuple[str, Text, Request]]:
    story = community.mention
    mention = Request(
        platform=DemoPlatform.name,
        kind=Kind.MIRROR,
        id="1",
        server_id=community.name,
        channel_id="general",
        asker_id=story.author,
        asked_at=now,
    )
    channels = ", ".join(channel.title for channel in community.channels.values())
    return [
        ("A member tells their story", _says(story.author, "@threadmirror", story.text), mention),
        (
            "A moderator catches up",
            _says(community.moderator, "/summarize"),
            replace(mention, kind=Kind.SUMMARY, asker_id=community.moderator),
        ),
        (
            "A digest of the day",
            Text(f"The busiest topics in {channels}", "bold"),
            replace(mention, kind=Kind.DIGEST, sources=tuple(community.channels)),
        ),
    ]


def _says(name: str, call: str, words: str = "") -> Text:
    return Text.assemble((f"{name}: ", "bold green"), (call, "bold magenta"), f" {words}".rstrip())


def _heading(console: Console, title: str) -> None:
    console.print()
    console.print(Rule(Text(title, "bold yellow"), align="left", style="dim"))
    console.print()


def _print(console: Console, answer: Answer) -> None:
    match answer:
        case Reflection(mirror):
            print_mirror(console, mirror)
        case Report(summary):
            print_summary(console, summary)
        case Digest():
            print_digest(console, answer)
        case Notice(text):
            raise SetupError(f"The demo got no answer: {text}")
