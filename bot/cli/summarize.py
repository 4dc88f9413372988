"""The `summarize` command."""

import io
import sys
import warnings
from dataclasses import asdict
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.setup import load_settings, open_engine, print_json
from bot.terminal.text import printable
from engine.errors import InputError
from engine.summary.options import Method, Reduction, SummaryOptions
from engine.summary.result import Summary
from engine.threads.thread import Thread

if TYPE_CHECKING:
    from engine.summary.views import SentenceMap

PAPER = "The paper's methods and views"


def summarize(
    file: Annotated[str, typer.Argument(help="JSON, JSON Lines, CSV or text; - reads stdin.")],
    points: Annotated[int | None, typer.Option(help="How many quotes.")] = None,
    words: Annotated[int | None, typer.Option(help="Add quotes up to this many words.")] = None,
    focus: Annotated[str | None, typer.Option(help="Favour this subject.")] = None,
    author: Annotated[str | None, typer.Option(help="Quote only this person.")] = None,
    block: Annotated[list[str] | None, typer.Option(help="Never quote this word.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="One JSON object per thread.")] = False,
    method: Annotated[Method, typer.Option(rich_help_panel=PAPER)] = Method.BRIEFING,
    reduction: Annotated[Reduction, typer.Option(rich_help_panel=PAPER)] = Reduction.NONE,
    encoder: Annotated[
        str, typer.Option(help="minilm, labse or an exported model.", rich_help_panel=PAPER)
    ] = "minilm",
    map_file: Annotated[
        Path | None,
        typer.Option("--map", help="Draw the sentences to .html or .png.", rich_help_panel=PAPER),
    ] = None,
    each: Annotated[
        bool,
        typer.Option("--each", help="Show each message's best sentence.", rich_help_panel=PAPER),
    ] = False,
) -> None:
    """Summarise a thread as a few linked quotes, grouped by topic."""
    # The briefing ranks in full dimensions, so with it a reduction can only be meant for the map.
    ranked_in = Reduction.NONE if map_file and method == Method.BRIEFING else reduction
    options = SummaryOptions(
        points, words, focus, author, tuple(block or ()), method=method, reduction=ranked_in
    )
    if each and (map_file or options != SummaryOptions(blocked_words=options.blocked_words)):
        raise InputError("--each goes only with --block, --encoder and --json.")
    if map_file and map_file.suffix.lower() not in (".html", ".png"):
        raise InputError("The map's name must end in .html or .png.")
    threads = _read(file)
    if map_file and len(threads) > 1:
        raise InputError(f"A map shows one thread, and the file holds {len(threads):,}.")
    summarizer = open_engine(load_settings()).summarizer(encoder)
    for thread in threads:
        if each:
            _show(summarizer.best_of_each(thread, options), as_json=as_json)
            continue
        summary = summarizer.summarize(thread, options)
        if map_file:
            _draw(summarizer.sentence_map(thread, options, summary, reduction), map_file)
        _show(summary, as_json=as_json)


def _draw(sentences: "SentenceMap", file: Path) -> None:
    from engine.summary.drawing import as_html, as_png

    drawing = as_png(sentences) if file.suffix.lower() == ".png" else as_html(sentences).encode()
    try:
        file.write_bytes(drawing)
    except OSError as error:
        raise InputError(f"Cannot write {file}: {error.strerror}.") from None


def _read(file: str) -> list[Thread]:
    from engine.threads.files import read_threads

    with warnings.catch_warnings(record=True) as remarks:
        threads = read_threads(file)
    for remark in remarks:
        typer.echo(printable(str(remark.message)), err=True)
    return threads


def _show(summary: Summary, *, as_json: bool) -> None:
    if as_json:
        record = asdict(summary, dict_factory=_with_iso_times)
        print_json(record | {"messages_left_out": summary.messages_left_out})
        return
    from rich.console import Console

    from bot.terminal.summary import print_summary

    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a legacy code page has no emoji
    console = Console()
    print_summary(console, summary)
    console.print()


def _with_iso_times(fields: list[tuple[str, object]]) -> dict[str, object]:
    return {key: v.isoformat() if isinstance(v, datetime) else v for key, v in fields}
