"""All that the use cases know of a platform."""

from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Protocol

from bot.request import Request
from bot.store.quotes import Correction
from bot.usecases.answers import Answer
from engine.threads.thread import Message, Thread

OnPage = Callable[[int], Awaitable[bool]]
"""Hears how many messages a page held, and says whether there is time for another."""


class UnavailableError(Exception):
    """The platform may do better later. A write that fails so may still have gone through."""


class TooSoonError(UnavailableError):
    """The platform has said how long to wait."""

    def __init__(self, seconds: float) -> None:
        super().__init__()
        self.seconds = seconds


class UndeliverableError(Exception):
    """No answer will ever arrive. The message is logged, so it must hold nobody's words."""


class CannotReadError(Exception):
    """The bot can't read what it was asked to. The message tells the asker the remedy."""


@dataclass(frozen=True)
class Nearby:
    """The messages that a bare mention could mean."""

    pointed_at: Message | None = None
    opening: Message | None = None


@dataclass(frozen=True)
class Source:
    """One run of messages: a channel without its threads, or one thread."""

    id: str
    is_thread: bool = False
    within: tuple[str, ...] = ()
    """What holds it, nearest first."""


@dataclass(frozen=True)
class Window:
    since: datetime
    until: datetime
    """A message of this very moment belongs to the next window."""
    limit: int
    """Beyond this many messages, the oldest or the least valuable are left unread."""
    whole_thread: bool = False
    """Read a thread from its start. Only open-ended channels then stop at `since`."""
    back_to_author: str | None = None
    """Reading may stop at this person's latest message."""


@dataclass(frozen=True)
class Conversation:
    thread: Thread
    told_to_bot: frozenset[str] = frozenset()
    """Ids of the messages that were addressed to the bot."""
    is_partial: bool = False
    """The window's limit or the time cut it short."""


class Platform(Protocol):
    """Any method may raise the three errors above."""

    @property
    def name(self) -> str: ...

    async def words(self, request: Request) -> str | None:
        """What the asker typed: a story without the mention, or a summary's focus.

        None if it was only in memory, and is gone.
        """

    async def nearby(self, request: Request) -> Nearby:
        """Asked only when there are no words."""

    async def sources(
        self, request: Request, channel_id: str | None, window: Window
    ) -> Sequence[Source]:
        """List a channel or thread, and then the threads in it that were active in the window.

        With no channel, list the whole server's. This is where access is checked: list only
        what all who will see the request's answer could read themselves, right now.
        """

    async def read(self, source: Source, window: Window, on_page: OnPage) -> Conversation:
        """Read one source. The result may serve other requests that list it too."""

    async def show_progress(self, request: Request, messages_read: int) -> None:
        """Tell the asker, where that can be done without a second post."""

    async def deliver(self, request: Request, answer: Answer, *, again: bool) -> str:
        """Post the request's one answer.

        With `again`, an earlier attempt may have posted it already. That post is kept or
        replaced, and never joined by a second. Returns the id by which it can be changed later,
        which is empty if it can't be, or only with the reply token.
        """

    async def texts(self, source_id: str, message_ids: Collection[str]) -> Mapping[str, str]:
        """Fetch these messages' text afresh, as `read` gives it, leaving out any that are gone."""

    async def take_out(self, correction: Correction) -> None:
        """Edit a post so that these quotes, and the labels drawn from them, are gone."""
