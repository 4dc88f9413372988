from datetime import UTC, datetime, timedelta

import pytest
import sqlalchemy as sa

from bot.platforms.discord import catch_up
from bot.store.cursors import Cursors
from bot.store.ledger import Ledger
from bot.store.tables import cursors, deliveries
from engine.errors import SetupError
from tests.standins.discord import rules
from tests.standins.discord.scenes import chat
from tests.standins.waiting import until


async def ask(discord, channel=None, **options):
    return await discord.mention(discord.member, channel or discord.general, "help", **options)


def change(bot, statement):
    with bot.database.begin() as connection:
        connection.execute(statement)


@pytest.mark.parametrize(
    ("status", "after_commit"), [(502, True), (503, True), (500, False), (429, False)]
)
async def test_a_failed_post_makes_one_reply_with_no_help_from_nonces(
    discord, bot, monkeypatch, status, after_commit
):
    monkeypatch.setattr(rules, "NONCE_LIFE", timedelta())
    await bot.start()
    discord.break_next("post", status, after_commit=after_commit)
    mention = await ask(discord)
    await bot.settled(1)
    assert len(discord.replies_to(mention)) == 1


async def test_a_post_that_lands_late_is_caught_by_its_nonce(discord, bot):
    await bot.start()
    slow_post = discord.break_next("post")
    mention = await ask(discord)
    await slow_post.reached.wait()
    await bot.stop()
    await bot.start()
    await bot.settled(1)
    slow_post.released.set()
    await ask(discord)
    await bot.settled(2)
    assert len(discord.replies_to(mention)) == 1


async def test_a_replayed_event_is_answered_once(discord, bot):
    await bot.start()
    mention = await ask(discord)
    await bot.settled(1)
    await discord.publish(mention)
    await ask(discord)
    await bot.settled(2)
    assert discord.calls["post"] == 2


@pytest.mark.parametrize("resumable", [True, False])
async def test_a_mention_during_a_dropped_connection_is_answered(discord, bot, resumable):
    await bot.start()
    await ask(discord)
    await bot.settled(1)
    await discord.gateway.drop(4000 if resumable else 1000, resumable=resumable)
    mention = await ask(discord)
    await bot.settled(2)
    assert len(discord.replies_to(mention)) == 1
    assert discord.gateway.identifies == (1 if resumable else 2)


async def test_mentions_from_a_long_downtime_are_picked_up(discord, bot):
    open_thread = discord.channel("open", parent=discord.general)
    closed_thread = discord.channel("closed", parent=discord.general)
    await bot.start()
    await ask(discord)
    await bot.settled(1)
    await bot.stop()
    change(bot, cursors.update().values(seen_until=datetime.now(UTC) - timedelta(days=2)))
    before_the_downtime = await ask(discord, ago=timedelta(days=2, hours=1))
    places = [discord.general, open_thread, closed_thread]
    missed = [await ask(discord, place, ago=timedelta(days=1)) for place in places]
    closed_thread.archived_at = datetime.now(UTC) - timedelta(hours=23)
    for _ in range(150):
        await discord.say(discord.owner, discord.general, "chatter", ago=timedelta(hours=30))
    await bot.start()
    await bot.settled(4)
    assert [len(discord.replies_to(mention)) for mention in missed] == [1, 1, 1]
    assert discord.replies_to(before_the_downtime) == []


async def test_a_connection_that_died_in_silence_does_not_count_as_listening(
    discord, bot, monkeypatch
):
    monkeypatch.setattr(catch_up, "_ROUND_SECONDS", 0.01)
    await bot.start()
    await ask(discord)
    await bot.settled(1)
    discord.gateway.sessions.clear()
    mention = await ask(discord)
    advanced = []
    monkeypatch.setattr(catch_up, "utcnow", lambda: datetime.now(UTC) + timedelta(hours=8))
    advance = Cursors.advance
    monkeypatch.setattr(Cursors, "advance", lambda *values: advanced.append(advance(*values)))
    await until(lambda: len(advanced) > 1)
    await bot.stop()
    await bot.start()
    await bot.settled(2)
    assert len(discord.replies_to(mention)) == 1


async def test_a_lost_database_repeats_no_reply(discord, bot):
    await bot.start()
    answered = await ask(discord)
    await bot.settled(1)
    await bot.stop()
    change(bot, deliveries.delete())
    change(bot, cursors.delete())
    discord.skipped += rules.NONCE_LIFE
    missed = await ask(discord)
    await bot.start()
    await until(lambda: discord.replies_to(missed))
    assert len(bot.states()) == len(discord.replies_to(answered)) == 1


async def test_a_mention_that_the_database_failed_to_take_is_found_again(discord, bot, monkeypatch):
    await bot.start()
    await ask(discord)
    await bot.settled(1)
    add = Ledger.add

    def fail_once(*_):
        monkeypatch.setattr(Ledger, "add", add)
        raise sa.exc.OperationalError("INSERT", None, OSError())

    monkeypatch.setattr(Ledger, "add", fail_once)
    mention = await ask(discord)
    await bot.settled(2)
    assert len(discord.replies_to(mention)) == 1


@pytest.mark.parametrize("public", [False, True])
async def test_a_command_that_outlives_its_token_is_answered_once_for_the_same_eyes(
    discord, bot, public
):
    await chat(discord, discord.general)
    await bot.start()
    bot.engine.gate.clear()
    await discord.command(discord.moderator, discord.general, "summarize", public=public)
    await until(lambda: bot.engine.threads)
    await bot.stop()
    discord.skipped += rules.TOKEN_LIFE
    if public:  # the bot may know that the time is up, or only learn it from Discord
        change(bot, deliveries.update().values(expires_at=datetime.now(UTC), reply_token=None))
    bot.engine.gate.set()
    lost = discord.break_next("post", 502, after_commit=True)
    await bot.start()
    await lost.reached.wait()
    discord.skipped += rules.NONCE_LIFE
    await bot.settled(1)
    [post] = discord.posts()
    assert post.channel is (discord.general if public else discord.direct(discord.moderator))
    assert "↗" in post.text


async def test_the_bot_waits_out_an_outage_at_its_start(discord, bot):
    discord.is_down = True
    bot.launch()
    await until(lambda: discord.calls)
    mention = await ask(discord)
    discord.is_down = False
    await bot.settled(1)
    assert len(discord.replies_to(mention)) == 1


async def test_a_token_that_is_wrong_or_revoked_stops_the_bot_with_the_remedy(discord, bot):
    with pytest.raises(SetupError, match="Reset Token"):
        await bot.launch(token="wrong")
    await bot.start()
    await discord.gateway.drop(4004, resumable=False)
    with pytest.raises(SetupError, match="Reset Token"):
        await bot.task
    assert discord.gateway.identifies == 1
