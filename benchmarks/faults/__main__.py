"""`python -m benchmarks.faults`."""

import asyncio
import os
import tempfile
import time
from pathlib import Path
from typing import Annotated

import typer

from benchmarks.faults.discord_stage import DiscordStage
from benchmarks.faults.driver import Plan, run_faults
from benchmarks.faults.reddit_stage import RedditStage
from benchmarks.faults.tally import Outcome, Tally
from benchmarks.tables import print_table

STAGES = {stage.platform: stage for stage in (DiscordStage, RedditStage)}


def main(
    platform: Annotated[str, typer.Option(help=" or ".join(STAGES))] = "discord",
    occasions: Annotated[int, typer.Option(min=1, help="Requests and digests.")] = Plan.occasions,
    kills: Annotated[int, typer.Option(min=0)] = Plan.kills,
    seed: int = Plan.seed,
    most_seconds: float = Plan.most_seconds,
    database_url: Annotated[str | None, typer.Option(help="An empty one, to be filled.")] = None,
    keep: Annotated[Path | None, typer.Option(help="A new folder for the log and SQLite.")] = None,
) -> None:
    """Exit with 1 if an answer was lost or doubled."""
    if platform not in STAGES or kills > occasions:
        raise typer.BadParameter(f"Choose from {list(STAGES)}, with no more kills than occasions.")
    plan = Plan(occasions, kills, seed=seed, most_seconds=most_seconds)
    start = time.monotonic()
    if keep:
        keep.mkdir(parents=True)
    with tempfile.TemporaryDirectory() as folder:
        run = run_faults(STAGES[platform], plan, (keep or Path(folder)).resolve(), database_url)
        tally = asyncio.run(run)
    _print(tally)
    print(
        f"{time.monotonic() - start:.0f} s in all, at a load average of {os.getloadavg()[1]:.1f}."
    )
    raise typer.Exit(bool(tally.total(Outcome.LOST) or tally.total(Outcome.DOUBLED)))


def _print(tally: Tally) -> None:
    kinds = sorted({kind for kind, _ in tally.outcomes})
    rows = [[kind, *(str(tally.outcomes[kind, each]) for each in Outcome)] for kind in kinds]
    print_table(["Kind", *Outcome], [*rows, ["All", *(str(tally.total(o)) for o in Outcome)]])
    print_table(["Fault", "Times"], [[name, str(n)] for name, n in sorted(tally.mishaps.items())])
    print(f"Nothing was left to do {tally.seconds_to_recover:.0f} s after the last request.")


if __name__ == "__main__":
    typer.run(main)
