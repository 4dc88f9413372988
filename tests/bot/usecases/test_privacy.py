import json
from dataclasses import replace

import sqlalchemy as sa

from bot.delivery.corrections import Corrections
from bot.request import Kind
from bot.schedule import Schedule
from bot.store.ledger import KEEP
from bot.store.quotes import Quote, fingerprint
from bot.store.store import Store
from bot.store.subscriptions import Recipient
from bot.store.tables import metadata
from bot.usecases import follow_ups, privacy, subscriptions
from bot.usecases.platform import UnavailableError


def post(club, *messages, answer_id="answer", **fields):
    request = club.request(Kind.SUMMARY, **fields)
    club.store.ledger.add(request)
    quotes = [Quote(m.id, m.id, "general", m.person, fingerprint(m.text)) for m in messages]
    club.store.quotes.note(request, quotes)
    club.store.ledger.finish(club.store.ledger.claim(request.lane), answer_id)
    return request


def to_take_out(club):
    return [set(each.message_ids) for each in club.store.quotes.corrections()]


def said(club):
    return club.community.channels["general"].messages


async def test_an_opt_out_and_a_blocked_word_keep_quotes_out(club):
    best = (await club.ask(Kind.SUMMARY)).summary.points[0]
    privacy.opt_out(club.store, best.author)
    assert best.author not in {quote.author_id for quote in (await club.ask(Kind.SUMMARY)).quotes}
    privacy.opt_in(club.store, best.author)
    assert best in (await club.ask(Kind.SUMMARY)).summary.points
    club.rule(blocked_words=frozenset({max(best.text.split(), key=len).strip(".,?!").lower()}))
    assert best.text not in {point.text for point in (await club.ask(Kind.SUMMARY)).summary.points}


def test_an_opt_out_reaches_the_posts_of_7_days_that_can_be_changed(stored_club, either_database):
    club, message = stored_club, said(stored_club)[0]
    post(club, message)
    post(club, message, id="2", answer_id="")
    privacy.opt_out(Store(either_database, "another platform"), message.person)
    assert to_take_out(club) == []
    club.now += KEEP
    club.store.purge()
    privacy.opt_out(club.store, message.person)
    assert to_take_out(club) == [{message.id}]


async def test_a_recheck_finds_unheard_changes_and_a_failed_correction_waits(stored_club):
    club = stored_club
    kept, edited, deleted = said(club)[:3]
    post(club, kept, replace(edited, text="as it was"), replace(deleted, id="gone"))
    corrections, take_out = Corrections(club.context), club.platform.take_out

    async def fail(_):
        raise UnavailableError

    club.platform.take_out = fail
    assert await corrections.recheck()
    assert not await corrections.correct()
    assert to_take_out(club) == [{edited.id, "gone"}]
    club.platform.take_out = take_out
    assert await corrections.correct()
    assert [quote.message_id for quote in club.store.quotes.standing()] == [kept.id]


def test_my_data_shows_it_all_and_forgetting_leaves_no_trace(stored_club, either_database):
    club, store = stored_club, stored_club.store
    message = replace(said(club)[0], author="wren")
    request = post(club, message, reply_token="secret")
    subscriptions.subscribe(store, "club", Recipient("wren"), ["general"], Schedule())
    for is_helpful in (True, False):
        follow_ups.rate(store, "club", request.key, "wren", is_helpful=is_helpful)
    data = json.loads(privacy.data_of(store, "wren"))
    assert (len(data["digests"]), len(data["requests"])) == (1, 1)
    assert (data["quoted_messages"], data["found_helpful"]) == ([message.id], {request.key: False})
    assert "secret" not in str(data)

    privacy.forget(store, "wren")
    with either_database.connect() as connection:
        rows = [connection.execute(sa.select(table)).all() for table in metadata.sorted_tables]
    assert not any("wren" in str(tuple(row)) for table in rows for row in table)
    assert to_take_out(club) == [{message.id}]
    assert not store.ledger.add(request)
