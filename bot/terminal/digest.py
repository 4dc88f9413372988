"""Shows a digest in a terminal."""

from rich.console import Console
from rich.text import Text

from bot.terminal.summary import print_point
from bot.terminal.text import printable
from bot.usecases.answers import Digest


def print_digest(console: Console, digest: Digest) -> None:
    for entry in digest.topics:
        facts = f" · {printable(entry.channel)} · {entry.topic.messages:,} messages"
        console.print(Text.assemble((printable(entry.topic.label), "bold cyan"), facts))
        for point in entry.topic.points:
            print_point(console, point)
        console.print()
    coverage = f"Read {digest.messages_read:,} messages in {digest.channels_read} channels."
    console.print(Text(coverage, "dim"))
