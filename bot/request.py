"""Something that the bot owes an answer to. It holds ids and no text, so it may be stored."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta
from enum import StrEnum

NO_SERVER = ""
"""The server of a request that came in a private message."""
_SAME_INSTANT = timedelta(milliseconds=1)


class Kind(StrEnum):
    MIRROR = "mirror"
    SHARE = "share"
    SIMILAR = "similar"
    SUMMARY = "summary"
    CATCH_UP = "catchup"
    OVERVIEW = "overview"
    DIGEST = "digest"
    RECEIPT = "receipt"


class Refusal(StrEnum):
    """Why a request is answered with a notice instead of being worked on."""

    NOT_A_MODERATOR = "not_a_moderator"
    MAY_NOT_READ = "may_not_read"
    BAD_OPTIONS = "bad_options"
    PAUSED = "paused"
    SWITCHED_OFF = "switched_off"
    COOLING_DOWN = "cooling_down"
    BUSY = "busy"
    THREAD_FULL = "thread_full"


class Lane(StrEnum):
    """Each lane has its own workers, so quick answers never wait behind slow ones."""

    NOTICES = "notices"
    STORIES = "stories"
    READING = "reading"
    SCHEDULED = "scheduled"


class Length(StrEnum):
    SHORT = "short"
    MEDIUM = "medium"
    LONG = "long"


@dataclass(frozen=True)
class Options:
    since: datetime | None = None
    until: datetime | None = None
    """The moment of asking, unless this is a digest's period or an earlier answer's."""
    length: Length | None = None
    author_id: str | None = None
    has_focus: bool = False
    """The focus itself is the asker's words, so the platform is asked for it."""
    with_map: bool = False
    is_sticky: bool = False
    already_shown: tuple[str, ...] = ()
    """Ids of the messages that earlier answers quoted. Their topics are left out."""
    subject_id: str | None = None
    """The message that was picked for the mirror, or the character to find the like of."""


@dataclass(frozen=True)
class Request:
    platform: str
    kind: Kind
    id: str
    """Names the occasion: the mention, the command, or a subscriber's period."""
    server_id: str
    channel_id: str
    """Where it was asked, and where the answer goes unless it is private."""
    asker_id: str
    asked_at: datetime
    sources: tuple[str, ...] = ()
    """The channels to read, if not the one it was asked in."""
    within: tuple[str, ...] = ()
    """What holds that channel, such as a thread's parent. Its settings apply too."""
    options: Options = field(default_factory=Options)
    is_private: bool = False
    """Only the asker sees the answer."""
    subscription_id: str | None = None
    """Set on a digest that its schedule asked for."""
    reply_token: str | None = None
    """What the platform wants back with the answer, if anything."""
    expires_at: datetime | None = None
    """When the platform stops accepting that token."""
    refusal: Refusal | None = None
    was_told: bool = False
    """The asker has had this refusal's notice already."""

    @property
    def key(self) -> str:
        return key_of(self.platform, self.kind, self.id)

    @property
    def lane(self) -> Lane:
        if self.refusal:
            return Lane.NOTICES
        if self.subscription_id:
            return Lane.SCHEDULED
        is_quick = self.kind in {Kind.MIRROR, Kind.SHARE, Kind.SIMILAR, Kind.RECEIPT}
        return Lane.STORIES if is_quick else Lane.READING

    @property
    def until(self) -> datetime:
        """Where reading ends. It is fixed, so that a retry reads the same messages."""
        return self.options.until or self.asked_at + _SAME_INSTANT


def key_of(platform: str, kind: Kind, request_id: str) -> str:
    """The same however often the platform announces the occasion."""
    return f"{platform}:{kind}:{request_id}"
