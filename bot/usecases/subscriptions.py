"""Taking out, changing and ending a digest. The platform has checked access to the channels."""

import secrets
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from bot.request import Kind, Options, Request
from bot.schedule import Schedule
from bot.store.store import Store
from bot.store.subscriptions import Pause, Recipient, Subscription
from bot.usecases import notices
from bot.usecases.answers import Notice
from engine.errors import InputError

MOST_SOURCES = 10
LONGEST_PERIOD = timedelta(days=14)
"""After a longer silence, a digest reads only this far back."""

NONE = Notice("There is no such digest.")
PAUSED = Notice("Paused. Nothing is sent until the digest is resumed.")
ENDED = Notice("Unsubscribed. That digest won't be sent again.")

Namer = Callable[[str], str]
"""Writes a channel's id as the platform links to it."""

_PAUSES = {
    None: "",
    Pause.ASKED: " (paused)",
    Pause.UNDELIVERABLE: " (paused, because I couldn't deliver it)",
}


def subscribe(
    store: Store, server_id: str, recipient: Recipient, sources: Sequence[str], schedule: Schedule
) -> Subscription:
    """Add these channels to the recipient's digest of the server, and set its schedule."""
    if store.servers.rules(server_id).excludes(*sources):
        raise InputError(notices.EXCLUDED.text)
    earlier = next(iter(store.subscriptions.of(recipient, server_id)), None)
    sources = tuple(dict.fromkeys([*(earlier.sources if earlier else ()), *sources]))
    if not 1 <= len(sources) <= MOST_SOURCES:
        raise InputError(f"A digest reads 1 to {MOST_SOURCES} channels.")
    due = schedule.next_after(store.now())
    # From the due time before, so that the first digest shares its reading with everyone else's.
    start = schedule.latest(store.now())
    store.subscriptions.save(
        Subscription(
            secrets.token_hex(6),
            server_id,
            recipient.id,
            recipient.is_private,
            sources,
            schedule,
            start,
            due,
        )
    )
    return store.subscriptions.of(recipient, server_id)[0]


def usual_schedule(store: Store, recipient: Recipient, server_id: str) -> Schedule:
    """What the recipient chose before, here or else anywhere. It fills in what they leave out."""
    known = store.subscriptions.of(recipient, server_id) or store.subscriptions.of(recipient)
    return known[0].schedule if known else Schedule()


def unsubscribe(
    store: Store, subscriptions: Collection[Subscription], source_id: str | None = None
) -> Notice:
    """End these digests, or take one channel out of them."""
    affected = [each for each in subscriptions if source_id in (None, *each.sources)]
    is_ended = True
    for each in affected:
        if source_id and (rest := tuple(s for s in each.sources if s != source_id)):
            store.subscriptions.save(replace(each, sources=rest))
            is_ended = False
        else:
            store.subscriptions.remove(each.id)
    if not affected:
        return NONE
    return ENDED if is_ended else Notice("That channel is out of the digest. The rest carry on.")


def pause(store: Store, subscriptions: Collection[Subscription]) -> Notice:
    for each in subscriptions:
        store.subscriptions.pause(each.id, Pause.ASKED)
    return PAUSED if subscriptions else NONE


def resume(store: Store, subscriptions: Collection[Subscription]) -> Notice:
    for each in subscriptions:
        if each.pause:
            due = each.schedule.next_after(store.now())
            store.subscriptions.save(replace(each, pause=None, next_due=due))
    return Notice("Resumed. The next digest comes at its usual time.") if subscriptions else NONE


def describe(subscription: Subscription, name: Namer) -> str:
    sources = ", ".join(map(name, subscription.sources))
    where = (
        "by private message" if subscription.is_private else f"in {name(subscription.recipient_id)}"
    )
    return f"{sources}, {subscription.schedule}, {where}{_PAUSES[subscription.pause]}"


def due_request(subscription: Subscription, platform: str, now: datetime) -> Request:
    """However many due times were missed, there is one digest, up to the latest of them."""
    due = subscription.schedule.latest(now)
    is_private = subscription.is_private
    return Request(
        platform=platform,
        kind=Kind.DIGEST,
        id=f"{subscription.id}-{subscription.schedule.day_of(due):%Y%m%d}",
        server_id=subscription.server_id,
        channel_id="" if is_private else subscription.recipient_id,
        asker_id=subscription.recipient_id if is_private else "",
        asked_at=due,
        sources=subscription.sources,
        options=Options(since=max(subscription.covered_until, due - LONGEST_PERIOD), until=due),
        is_private=is_private,
        subscription_id=subscription.id,
    )


def subscription_behind(store: Store, request_id: str) -> list[Subscription]:
    """Find it from a digest's id alone, which works long after the ledger has forgotten that."""
    found = store.subscriptions.find(request_id.partition("-")[0])
    return [found] if found else []
