"""Times the first `threadmirror demo` on an empty cache, and later calls with their start-up."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

LATER_CALLS = 5


def measure(cache_dir: str, *arguments: str) -> tuple[float, float]:
    """Give the seconds, and the peak resident megabytes of the process with its children."""
    command = [Path(sys.executable).with_name("threadmirror"), *arguments]
    environment = os.environ | {"THREADMIRROR_CACHE_DIR": cache_dir}
    started, peak = time.perf_counter(), 0
    quiet = subprocess.DEVNULL
    process = psutil.Popen(command, env=environment, stdout=quiet, stderr=quiet)
    while process.poll() is None:
        with suppress(psutil.Error):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(member.memory_info().rss for member in family))
        time.sleep(0.05)
    if process.returncode:
        raise SystemExit(f"threadmirror {arguments[0]} exited with {process.returncode}")
    return time.perf_counter() - started, peak / 1e6


def main() -> None:
    with tempfile.TemporaryDirectory() as cache_dir:
        print("First demo: {:.0f} s, {:.0f} MB".format(*measure(cache_dir, "demo")))
        story = "got laid off after 11 years and can't tell my wife"
        calls = [measure(cache_dir, "mirror", story) for _ in range(LATER_CALLS)]
    seconds, megabytes = map(statistics.median, zip(*calls, strict=True))
    print(f"Later mirror: {seconds:.2f} s, {megabytes:.0f} MB")


if __name__ == "__main__":
    main()
