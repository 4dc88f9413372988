"""What a check of the set-up found."""

from dataclasses import dataclass
from enum import StrEnum


class Status(StrEnum):
    OK = "ok"
    WARNING = "warning"
    """The bot works, but something may not be as its operator meant."""
    FAILED = "failed"


@dataclass(frozen=True)
class Finding:
    subject: str
    detail: str
    status: Status = Status.OK
    remedy: str = ""


def warning(subject: str, detail: str, remedy: str) -> Finding:
    return Finding(subject, detail, Status.WARNING, remedy)


def failure(subject: str, detail: str, remedy: str) -> Finding:
    return Finding(subject, detail, Status.FAILED, remedy)
