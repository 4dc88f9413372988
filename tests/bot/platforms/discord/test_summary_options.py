from datetime import UTC, datetime, timedelta

import pytest
from discord import Permissions

from bot.platforms.discord.posting import CLOSED_DMS, NO_ATTACH_FILES
from bot.request import Refusal
from bot.usecases import notices
from tests.standins.discord.scenes import answered, chat, quoted_in, reply_to
from tests.standins.discord.world import FORUM, PRIVATE_THREAD

HOUR = timedelta(hours=1)


def summarize(discord, where=None, **options):
    return answered(
        discord.command(discord.moderator, where or discord.general, "summarize", **options)
    )


def last_read(bot):
    return [int(message.id) for message in bot.engine.threads[-1].messages]


async def spaced(discord, *hours):
    return [await discord.say(discord.owner, discord.general, "hi", ago=n * HOUR) for n in hours]


async def test_since_takes_a_span_a_link_or_the_message_picked(discord, bot):
    messages = await spaced(discord, 60, 30, 3, 1)
    ids = [message.id for message in messages]
    await bot.start()
    await summarize(discord, since="2h")
    assert last_read(bot) == ids[3:]
    link = f"https://discord.com/channels/{discord.guild_id}/{discord.general.id}/{ids[1]}"
    await summarize(discord, since=link)
    assert last_read(bot) == ids[1:]
    await answered(discord.menu(discord.moderator, messages[0], "Summarize from here"))
    assert last_read(bot) == ids
    assert "Try `2h`" in (await summarize(discord, since="soon")).text


async def test_length_author_and_focus(discord, bot):
    messages = await chat(discord, discord.general)
    await bot.start()
    short, long = [
        quoted_in(await summarize(discord, length=n), messages) for n in ("short", "long")
    ]
    assert 0 < len(short) <= 4 < len(long)
    author = short[0].author
    assert {m.author for m in quoted_in(await summarize(discord, author=author), messages)} == {
        author
    }
    await summarize(discord, focus="the price of membership")
    assert bot.engine.options[-1].focus == "the price of membership"
    assert (await summarize(discord, author=discord.owner)).text == notices.NOTHING_MATCHES.text


async def test_a_map_is_attached_where_the_bot_may_attach(discord, bot):
    pytest.importorskip("matplotlib")
    await chat(discord, discord.general, script="trips")
    discord.general.denied[discord.bot] = Permissions(attach_files=True, embed_links=True)
    await bot.start()
    assert (await summarize(discord, map=True)).message.files["map.png"].startswith(b"\x89PNG")
    plain = await reply_to(
        discord, discord.mention(discord.moderator, discord.general, "summarize map")
    )
    assert "↗" in plain.content
    assert plain.content.endswith(NO_ATTACH_FILES)


async def test_a_channel_takes_in_its_active_public_threads_and_a_forum_its_posts(discord, bot):
    forum = discord.channel("help", type=FORUM)
    post = discord.channel("a post", parent=forum, archived_at=datetime.now(UTC) - HOUR)
    thread, stale, excluded = (discord.channel(name, parent=discord.general) for name in "abc")
    private = discord.channel(
        "private", discord.general, type=PRIVATE_THREAD, members={discord.bot, discord.moderator}
    )
    here = await spaced(discord, 1)
    in_thread, in_post, *_ = [
        await chat(discord, c, script="trips") for c in (thread, post, private, excluded)
    ]
    await chat(discord, stale, ago=48 * HOUR, script="trips")
    bot.rule(excluded=frozenset({str(excluded.id)}))
    await bot.start()
    answer = await summarize(discord)
    assert last_read(bot) == [message.id for message in in_thread + here]
    assert quoted_in(answer, in_thread)
    assert "1 thread included" in answer.text
    assert quoted_in(await summarize(discord, channel=forum), in_post)


async def test_a_mention_asks_for_the_same_summary_with_the_same_rights(discord, bot):
    messages = await chat(discord, discord.general)

    def ask(person, words):
        return discord.mention(person, discord.general, words)

    missed = await ask(discord.moderator, "summarize since 2d short about the fees")
    await bot.start()
    await bot.settled(1)
    assert quoted_in(discord.replies_to(missed)[0], messages)
    assert (bot.engine.options[-1].points, bot.engine.options[-1].focus) == (4, "the fees")
    assert "/catchup" in (await reply_to(discord, ask(discord.member, "summarize"))).text
    unclear = await reply_to(discord, ask(discord.moderator, "summarize since forever"))
    assert unclear.text == notices.REFUSALS[Refusal.BAD_OPTIONS].text
    private = await ask(discord.moderator, "summarize private")
    await bot.settled(4)
    assert quoted_in(discord.inbox(discord.moderator)[0], messages)
    assert discord.replies_to(private) == []
    discord.moderator.takes_dms = False
    assert (
        await reply_to(discord, ask(discord.moderator, "summarize private"))
    ).text == CLOSED_DMS.text


async def test_a_public_summary_has_more_topics_for_anyone_in_private(discord, bot):
    messages = await chat(discord, discord.general)
    messages += await chat(discord, discord.general, ago=12 * HOUR, script="trips")
    for number in range(30):
        await discord.say(
            discord.person("a bot", is_bot=True), discord.general, f"Build {number} passed"
        )
    await bot.start()
    refused = await answered(
        discord.command(discord.member, discord.general, "summarize", public=True)
    )
    first = await summarize(discord, public=True, length="short")
    await bot.settled(2)
    more = await answered(discord.press(discord.member, first.message, "More topics"))
    assert (refused.is_private, first.is_private, more.is_private) == (True, False, True)
    assert quoted_in(more, messages)
    assert not set(quoted_in(more, messages)) & set(quoted_in(first, messages))


async def test_catching_up_starts_after_my_last_message_and_7_days_back_at_most(discord, bot):
    _, last_week, yesterday, recent = await spaced(discord, 200, 150, 30, 1)
    for hours in (100, 40):
        mine = await discord.say(discord.member, discord.general, "bye", ago=hours * HOUR)
    await bot.start()
    answer = await answered(discord.command(discord.member, discord.general, "catchup"))
    assert (answer.is_private, answer.text) == (True, notices.NOTHING_MISSED.text)
    assert last_read(bot) == [yesterday.id, recent.id]
    await answered(discord.command(discord.member, discord.general, "catchup", since="30 days"))
    assert last_read(bot)[0] == last_week.id
    assert mine.id in last_read(bot)


async def test_the_server_is_ranked_with_links_to_bursts_and_no_names(discord, bot):
    trips, hidden = discord.channel("trips"), discord.channel("hidden")
    hidden.denied[discord.moderator] = Permissions(view_channel=True)
    for channel in (discord.general, hidden):
        await chat(discord, channel)
    spark = last = await discord.say(discord.member, trips, "Ropes are overrated.", ago=HOUR)
    for turn in range(10):
        person = (discord.owner, discord.member)[turn % 2]
        last = await discord.say(
            person, trips, "No.", reply_to=last, ago=HOUR - timedelta(seconds=20 * turn + 1)
        )
    await bot.start()
    answer = await summarize(discord, server=True)
    _, _, first, second, burst, *_ = answer.text.splitlines()
    assert answer.is_private
    assert first.startswith(f"**1.** <#{discord.general.id}>")
    assert second == f"**2.** <#{trips.id}> · 11 messages · 2 people"
    assert burst.startswith("> Burst of 10 replies in")
    assert f"/{spark.id})" in burst
    assert not any(word in answer.text for word in (str(hidden.id), "wren", "Ropes"))
    assert "private" in (await summarize(discord, server=True, public=True)).text
