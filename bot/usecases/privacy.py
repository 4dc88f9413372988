"""What anyone may ask about their own words and data."""

import json
from dataclasses import asdict

from bot.store.store import Store
from bot.store.subscriptions import Recipient
from bot.usecases.answers import Notice


def opt_out(store: Store, person_id: str) -> Notice:
    # In this order: an answer on its way looks for opt-outs after it has noted its quotes.
    store.opt_outs.add(person_id)
    store.quotes.withdraw_author(person_id)
    return Notice(
        "You're opted out, everywhere I run. I won't quote you, and nobody else can have your "
        "words mirrored. I'm also taking your quotes out of my posts of the last 7 days."
    )


def opt_in(store: Store, person_id: str) -> Notice:
    store.opt_outs.remove(person_id)
    return Notice("You're opted in again. Summaries and digests may quote you from now on.")


def data_of(store: Store, person_id: str) -> str:
    """Everything that is stored under this person's id, as JSON."""
    requests = [asdict(request) for request in store.usage.asked_by(person_id)]
    data = {
        "platform": store.platform,
        "id": person_id,
        "opted_out": bool(store.opt_outs.among([person_id])),
        "digests": [asdict(each) for each in store.subscriptions.of(Recipient(person_id))],
        "requests": [{k: v for k, v in each.items() if k != "reply_token"} for each in requests],
        "quoted_messages": store.quotes.by_author(person_id),
        "found_helpful": store.feedback.given_by(person_id),
    }
    return json.dumps(data, indent=2, default=str)


def forget(store: Store, person_id: str) -> Notice:
    """An opt-out stays: forgetting it would have the bot quote someone who asked it not to."""
    for subscription in store.subscriptions.of(Recipient(person_id)):
        store.subscriptions.remove(subscription.id)
    store.feedback.forget(person_id)
    store.quotes.forget_author(person_id)
    store.usage.forget(person_id)
    then = (
        "All I keep is that you opted out. Opt in to have that forgotten too."
        if store.opt_outs.among([person_id])
        else "Later summaries may quote you again, unless you opt out."
    )
    return Notice(
        "Done. Your digests, ratings and requests are forgotten, and I'm taking your quotes out "
        f"of my posts of the last 7 days. {then}"
    )
