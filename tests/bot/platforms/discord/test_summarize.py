import re
from datetime import timedelta

import pytest
from discord import Permissions

from bot.platforms.discord.platform import NO_INTENT
from bot.platforms.discord.sources import NO_HISTORY
from bot.request import Lane, Refusal
from bot.usecases import admission, notices
from tests.standins.discord.scenes import STORY, answered, chat, quoted_in, reply_to
from tests.standins.discord.world import THREAD_STARTER
from tests.standins.waiting import until


async def summarize(discord, channel=None, person=None):
    interaction = await answered(
        discord.command(person or discord.moderator, channel or discord.general, "summarize")
    )
    assert interaction.is_private
    return interaction


async def test_a_moderator_gets_the_authors_words_linked_and_signed(discord, bot):
    messages = await chat(discord, discord.general)
    await bot.start()
    answer = await summarize(discord)
    quotes = re.findall(r"^> (.+)\n(.+?) \[↗.\]\(.+/(\d+)\)$", answer.text, re.MULTILINE)
    assert len(quotes) >= 3
    for text, signature, message_id in quotes:
        message = discord.general.messages[int(message_id)]
        assert text.replace("\\", "") in message.content
        assert signature.startswith(message.author.nick)
        assert ("(moderator)" in signature) == message.author.is_moderator
    assert f"Read all {len(messages)} messages" in answer.text
    assert discord.posts() == []
    assert not any(option["required"] for option in discord.commands["summarize"]["options"])


async def test_a_channel_is_read_for_a_day_and_a_thread_from_its_start(discord, bot):
    long_ago = timedelta(days=30)
    start = await discord.say(discord.member, discord.general, "How are we doing?", ago=long_ago)
    thread = discord.channel("club business", parent=discord.general)
    await discord.say(discord.member, thread, "", reply_to=start, type=THREAD_STARTER, ago=long_ago)
    old = await chat(discord, thread, ago=timedelta(days=28))
    recent = await discord.say(discord.member, discord.general, "hi", ago=timedelta(hours=23))
    await bot.start()
    assert (await summarize(discord)).text == notices.TOO_LITTLE.text
    assert quoted_in(await summarize(discord, thread), old)
    read = [[int(message.id) for message in thread.messages] for thread in bot.engine.threads]
    assert read == [[recent.id], [message.id for message in [start, *old]]]


async def test_a_history_over_the_limit_says_that_its_latest_part_was_read(
    discord, bot, monkeypatch
):
    monkeypatch.setattr("bot.usecases.reading.MAX_MESSAGES", 40)
    messages = await chat(discord, discord.general)
    await bot.start()
    assert "Read the latest 40 messages" in (await summarize(discord)).text
    assert bot.engine.threads[0].messages[-1].id == str(messages[-1].id)


async def test_rights_are_checked_before_anything_is_read(discord, bot):
    await chat(discord, discord.general)
    discord.general.denied[discord.moderator] = Permissions(read_message_history=True)
    await bot.start()
    as_member = await summarize(discord, person=discord.member)
    as_moderator = await summarize(discord)
    assert as_member.text.startswith("Only moderators")
    assert "/catchup" in as_member.text
    assert as_moderator.text == notices.REFUSALS[Refusal.MAY_NOT_READ].text
    assert bot.engine.threads == []


@pytest.mark.parametrize("permission", ["view_channel", "read_message_history"])
async def test_a_permission_that_the_bot_lacks_is_named(discord, bot, permission):
    await chat(discord, discord.general)
    discord.general.denied[discord.bot] = Permissions(**{permission: True})
    await bot.start()
    assert (await summarize(discord)).text == NO_HISTORY


async def test_without_the_intent_mentions_work_and_moderators_get_the_remedy(discord, bot):
    discord.message_content_is_on = False
    await bot.start()
    await discord.mention(discord.member, discord.general, STORY)
    assert (await summarize(discord)).text == NO_INTENT
    await bot.settled(2)
    assert (bot.engine.stories, len(discord.posts())) == ([STORY], 1)


async def test_spoilers_links_and_pings_do_not_come_through(discord, bot):
    extras = f"||Rosebud|| @everyone <@{discord.member.id}> [x](https://evil.example)"
    messages = await chat(discord, discord.general, decorate=lambda text: f"{text} {extras}")
    for message in messages:
        message.author.nick = "**@everyone** <#1>"
    await bot.start()
    answer = await summarize(discord)
    assert quoted_in(answer, messages)
    assert not re.search(r"Rosebud|@everyone|<@|<#1>|https://evil", answer.text)


async def test_a_nickname_that_advertises_is_not_repeated(discord, bot):
    messages = await chat(discord, discord.general)
    for message in messages:
        message.author.nick = "mail me at spam@example.com"
    await bot.start()
    answer = await summarize(discord)
    assert quoted_in(answer, messages)[0].author.name in answer.text
    assert "spam" not in answer.text


async def test_stories_told_to_the_bot_are_never_quoted(discord, bot):
    messages = await chat(discord, discord.general)
    await bot.start()
    named, edited, replied, *_ = dict.fromkeys(quoted_in(await summarize(discord), messages))
    await bot.stop()
    answer = await discord.say(discord.bot, discord.general, "Three characters", reply_to=edited)
    await discord.edit(named, f"<@{discord.bot.id}> {named.content}")
    replied.reply_to = answer
    await bot.start()
    quoted = quoted_in(await summarize(discord), messages)
    assert quoted
    assert not {named, edited, replied} & set(quoted)


async def test_a_deleted_or_edited_message_leaves_the_answer(discord, bot):
    messages = await chat(discord, discord.general)
    await bot.start()
    answer = await summarize(discord)
    deleted = quoted_in(answer, messages)[0]
    await discord.delete(deleted)
    await until(lambda: len(answer.versions) == 2)
    assert deleted not in quoted_in(answer, messages)
    edited = quoted_in(answer, messages)[0]
    await discord.edit(edited, "nvm")
    await until(lambda: len(answer.versions) == 3)
    assert edited not in quoted_in(answer, messages)


async def test_a_message_deleted_during_the_work_is_never_shown(discord, bot):
    messages = await chat(discord, discord.general)
    await bot.start()
    first = await summarize(discord)
    best = quoted_in(first, messages)[0]
    await discord.say(discord.member, discord.general, "hello")
    bot.engine.gate.clear()
    answer = await discord.command(discord.moderator, discord.general, "summarize")
    await until(lambda: len(bot.engine.threads) == 2)
    await discord.delete(best)
    await until(lambda: len(first.versions) == 2)
    bot.engine.gate.set()
    await bot.settled(2)
    assert len(answer.versions) == 1
    assert best not in quoted_in(answer, messages)


async def test_a_long_summary_holds_up_neither_mirrors_nor_notices(discord, bot, monkeypatch):
    monkeypatch.setitem(admission.MAX_BACKLOG, Lane.READING, 3)
    messages = await chat(discord, discord.general)
    await bot.start()
    bot.engine.gate.clear()
    waiting = [
        await discord.command(discord.moderator, discord.general, "summarize") for _ in "abc"
    ]
    await until(lambda: bot.engine.threads and all(each.is_acknowledged for each in waiting))
    mention = await discord.mention(discord.member, discord.general, STORY)
    await until(lambda: discord.replies_to(mention))
    assert (await summarize(discord)).text == notices.REFUSALS[Refusal.BUSY].text
    assert not any(each.text for each in waiting)
    bot.engine.gate.set()
    await bot.settled(5)
    assert all(quoted_in(each, messages) for each in waiting)


@pytest.mark.parametrize("sentences", [0, 1, 4])
async def test_next_to_nothing_still_gets_words(discord, bot, sentences):
    for place in ["the north wall", "the car park", "the café", "the shop"][:sentences]:
        await discord.say(discord.member, discord.general, f"We should repaint {place} in spring.")
    await bot.start()
    answer = await summarize(discord)
    assert answer.text == notices.TOO_LITTLE.text or "repaint" in answer.text
    assert discord.refusals == []


async def test_a_rate_limit_at_every_step_still_ends_in_one_answer(discord, bot):
    messages = await chat(discord, discord.general, script="trips")
    await bot.start()
    await discord.mention(discord.member, discord.general, "help")
    await bot.settled(1)
    faults = [discord.break_next(route, 429) for route in ("callback", "history", "edit")]
    answer = await summarize(discord)
    assert all(fault.reached.is_set() for fault in faults)
    assert (len(answer.versions), bool(quoted_in(answer, messages))) == (1, True)


async def test_without_the_intent_a_bare_mention_names_it_and_the_menu_works(discord, bot):
    discord.message_content_is_on = False
    story = await discord.say(discord.member, discord.general, STORY)
    await bot.start()
    reply = await reply_to(
        discord, discord.mention(discord.member, discord.general, "", reply_to=story)
    )
    await answered(discord.menu(discord.member, story, "Mirror this story"))
    assert (reply.text, bot.engine.stories) == (NO_INTENT, [STORY])
