"""Who may ask for what, how often, and how much may wait."""

from dataclasses import dataclass, replace
from datetime import timedelta

from bot.request import Kind, Lane, Refusal, Request
from bot.rules import Rules
from bot.store.store import Store

MAX_BACKLOG = {Lane.STORIES: 1000, Lane.READING: 50, Lane.NOTICES: 1000}
"""For each server. Scheduled digests have no limit, as each subscription has one at a time."""

_COOLDOWN = timedelta(hours=1)
_FOR_MODERATORS = {Kind.SUMMARY, Kind.OVERVIEW}
_SAID_ONCE = {Refusal.PAUSED, Refusal.SWITCHED_OFF, Refusal.COOLING_DOWN}
"""To one person in one channel and hour. Other notices may come as often as mirrors."""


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
    request = replace(request, refusal=refusal)
    return replace(request, was_told=request.was_told or _goes_unsaid(request, rules, store))


def _goes_unsaid(refused: Request, rules: Rules, store: Store) -> bool:
    """A silent refusal is still read for danger, which is quick. Posting is what takes time."""
    if refused.reply_token:  # a command waits visibly for its answer
        return False
    if store.ledger.backlog(refused) >= MAX_BACKLOG[Lane.NOTICES]:
        return True
    if refused.refusal is Refusal.BUSY:  # which is not the asker's doing
        return False
    most = 1 if refused.refusal in _SAID_ONCE else rules.stories_per_hour
    return 0 < most <= store.usage.notices_before(refused, _COOLDOWN)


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
