"""What the mirror's benchmarks share."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any

import typer

from bot.cli.setup import load_settings
from engine.files import json_records, read_text
from engine.runtime.models import Models

CASES = Path(__file__).parent / "cases"
Data = Annotated[Path, typer.Option(exists=True, help="The folder of public data sets.")]


def open_models() -> Models:
    settings = load_settings()
    return Models(settings.cache_dir, settings.device)


def records(file: Path) -> list[dict[str, Any]]:
    return [record for _, record in json_records(read_text(file))]


def share(flags: Iterable[object]) -> str:
    hits = [bool(flag) for flag in flags]
    return f"{100 * sum(hits) / len(hits):.1f}% ({sum(hits)} of {len(hits)})"
