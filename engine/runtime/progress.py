"""Progress bars for the slow work of a first run."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

Step = TypeVar("Step")


def with_progress(steps: Sequence[Step], description: str) -> Iterator[Step]:
    """Iterate under a bar on standard error, which leaves standard output to the results."""
    from tqdm import tqdm  # the hub draws its download bar with it too

    layout = "{desc}: {percentage:3.0f}%|{bar}| {elapsed}<{remaining}"
    yield from tqdm(steps, description, bar_format=layout, mininterval=0.5)
