"""`threadmirror mirror`"""

import sys
from dataclasses import asdict
from typing import Annotated

import typer
from rich.console import Console
from rich.text import Text

from bot.cli.setup import load_settings, open_engine, print_json
from bot.terminal.mirror import print_mirror
from bot.terminal.text import printable
from engine.errors import InputError
from engine.files import read_text
from engine.mirror.batch import Story, read_batch


def mirror(
    text: Annotated[
        str | None, typer.Argument(help="Your story. Read from standard input if left out.")
    ] = None,
    batch: Annotated[
        str | None, typer.Option(metavar="FILE", help='JSON Lines of {"id", "text"}, or -.')
    ] = None,
    top: Annotated[int, typer.Option(min=1, max=50, help="The most characters to show.")] = 3,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON line a story.")] = False,
) -> None:
    """Find film characters who lived through a story."""
    if text is not None and batch is not None:
        raise InputError("Give a story or --batch, not both.")
    stories = [_one_story(text)] if batch is None else read_batch(batch)
    settings = load_settings()
    engine = open_engine(settings)
    console = Console()
    for story in stories:
        answer = engine.mirror(story.text, top)
        if as_json:
            print_json({"id": story.id, **asdict(answer)})
            continue
        if batch is not None:
            console.rule(Text(printable(str(story.id))), align="left")
        print_mirror(console, answer, settings.local_helplines)


def _one_story(text: str | None) -> Story:
    if text == "-" or (text is None and not sys.stdin.isatty()):
        text = read_text("-")
    if not text or text.isspace():
        raise InputError('There is no story. Try: threadmirror mirror "I lost my job today"')
    return Story("1", text)
