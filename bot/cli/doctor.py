"""`threadmirror doctor`."""

import os
import shutil
from collections.abc import Callable, Iterator
from difflib import get_close_matches

import typer

from bot.cli.setup import load_settings, open_engine
from bot.findings import Finding, Status, failure, warning
from bot.settings import Settings
from bot.terminal.text import printable
from engine.errors import ThreadmirrorError

SOMETHING_FAILED = 1
_PREFIX = "THREADMIRROR_"
_COLOURS = {Status.OK: "green", Status.WARNING: "yellow", Status.FAILED: "red"}
_MARGIN = 9


def doctor() -> None:
    """Check the set-up, and name the remedy for each fault."""
    has_failed = False
    for finding in _findings():
        _print(finding)
        has_failed |= finding.status is Status.FAILED
    if has_failed:
        raise typer.Exit(SOMETHING_FAILED)


def _platform_checks() -> list[Callable[[Settings], list[Finding]]]:
    """Each finds nothing if its platform has no credentials."""
    from bot.platforms.discord.checks import check_discord
    from bot.platforms.reddit.checks import check_reddit

    return [check_discord, check_reddit]


def _findings() -> Iterator[Finding]:
    """The models come last, because on a first run they are downloaded."""
    try:
        settings = load_settings()
    except ThreadmirrorError as error:
        yield failure("Settings", str(error), "Correct that in the environment or in `.env`.")
        return
    yield Finding("Settings", "All values are valid.")
    yield from _unknown_settings()
    yield _database(settings)
    yield from _platforms(settings)
    yield from _models(settings)


def _unknown_settings() -> Iterator[Finding]:
    """A misspelt name is ignored in silence everywhere else."""
    from dotenv import dotenv_values

    known = [name.upper() for name in Settings.model_fields]
    given = {name.upper() for name in [*os.environ, *dotenv_values(".env")]}
    for name in sorted(each.removeprefix(_PREFIX) for each in given if each.startswith(_PREFIX)):
        if name not in known:
            meant = get_close_matches(name, known, n=1)
            remedy = f"Did you mean {_PREFIX}{meant[0]}?" if meant else "Remove it."
            yield warning("Settings", f"{_PREFIX}{name} is not a setting.", remedy)


def _database(settings: Settings) -> Finding:
    from bot.store.database import open_database

    try:
        with open_database(settings.database_url.get_secret_value()) as database:
            return Finding("Database", f"{database.url.database} ({database.name}) is up to date.")
    except ThreadmirrorError as error:
        remedy = (
            "Check THREADMIRROR_DATABASE_URL: a SQLite file's folder must be writable, and a "
            "PostgreSQL server must be running and let this user create tables."
        )
        return failure("Database", str(error), remedy)


def _platforms(settings: Settings) -> list[Finding]:
    remedy = (
        "Set THREADMIRROR_DISCORD_TOKEN to your bot's token from "
        "https://discord.com/developers/applications. Only `threadmirror run` needs it."
    )
    found = [finding for check in _platform_checks() for finding in check(settings)]
    return found or [failure("Platforms", "None has credentials.", remedy)]


def _models(settings: Settings) -> Iterator[Finding]:
    try:
        engine = open_engine(settings)
        engine.warm_up()
        engine.mirror("I moved to a new city and know nobody here.")
    except (ThreadmirrorError, OSError) as error:
        remedy = (
            "They depend on THREADMIRROR_DEVICE, on THREADMIRROR_CATALOGUE, on a writable "
            "THREADMIRROR_CACHE_DIR, and the first time on reaching huggingface.co."
        )
        yield failure("Models", str(error), remedy)
        return
    characters = len(engine.characters())
    yield Finding("Models", f"They run from {settings.cache_dir}, with {characters:,} characters.")
    yield _device(settings, engine.provider)


def _device(settings: Settings, provider: str) -> Finding:
    from engine.runtime.device import CPU, choose_device

    detail = f"The models loaded on {provider}."
    if settings.device == "auto" and provider == CPU.provider and shutil.which("nvidia-smi"):
        try:
            choose_device("cuda")
        except ThreadmirrorError as error:
            return warning("Device", f"{detail} NVIDIA's driver is here, but unused.", str(error))
    return Finding("Device", detail)


def _print(finding: Finding) -> None:
    """Servers and channels are named by strangers. Lines aren't wrapped, so links stay whole."""
    status = typer.style(finding.status.ljust(_MARGIN), fg=_COLOURS[finding.status])
    typer.echo(status + printable(f"{finding.subject}: {finding.detail}"))
    if finding.remedy:
        typer.echo(" " * _MARGIN + printable(finding.remedy))
