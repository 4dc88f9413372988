"""What the driver needs of a platform's stand-in. A new platform implements `Stage`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Protocol


@dataclass(frozen=True)
class Occasion:
    """One request or digest period, as people on the platform see it."""

    kind: str
    answers: Callable[[], list[bool]]
    """An entry for each answer: true for what was asked for, false for a notice in its place."""
    is_owed: Callable[[], bool] = lambda: True
    """False while the platform may still turn it away, and for good if it does."""


@dataclass(frozen=True)
class Subscriber:
    server_id: str
    person_id: str
    source_id: str
    """Has had enough talk in the last day to make a digest."""
    digests: Occasion


class Stage(Protocol):
    """It is built from a `Mishaps`, passes every API call through that, and uses its `random`."""

    platform: str

    async def __aenter__(self) -> "Stage": ...

    async def __aexit__(self, *_: object) -> None: ...

    def settings(self) -> Mapping[str, str]:
        """Point the bot at the stand-in. The names have no `THREADMIRROR_`."""

    def is_listening(self) -> bool:
        """Say whether the bot is connected, or has polled since `forget_bot`."""

    async def forget_bot(self) -> None:
        """Its process has been killed."""

    async def prologue(self) -> list[Occasion]:
        """Make the requests that must have been answered before the trouble starts."""

    async def ask(self) -> Occasion:
        """Make one request, of any kind."""

    def subscriber(self) -> Subscriber:
        """Add a person who wants a digest."""

    async def disturb(self) -> str:
        """Upset the way that events arrive, and name what was done."""
