from datetime import UTC, datetime, time, timedelta
from itertools import pairwise

import pytest

from bot.delivery.timetable import Timetable
from bot.request import Kind, Lane
from bot.schedule import Schedule
from bot.store.subscriptions import Recipient
from bot.usecases import follow_ups, notices, subscriptions
from bot.usecases.digest import MAX_TOPICS
from bot.usecases.respond import respond

ALL = ("training", "general", "trips")
WREN = Recipient("wren")
DAY = timedelta(days=1)


def subscribe(club, recipient=WREN, sources=ALL):
    return subscriptions.subscribe(club.store, "club", recipient, sources, Schedule(time(10)))


async def due(club):
    """Run the timetable once, and claim what it queued."""

    async def submit(request):
        club.store.ledger.add(request)

    await Timetable(club.context, submit).queue_digests()
    return list(iter(lambda: club.store.ledger.claim(Lane.SCHEDULED), None))


async def test_the_busiest_topics_come_first_with_one_quote_each(club):
    answer = await club.ask(Kind.DIGEST, sources=ALL)
    sizes = [entry.topic.messages for entry in answer.topics]
    assert 3 <= len(sizes) <= MAX_TOPICS
    assert sizes == sorted(sizes, reverse=True)
    assert {len(entry.topic.points) for entry in answer.topics} == {1}
    assert {"#general", "#trips"} <= {entry.channel for entry in answer.topics}


async def test_more_topics_carries_on_where_the_digest_stopped(club, monkeypatch):
    monkeypatch.setattr("bot.usecases.digest.MAX_TOPICS", 2)
    request = club.request(Kind.DIGEST, sources=ALL)
    first = await respond(request, club.context)
    club.store.ledger.add(request)
    club.store.quotes.note(request, first.quotes)
    club.now += 3 * DAY
    more = follow_ups.more_of(club.store, request.key, club.request(Kind.DIGEST, id="2"))
    second = await respond(more, club.context)
    assert first.has_more
    assert second.topics
    assert not set(first.topics) & set(second.topics)


async def test_unreadable_excluded_and_short_sources_are_left_out(club):
    club.rule(excluded=frozenset({"general"}))
    answer = await club.ask(Kind.DIGEST, sources=("gone", "general", "trips"))
    assert (answer.channels_read, answer.messages_read) == (1, 12)
    club.rule(fewest_messages=13)
    assert await club.ask(Kind.DIGEST, sources=("trips",)) == notices.QUIET


async def test_a_scheduled_digest_is_silent_when_quiet_paused_or_ended(club):
    subscription = subscribe(club)

    async def scheduled(**fields):
        return await club.ask(Kind.DIGEST, sources=ALL, subscription_id=subscription.id, **fields)

    assert await scheduled()
    assert await scheduled(asked_at=club.now + 2 * DAY) is None
    club.rule(is_paused=True)
    assert await scheduled() is None
    club.rule(is_paused=False)
    subscriptions.unsubscribe(club.store, [subscription])
    assert await scheduled() is None


async def test_subscribers_share_a_reading_until_one_of_its_messages_changes(club):
    reads, read = [], club.platform.read
    club.platform.read = lambda source, *rest: reads.append(source) or read(source, *rest)
    for name in "abc":
        subscribe(club, Recipient(name), ["general"])
        club.now += timedelta(minutes=5)
    club.now += timedelta(hours=1)
    first, second, third = (claim.request for claim in await due(club))
    answer = await respond(first, club.context)
    assert await respond(second, club.context) == answer
    assert len(reads) == 1
    club.context.readings.note_changed([answer.quotes[0].message_id])
    await respond(third, club.context)
    assert len(reads) == 2


async def test_downtime_makes_one_digest_that_starts_where_the_last_delivered_stopped(stored_club):
    club = stored_club
    subscription = subscribe(club)
    assert await due(club) == []
    club.now += timedelta(hours=1, seconds=40)
    [first] = await due(club)
    club.store.subscriptions.cover(subscription.id, first.request.until)
    club.store.ledger.finish(first, "answer")
    assert await due(club) == []
    club.now += 3.5 * DAY
    [late] = await due(club)
    assert late.request.options.since == first.request.until
    assert late.request.until == first.request.until + 3 * DAY


async def test_a_digest_waits_for_the_one_before_it(stored_club):
    club = stored_club
    subscribe(club)
    club.now += DAY
    [first] = await due(club)
    club.now += DAY
    assert [claim.request for claim in await due(club)] == [first.request]


async def test_moving_the_hour_gives_no_second_digest_that_day(stored_club):
    club = stored_club
    subscribe(club)
    club.now += timedelta(hours=2)
    club.store.ledger.finish((await due(club))[0], "answer")
    subscriptions.subscribe(club.store, "club", WREN, ALL, Schedule(time(18)))
    club.now += timedelta(hours=8)
    assert await due(club) == []
    club.now += DAY
    assert len(await due(club)) == 1


async def test_channels_are_added_and_taken_out_and_a_pause_stops_the_clock(stored_club):
    club = stored_club
    subscribe(club, sources=["general"])
    both = subscribe(club, sources=["trips", "general"])
    assert both.sources == ("general", "trips")
    subscriptions.unsubscribe(club.store, [both], "general")
    subscriptions.pause(club.store, [both])
    club.now += DAY
    assert await due(club) == []
    subscriptions.resume(club.store, club.store.subscriptions.of(WREN))
    club.now += DAY
    assert [claim.request.sources for claim in await due(club)] == [("trips",)]


@pytest.mark.parametrize(
    "start", [datetime(2027, 3, 13, tzinfo=UTC), datetime(2027, 11, 6, tzinfo=UTC)]
)
@pytest.mark.parametrize("at", [time(1, 30), time(2, 30)])
async def test_across_a_clock_change_each_day_has_one_digest_and_no_gap(club, start, at):
    club.now = start
    subscription = subscriptions.subscribe(
        club.store, "club", WREN, ALL, Schedule(at, "America/New_York")
    )
    sent = []
    while club.now < start + 3 * DAY:
        club.now += timedelta(minutes=30)
        for claim in await due(club):
            sent.append(claim.request)
            club.store.subscriptions.cover(subscription.id, claim.request.until)
            club.store.ledger.finish(claim, "answer")
    assert [request.until.day - start.day for request in sent] == [0, 1, 2]
    assert all(first.until == second.options.since for first, second in pairwise(sent))
