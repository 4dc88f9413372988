"""Times whole summaries in a warm process."""

import resource
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.summaries.corpus import debate, long_chat, sentences_of
from benchmarks.summaries.measures import print_table
from benchmarks.summaries.peers import PEERS
from engine.summary.options import SummaryOptions
from engine.summary.summarizer import Summarizer
from engine.threads.thread import Thread

TIMED_PEERS = ("sumy TextRank", "The paper's pipeline")


def seconds(job: Callable[[], object], runs: int) -> float:
    """Give the median. A job of half a minute or more is timed once."""
    times: list[float] = []
    while len(times) < runs and max(times, default=0) < 30:
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return median(times)


def measure_speed(summarizer: Summarizer, data: Path) -> None:
    def run_peer(name: str, thread: Thread) -> None:
        PEERS[name](sentences_of(thread), "english")

    ours = partial(summarizer.summarize, options=SummaryOptions())
    systems = [ours, *(partial(run_peer, name) for name in TIMED_PEERS)]
    for system in systems:
        system(debate(data, 50))
    rows = []
    for size in (1_000, 5_000):
        thread = debate(data, size)
        own = seconds(partial(ours, thread), runs=7)
        peers = [seconds(partial(system, thread), runs=3) for system in systems[1:]]
        rows.append([f"{size:,}", f"{own:.2f} s", *(f"{t:.1f} s ({t / own:.1f}×)" for t in peers)])
    print_table(["Sentences", "threadmirror", *TIMED_PEERS], rows)


def measure_scale(summarizer: Summarizer, data: Path) -> None:
    """Run this alone: the peak is the whole process's, models included."""
    summarizer.summarize(long_chat(data, 200), SummaryOptions())
    rows = []
    for size in (10_000, 100_000):
        taken = seconds(partial(summarizer.summarize, long_chat(data, size), SummaryOptions()), 3)
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**10
        rows.append([f"{size:,}", f"{taken:.1f} s", f"{peak:,.0f} MB"])
    print_table(["Messages", "Time", "Peak memory"], rows)
