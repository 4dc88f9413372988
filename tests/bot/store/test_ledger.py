from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import UTC, datetime, timedelta, timezone

import pytest
import sqlalchemy as sa

from bot.request import Kind, Lane, Length, Options, Refusal, Request
from bot.store.ledger import KEEP, LEASE, Ledger
from bot.store.quotes import Quote, Quotes
from bot.store.tables import deliveries, quotes

START = datetime(2027, 1, 4, 9, tzinfo=UTC)
MENTION = Request("discord", Kind.MIRROR, "1", "server", "channel", "asker", START)
COMMAND = replace(
    MENTION, kind=Kind.SUMMARY, reply_token="token", expires_at=START + timedelta(minutes=15)
)


class Clock:
    now = START

    def __call__(self):
        return self.now


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def ledger(either_database, clock):
    return Ledger(either_database, "discord", clock)


def column(database, name):
    with database.connect() as connection:
        return connection.execute(sa.select(name)).scalars().all()


def answered(ledger, request):
    ledger.add(request)
    ledger.finish(ledger.claim(request.lane), "answer")


def test_a_request_comes_back_as_it_went_in(ledger):
    in_india = START.astimezone(timezone(timedelta(hours=5, minutes=30)))
    request = replace(
        COMMAND,
        asked_at=in_india,
        sources=("a", "b"),
        refusal=Refusal.BUSY,
        options=Options(since=in_india, length=Length.LONG),
    )
    ledger.add(request)
    assert ledger.claim(Lane.NOTICES).request == request


def test_a_request_is_known_even_after_its_answer(ledger, clock):
    answered(ledger, MENTION)
    clock.now += LEASE * 2
    assert not ledger.add(MENTION)
    assert ledger.claim(Lane.STORIES) is None


def test_lanes_and_platforms_keep_to_their_own(ledger, either_database, clock):
    ledger.add(MENTION)
    assert ledger.claim(Lane.READING) is None
    assert Ledger(either_database, "other", clock).claim(Lane.STORIES) is None
    assert ledger.claim(Lane.STORIES).request == MENTION


def test_a_lease_holds_while_renewed_and_lapses_when_not(ledger, clock):
    ledger.add(MENTION)
    claim = ledger.claim(Lane.STORIES)
    clock.now += LEASE * 0.9
    assert ledger.renew(claim)
    clock.now += LEASE * 0.9
    assert ledger.claim(Lane.STORIES) is None
    clock.now += LEASE * 0.2
    assert ledger.claim(Lane.STORIES).attempt == 2


def test_a_worker_that_lost_its_lease_can_change_nothing(ledger, clock):
    ledger.add(MENTION)
    late = ledger.claim(Lane.STORIES)
    clock.now += LEASE
    current = ledger.claim(Lane.STORIES)
    ledger.release(late)
    assert ledger.claim(Lane.STORIES) is None
    ledger.drop(late)
    assert not ledger.renew(late)
    assert ledger.renew(current)


def test_a_held_request_waits_for_its_acknowledgement(ledger):
    ledger.add(COMMAND, hold=timedelta(seconds=5))
    assert ledger.claim(Lane.READING) is None
    ledger.end_hold(COMMAND)
    assert ledger.claim(Lane.READING).attempt == 1


def test_racing_workers_add_and_claim_each_request_once(ledger):
    requests = [replace(MENTION, id=str(number)) for number in range(30)]

    def claim_all(_):
        return [claim.request.id for claim in iter(lambda: ledger.claim(Lane.STORIES), None)]

    with ThreadPoolExecutor(4) as pool:
        assert sum(pool.map(ledger.add, sorted(requests * 2, key=lambda r: r.id))) == 30
        claimed = [each for batch in pool.map(claim_all, range(4)) for each in batch]
    assert sorted(claimed) == sorted(request.id for request in requests)


def test_a_flood_in_one_server_does_not_hold_up_another(ledger, clock):
    for number in range(10):
        ledger.add(replace(MENTION, id=str(number)))
    clock.now += timedelta(milliseconds=100)
    ledger.add(replace(MENTION, id="quiet", server_id="another"))
    assert [ledger.claim(Lane.STORIES).request.id for _ in range(3)] == ["0", "quiet", "1"]


def test_purging_forgets_spent_tokens_and_then_old_requests(ledger, either_database, clock):
    answered(ledger, COMMAND)
    Quotes(either_database, "discord").note(COMMAND, [Quote("a", "a", "channel", "author", "")])
    ledger.purge()
    assert column(either_database, deliveries.c.reply_token) == ["token"]
    clock.now = COMMAND.expires_at
    ledger.purge()
    assert column(either_database, deliveries.c.reply_token) == [None]
    clock.now += KEEP
    ledger.purge()
    assert column(either_database, deliveries.c.key) == []
    assert column(either_database, quotes.c.message_id) == []
