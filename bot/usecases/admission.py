"""Who may ask for what, how often, and how much may wait."""

from dataclasses import dataclass, replace
from datetime import timedelta

from bot.request import Kind, Lane, Refusal, Request
from bot.rules import Rules
from bot.store.store import Store

MAX_BACKLOG = {Lane.STORIES: 1000, Lane.READING: 50}
"""For each server. Scheduled digests have no limit, as each subscription has one at a time."""

_COOLDOWN = timedelta(hours=1)
_FOR_MODERATORS = {Kind.SUMMARY, Kind.OVERVIEW}
_SAID_ONCE = {Refusal.PAUSED, Refusal.SWITCHED_OFF, Refusal.COOLING_DOWN}
_MOST_REPEATS = 5
"""Of any other notice, for one person in one channel and hour."""


@dataclass(frozen=True)
class Rights:
    """What the platform lets the asker do in the place where they ask."""

    moderate: bool = False
    read_history: bool = False
    roles: frozenset[str] = frozenset()

    def moderates_under(self, rules: Rules) -> bool:
        return self.moderate or not self.roles.isdisjoint(rules.moderator_roles)


MEMBER = Rights()


def judged(request: Request, rights: Rights, store: Store) -> Request:
    """Give the request its refusal, if it has earned one."""
    if request.subscription_id:
        return request
    rules = store.servers.rules(request.server_id)
    refusal = (
        _forbidden(request, rights, rules)
        or request.refusal
        or _too_much(request, rights, rules, store)
    )
    if refusal is None:
        return request
    most = 1 if refusal in _SAID_ONCE else _MOST_REPEATS
    # A command waits visibly for its answer, and a full queue is not the asker's doing.
    may_be_silent = not request.reply_token and refusal is not Refusal.BUSY
    was_told = may_be_silent and store.usage.notices_before(request, refusal, _COOLDOWN) >= most
    return replace(request, refusal=refusal, was_told=was_told or request.was_told)


def _forbidden(request: Request, rights: Rights, rules: Rules) -> Refusal | None:
    # Whoever was shown a summary may have its next topics, if they can read the channel.
    needs_moderator = request.kind in _FOR_MODERATORS and not request.options.already_shown
    if needs_moderator and not rights.moderates_under(rules):
        return Refusal.NOT_A_MODERATOR
    if rules.is_paused:
        return Refusal.PAUSED
    reads_here = request.kind in {Kind.SUMMARY, Kind.CATCH_UP} and not request.sources
    if reads_here and not rights.read_history:
        return Refusal.MAY_NOT_READ
    is_mirror = request.kind in {Kind.MIRROR, Kind.SHARE}
    if is_mirror and not rules.mirrors_in(request.channel_id, *request.within):
        return Refusal.SWITCHED_OFF
    return None


def _too_much(request: Request, rights: Rights, rules: Rules, store: Store) -> Refusal | None:
    allowed = rules.stories_per_hour if request.lane is Lane.STORIES else rules.readings_per_hour
    has_cooldown = allowed and not rights.moderates_under(rules)
    if has_cooldown and store.usage.accepted_before(request, _COOLDOWN) >= allowed:
        return Refusal.COOLING_DOWN
    if store.ledger.backlog(request) >= MAX_BACKLOG[request.lane]:
        return Refusal.BUSY
    return None
