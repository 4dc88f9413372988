"""Who may ask for what, and how much may wait."""

from dataclasses import dataclass

from bot.request import Kind, Refusal, Request

MAX_BACKLOG = {Kind.MIRROR: 1000, Kind.SUMMARY: 50}
"""For each server. Digests have no limit, as their schedule bounds them."""


@dataclass(frozen=True)
class Rights:
    """What the platform lets the asker do in the place where they ask."""

    moderate: bool = False
    read_history: bool = False


MEMBER = Rights()


def refusal(request: Request, rights: Rights, backlog: int) -> Refusal | None:
    if request.kind is Kind.SUMMARY and not rights.moderate:
        return Refusal.NOT_A_MODERATOR
    if request.kind is Kind.SUMMARY and not rights.read_history:
        return Refusal.MAY_NOT_READ
    if request.kind in MAX_BACKLOG and backlog >= MAX_BACKLOG[request.kind]:
        return Refusal.BUSY
    return None
