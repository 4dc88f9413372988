from datetime import timedelta

import pytest

from bot.usecases import reading
from tests.standins.discord.scenes import answered, chat, quoted_in
from tests.standins.waiting import until

MINUTE = timedelta(minutes=1)


@pytest.fixture
async def busy(discord):
    """450 messages, one every two minutes."""
    noise = [
        await discord.say(discord.owner, discord.general, "ok", ago=(2 * n + 1) * MINUTE)
        for n in range(450)
    ]
    return noise[::-1]


async def read(discord, bot, **options):
    """Summarise, and give the ids that were read and how many history calls it took."""
    calls = discord.calls["history"]
    await answered(discord.command(discord.moderator, discord.general, "summarize", **options))
    ids = sorted(int(each.id) for each in bot.engine.threads[-1].messages)
    return ids, discord.calls["history"] - calls


async def test_a_repeat_fetches_only_what_is_new_and_knows_of_changes(discord, bot, busy):
    for name in "abc":
        thread = discord.channel(name, parent=discord.general)
        busy.append(await discord.say(discord.owner, thread, "ok", ago=MINUTE / 2))
    await bot.start()
    await discord.mention(discord.member, discord.channel("elsewhere"), "help")
    await bot.settled(1)
    await read(discord, bot)
    await discord.delete(busy.pop(7))
    await discord.edit(busy[0], "changed")
    for place in (discord.general, thread):
        busy.append(await discord.say(discord.member, place, "new"))
    ids, calls = await read(discord, bot)
    assert ids == [message.id for message in busy]
    assert calls <= 1
    assert bot.engine.threads[-1].messages[0].text == "changed"


async def test_windows_that_overlap_in_any_order_are_each_read_exactly(discord, bot, busy):
    await bot.start()
    for minutes in (60, 600, 300, 900, 20):
        ids, _ = await read(discord, bot, since=f"{minutes}m")
        assert ids == [message.id for message in busy[-minutes // 2 :]]


async def test_what_was_read_is_dropped_when_events_may_have_been_lost(discord, bot):
    messages = await chat(discord, discord.general, script="trips")
    await bot.start()
    await read(discord, bot)
    await discord.gateway.drop(4009, resumable=False)
    await discord.delete(messages.pop())
    await until(lambda: discord.gateway.connected)
    assert (await read(discord, bot))[0] == [message.id for message in messages]


async def test_a_long_read_shows_progress_and_does_not_depend_on_it(
    discord, bot, busy, monkeypatch
):
    monkeypatch.setattr(reading, "PROGRESS_SECONDS", 0)
    messages = await chat(discord, discord.general)
    await bot.start()
    discord.break_next("edit", 400)
    answer = await answered(discord.command(discord.moderator, discord.general, "summarize"))
    assert answer.versions[0].text == "Reading… 200 messages so far."
    assert quoted_in(answer, messages)


async def test_a_read_stops_in_time_for_the_token_and_says_so(discord, bot, busy, monkeypatch):
    await chat(discord, discord.general, ago=MINUTE)
    on_page = reading.Reader._on_page

    def slow_page(reader, messages):
        now = reader._context.store.now()
        reader._context.store.now = lambda: now + 5 * MINUTE
        return on_page(reader, messages)

    monkeypatch.setattr(reading.Reader, "_on_page", slow_page)
    await bot.start()
    answer = await answered(discord.command(discord.moderator, discord.general, "summarize"))
    assert "Read the latest 300 messages" in answer.text
