"""What people may do with an answer: rate it, delete it, or ask for more of it."""

from collections.abc import Collection
from dataclasses import replace

from bot.request import Request
from bot.store.store import Store
from bot.usecases.admission import Rights
from bot.usecases.answers import Notice
from engine.errors import InputError

NOT_YOURS_TO_DELETE = Notice("Only who asked, the story's author or a moderator can delete this.")
TOO_OLD = "That answer is too old to continue. Please ask afresh."


def rate(store: Store, server_id: str, key: str, person_id: str, *, is_helpful: bool) -> Notice:
    store.feedback.give(person_id, key, server_id, is_helpful=is_helpful)
    return Notice("Thank you, I'm glad." if is_helpful else "Thank you, and sorry that it missed.")


def may_delete(
    store: Store, server_id: str, owner_ids: Collection[str], person_id: str, rights: Rights
) -> bool:
    """The owners are who asked, and whose story it was."""
    return person_id in owner_ids or rights.moderates_under(store.servers.rules(server_id))


def more_of(store: Store, key: str, asking: Request) -> Request:
    """Make `asking` the next topics of an earlier answer, read with this asker's own access."""
    earlier = store.ledger.find(key)
    if earlier is None or not (earlier.sources or earlier.channel_id):
        raise InputError(TOO_OLD)
    shown = store.quotes.shown_by(earlier).union(earlier.options.already_shown)
    options = replace(earlier.options, until=earlier.until, with_map=False)
    return replace(
        asking,
        kind=earlier.kind,
        server_id=earlier.server_id,
        sources=earlier.sources or (earlier.channel_id,),
        options=replace(options, already_shown=tuple(sorted(shown))),
        is_private=True,
    )
