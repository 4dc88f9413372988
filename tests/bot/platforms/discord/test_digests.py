import time
from datetime import UTC, datetime, timedelta

import pytest
from discord import Permissions

from bot.platforms.discord.commands.digest import NO_DIGEST
from bot.platforms.discord.sources import MORE_PRIVATE, NOT_FOR_ASKER
from bot.schedule import Schedule
from bot.store.tables import deliveries, subscriptions
from tests.standins.discord import rules
from tests.standins.discord.scenes import STORY, answered, chat, quoted_in, reply_to
from tests.standins.discord.world import FORUM
from tests.standins.waiting import until

DAY = timedelta(days=1)


def digest(discord, action, person=None, **options):
    return answered(
        discord.command(person or discord.member, discord.general, f"digest {action}", **options)
    )


def fall_due(bot, *, days_ago=0, covered=DAY):
    """Move every subscription's hour to a few minutes ago, as if the time had come."""
    due = datetime.now(UTC).replace(second=0, microsecond=0) - timedelta(minutes=5)
    values = {
        "schedule": Schedule(due.time()),
        "next_due": due - days_ago * DAY,
        "covered_until": due - covered,
    }
    with bot.database.begin() as connection:
        connection.execute(subscriptions.update().values(values))


async def test_subscribing_listing_previewing_pausing_and_leaving(discord, bot):
    trips = discord.channel("trips")
    messages = await chat(discord, trips, script="trips")
    await bot.start()
    zones = await answered(
        discord.autocomplete(discord.member, trips, "digest subscribe", timezone="berl")
    )
    assert [choice["value"] for choice in zones.offer["choices"]] == ["Europe/Berlin"]
    assert "time zone" in (await digest(discord, "subscribe", timezone="Mars")).text
    await digest(discord, "subscribe", at="7pm", timezone="berlin", every="Friday")
    await digest(discord, "subscribe", channel=trips)
    listed = await digest(discord, "list")
    assert listed.is_private
    assert listed.text.startswith(
        f"<#{discord.general.id}>, <#{trips.id}>, every Friday at 19:00 (Europe/Berlin), by private"
    )
    assert quoted_in(await digest(discord, "preview"), messages)
    await digest(discord, "pause")
    assert "(paused)" in (await digest(discord, "list")).text
    await digest(discord, "resume")
    await digest(discord, "unsubscribe", channel=discord.general)
    await digest(discord, "subscribe", at="9")
    assert (await digest(discord, "list")).text.startswith(f"<#{trips.id}>, every")
    await digest(discord, "unsubscribe")
    assert (await digest(discord, "list")).text == NO_DIGEST
    assert discord.posts() == []


async def test_subscribers_share_one_reading_while_mentions_are_answered(discord, bot):
    messages = await chat(discord, discord.general)
    people = [discord.person(f"reader {number}") for number in range(6)]
    await bot.start()
    for person in people:
        await digest(discord, "subscribe", person)
    calls = discord.calls["history"]
    bot.engine.gate.clear()
    fall_due(bot)
    await until(lambda: bot.engine.threads)
    await reply_to(discord, discord.mention(discord.member, discord.general, STORY))
    bot.engine.gate.set()
    await bot.settled(7)
    [text] = {post.text for person in people for post in discord.inbox(person)}
    assert [len(discord.inbox(person)) for person in people] == [1] * 6
    assert text.startswith("**Pixel Forge**")
    assert 1 <= len(quoted_in(discord.inbox(people[0])[0], messages)) <= 5
    assert (len(bot.engine.threads), discord.calls["history"] - calls) == (1, 1)


async def test_downtime_gives_one_digest_of_all_that_was_missed_and_buttons_that_last(discord, bot):
    forum = discord.channel("help", type=FORUM)
    old = await chat(discord, discord.channel("told", parent=forum), ago=5 * DAY, script="trips")
    missed = await chat(
        discord, discord.channel("missed", parent=forum), ago=3 * DAY, script="trips"
    )
    await bot.start()
    await digest(discord, "subscribe", channel=forum)
    await bot.stop()
    fall_due(bot, days_ago=3, covered=4 * DAY)
    await bot.start()
    await bot.settled(1)
    [post] = discord.inbox(discord.member)
    assert (len(quoted_in(post, missed)), quoted_in(post, old)) == (1, [])
    await bot.stop()
    with bot.database.begin() as connection:
        connection.execute(deliveries.delete())
    await bot.start()
    await answered(discord.press(discord.member, post, "Pause"))
    assert "(paused)" in (await digest(discord, "list")).text
    await answered(discord.press(discord.member, post, "Unsubscribe"))
    assert (await digest(discord, "list")).text == NO_DIGEST


@pytest.mark.parametrize("in_channel", [False, True])
async def test_a_digest_that_went_through_unconfirmed_is_not_sent_again(
    discord, bot, monkeypatch, in_channel
):
    monkeypatch.setattr(rules, "NONCE_LIFE", timedelta())
    messages = await chat(discord, discord.general, script="trips")
    await bot.start()
    if in_channel:
        await digest(discord, "channel", discord.moderator, post_in=discord.general)
    else:
        await digest(discord, "subscribe")
    discord.break_next("post", 502, after_commit=True)
    fall_due(bot)
    await bot.settled(1)
    [post] = discord.posts()
    assert (post.channel is discord.general) == in_channel
    assert quoted_in(post, messages)


async def test_more_topics_works_from_a_direct_message(discord, bot, monkeypatch):
    monkeypatch.setattr("bot.usecases.digest.MAX_TOPICS", 1)
    messages = await chat(discord, discord.general)
    await bot.start()
    await digest(discord, "subscribe")
    fall_due(bot)
    await bot.settled(1)
    [post] = discord.inbox(discord.member)
    more = await answered(discord.press(discord.member, post, "More topics"))
    assert len({*quoted_in(post, messages), *quoted_in(more, messages)}) == 2


async def test_access_is_checked_again_when_a_digest_is_sent(discord, bot):
    staff = discord.staff_room()
    secret, common = [await chat(discord, c, script="trips") for c in (staff, discord.general)]
    leaver, reader = discord.person("leaver"), discord.moderator
    await bot.start()
    assert (await digest(discord, "subscribe", channel=staff)).text == NOT_FOR_ASKER
    for person, channel in [(reader, staff), (reader, discord.general), (leaver, discord.general)]:
        await digest(discord, "subscribe", person, channel=channel)
    reader.is_moderator = False
    del discord.people[leaver.id]
    fall_due(bot)
    await bot.settled(2)
    [post] = discord.posts()
    assert quoted_in(post, common)
    assert not quoted_in(post, secret)
    assert str(staff.id) not in post.text


async def test_a_channels_digest_needs_a_moderator_the_permissions_and_a_fitting_audience(
    discord, bot
):
    staff, news, locked = discord.staff_room(), discord.channel("news"), discord.channel("locked")
    locked.denied[discord.bot] = Permissions(send_messages=True)
    await chat(discord, discord.general, script="trips")
    await bot.start()

    async def set_up(person=discord.moderator, **options):
        return (await digest(discord, "channel", person, **options)).text

    assert "Only moderators" in await set_up(discord.member, post_in=news)
    assert "I need Send Messages there" in await set_up(post_in=locked)
    assert await set_up(post_in=news, source=staff) == MORE_PRIVATE
    assert "Subscribed" in await set_up(post_in=news, source=discord.general)
    discord.general.denied[discord.member] = Permissions(view_channel=True)
    await discord.changed(discord.general)
    await digest(discord, "list")
    fall_due(bot)
    await bot.settled(1)
    assert discord.posts() == []
    assert "Unsubscribed" in await set_up(post_in=news, stop=True)


async def test_closed_direct_messages_pause_the_digest(discord, bot):
    await chat(discord, discord.general, script="trips")
    discord.member.takes_dms = False
    await bot.start()
    await digest(discord, "subscribe")
    fall_due(bot)
    await bot.settled(1)
    assert "couldn't deliver" in (await digest(discord, "list")).text
    assert discord.refusals == [50007]


async def test_a_quiet_day_sends_nothing(discord, bot):
    await discord.say(discord.owner, discord.general, "Good morning, everyone.", ago=DAY / 2)
    await bot.start()
    await digest(discord, "subscribe")
    fall_due(bot)
    await bot.settled(1)
    assert (bot.states(), discord.posts()) == (["answered"], [])


async def test_a_deleted_quote_leaves_a_digest_with_its_label(discord, bot):
    messages = await chat(discord, discord.general)
    await bot.start()
    await digest(discord, "subscribe")
    fall_due(bot)
    await bot.settled(1)
    [post] = discord.inbox(discord.member)
    label = post.text.splitlines()[2].split("**")[1]
    first, *others = [
        m for line in post.text.splitlines() for m in messages if line.endswith(f"/{m.id})")
    ]
    assert label in post.text.splitlines()[0]
    await discord.delete(first)
    await until(lambda: not quoted_in(post, [first]))
    assert f"**{label}**" not in post.text
    assert post.text.splitlines()[0].endswith(":D>")
    assert set(quoted_in(post, messages)) == set(others)


async def test_a_due_time_that_passes_while_the_process_is_stalled_is_kept(discord, bot):
    await chat(discord, discord.general, script="trips")
    await bot.start()
    await digest(discord, "subscribe")
    fall_due(bot)
    time.sleep(1.5)  # noqa: ASYNC251 - longer than APScheduler's own grace
    await bot.settled(1)
    assert len(discord.inbox(discord.member)) == 1
