"""Something that the bot owes an answer to. It holds ids and no text, so it may be stored."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum


class Kind(StrEnum):
    MIRROR = "mirror"
    SUMMARY = "summary"
    DIGEST = "digest"


class Refusal(StrEnum):
    """Why a request is answered with a notice instead of being worked on."""

    NOT_A_MODERATOR = "not_a_moderator"
    MAY_NOT_READ = "may_not_read"
    BUSY = "busy"


class Lane(StrEnum):
    """Each lane has its own workers, so quick answers never wait behind slow ones."""

    NOTICES = "notices"
    STORIES = "stories"
    READING = "reading"


@dataclass(frozen=True)
class Request:
    platform: str
    kind: Kind
    id: str
    """Names the occasion: the mention, the command, or a subscriber's period."""
    server_id: str
    channel_id: str
    """Where the answer goes."""
    asker_id: str
    asked_at: datetime
    sources: tuple[str, ...] = ()
    """The channels that a digest reads."""
    reply_token: str | None = None
    """What the platform wants back with the answer, if anything."""
    expires_at: datetime | None = None
    """When the platform stops accepting the answer."""
    refusal: Refusal | None = None

    @property
    def key(self) -> str:
        """The same however often the platform announces the occasion."""
        return f"{self.platform}:{self.kind}:{self.id}"

    @property
    def lane(self) -> Lane:
        if self.refusal:
            return Lane.NOTICES
        return Lane.STORIES if self.kind is Kind.MIRROR else Lane.READING
