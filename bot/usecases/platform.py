"""All that the use cases know of a platform."""

from dataclasses import dataclass
from datetime import datetime
from typing import Protocol

from bot.request import Request
from bot.usecases.answers import Answer
from engine.threads.thread import Thread


class UnavailableError(Exception):
    """The platform may do better later. A write that fails so may still have gone through."""


class UndeliverableError(Exception):
    """No answer will ever arrive. The message is logged, so it must hold nobody's words."""


class CannotReadError(Exception):
    """The bot can't read what it was asked to. The message tells the asker the remedy."""


@dataclass(frozen=True)
class Window:
    since: datetime
    until: datetime
    limit: int
    """Beyond this many messages, the oldest are left unread."""
    whole_thread: bool = False
    """Read a thread from its start. Only open-ended channels then stop at `since`."""


@dataclass(frozen=True)
class Conversation:
    thread: Thread
    told_to_bot: frozenset[str] = frozenset()
    """Ids of the messages that were addressed to the bot."""
    is_partial: bool = False
    """The window's limit cut it short."""


class Platform(Protocol):
    """Any method may raise the three errors above."""

    @property
    def name(self) -> str: ...

    async def story(self, request: Request) -> str:
        """What the asker wrote to the bot, without the mention."""

    async def read(self, request: Request, channel_id: str, window: Window) -> Conversation:
        """Read a channel or thread, if all who will see the answer could read it themselves."""

    async def deliver(self, request: Request, answer: Answer, *, again: bool) -> str:
        """Post the request's one answer, and return its id.

        With `again`, an earlier attempt may have posted it already. That post is kept or
        replaced, and never joined by a second.
        """
