"""The entry point: lists the commands, and turns what a person can mend into one clear line."""

import atexit
import gc
import sys

import typer

from bot.cli import catalogue
from bot.cli.demo import demo
from bot.cli.doctor import doctor
from bot.cli.mirror import mirror
from bot.cli.run import run
from bot.cli.similar import similar
from bot.cli.summarize import summarize
from bot.terminal.text import printable
from engine.errors import ThreadmirrorError

BAD_INPUT = 2


def build_app() -> typer.Typer:
    app = typer.Typer(
        help="Mirrors your story in film characters, and digests long threads.",
        add_completion=False,
        pretty_exceptions_enable=False,  # they would print local variables, stories among them
    )
    for command in (demo, run, doctor, summarize, mirror, similar):
        app.command()(command)
    catalogue_app = typer.Typer(help="Work with the catalogue of characters.")
    catalogue_app.command()(catalogue.export)
    app.add_typer(catalogue_app, name="catalogue")
    return app


def main() -> None:
    # What is loaded stays, so collecting often, or at the exit, only slows a command down.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    try:
        sys.exit(build_app()(sys.argv[1:] or ["--help"], standalone_mode=False))
    except ThreadmirrorError as error:
        problem = str(error)
    except typer.TyperException as error:
        problem = error.format_message()
    typer.echo(f"threadmirror: {printable(problem)}", err=True)
    sys.exit(BAD_INPUT)
