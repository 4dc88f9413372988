from discord import Permissions
from structlog.testing import capture_logs

from bot.platforms.discord.render import render
from bot.platforms.discord.sources import NO_HISTORY
from bot.request import Lane
from bot.usecases import admission, notices
from bot.usecases.answers import Reflection
from tests.standins.discord.scenes import CRISIS, STORY, reply_to
from tests.standins.discord.world import PIN_NOTICE


async def test_a_mention_gets_one_reply_in_place(discord, bot, engine):
    thread = discord.channel("a thread", parent=discord.general)
    await bot.start()
    mentions = [await discord.mention(discord.member, c, STORY) for c in (discord.general, thread)]
    await bot.settled(2)
    for mention in mentions:
        [reply] = discord.replies_to(mention)
        assert reply.channel is mention.channel
        assert reply.text == render(None, Reflection(engine.mirror(STORY), ""))


async def test_someone_in_danger_gets_a_helpline(discord, bot):
    await bot.start()
    mention = await discord.mention(discord.member, discord.general, CRISIS)
    await bot.settled(1)
    [reply] = discord.replies_to(mention)
    assert "findahelpline.com" in reply.text
    assert reply.text.endswith("In Ireland, call 116 123.")


async def test_another_persons_message_is_never_judged(discord, bot):
    await bot.start()
    theirs = await discord.say(discord.owner, discord.general, CRISIS)
    pointing = await discord.mention(discord.member, discord.general, "", reply_to=theirs)
    naming = await discord.mention(
        discord.member, discord.general, f"<@{discord.owner.id}> wants to kill himself"
    )
    await bot.settled(2)
    assert CRISIS not in bot.engine.stories
    assert discord.replies_to(theirs) == []
    assert discord.replies_to(pointing)[0].text == notices.NOT_YOURS.text
    assert str(discord.owner.id) not in discord.replies_to(naming)[0].text


async def test_only_a_person_who_names_the_bot_is_answered(discord, bot):
    await bot.start()
    member, general = discord.member, discord.general
    first = await discord.mention(member, general, "help")
    await bot.settled(1)
    await discord.say(member, general, "thanks", reply_to=discord.replies_to(first)[0])
    await discord.say(member, general, f"@everyone <@&{discord.moderator_role}> {STORY}")
    await discord.say(member, general, f"type `<@{discord.bot.id}>` to call it")
    await discord.mention(member, general, STORY, type=PIN_NOTICE)
    await discord.mention(discord.person("another bot", is_bot=True), general, STORY)
    await discord.mention(discord.bot, general, STORY)
    await discord.mention(discord.bot, discord.direct(member), STORY)
    last = await discord.mention(member, general, "help")
    await bot.settled(2)
    assert len(bot.states()) == 2
    assert [post.reply_to for post in discord.posts() if post.reply_to] == [first, last]


async def test_a_channel_where_the_bot_may_not_post_is_given_up_on(discord, bot):
    discord.general.denied[discord.bot] = Permissions(send_messages=True)
    await bot.start()
    with capture_logs() as logs:
        await discord.mention(discord.member, discord.general, "help")
        await bot.settled(1)
    assert any(line.get("reason", "").endswith("lacks Send Messages") for line in logs)
    assert (bot.states(), discord.refusals) == (["dropped"], [50013])


async def test_a_story_deleted_before_its_answer_gets_none(discord, bot):
    await bot.start()
    slow_post = discord.break_next("post")
    mention = await discord.mention(discord.member, discord.general, STORY)
    await slow_post.reached.wait()
    await discord.delete(mention)
    slow_post.released.set()
    await bot.settled(1)
    assert discord.posts() == []


async def test_a_bug_still_gets_the_asker_a_word(discord, bot):
    bot.engine.mirror = lambda story: {}[story]
    await bot.start()
    mention = await discord.mention(discord.member, discord.general, STORY)
    await bot.settled(1)
    [reply] = discord.replies_to(mention)
    assert reply.text.startswith(notices.FAILED.text)
    assert "findahelpline.com" in reply.text


async def test_by_default_one_persons_many_mentions_each_get_a_reply(discord, bot):
    await bot.start()
    said = ["help"] * 60 + ["summarize"] * 8
    mentions = [await discord.mention(discord.member, discord.general, each) for each in said]
    await bot.settled(len(said))
    assert [len(discord.replies_to(mention)) for mention in mentions] == [1] * len(said)
    assert discord.replies_to(mentions[59])[0].text.startswith(notices.HELP.text)


async def test_a_call_for_help_that_begins_like_a_command_is_heard(discord, bot):
    await bot.start()
    for person in (discord.member, discord.moderator):
        words = f"summarize last night for me. {CRISIS}"
        reply = await reply_to(discord, discord.mention(person, discord.general, words))
        assert "findahelpline.com" in reply.text


async def test_past_a_full_queue_of_notices_only_danger_is_answered(discord, bot, monkeypatch):
    monkeypatch.setitem(admission.MAX_BACKLOG, Lane.STORIES, 0)
    monkeypatch.setitem(admission.MAX_BACKLOG, Lane.NOTICES, 1)
    await bot.start()
    slow_post = discord.break_next("post")
    told = await discord.mention(discord.member, discord.general, STORY)
    await slow_post.reached.wait()
    await discord.mention(discord.member, discord.general, STORY)
    support = await reply_to(discord, discord.mention(discord.member, discord.general, CRISIS))
    slow_post.released.set()
    await bot.settled(3)
    assert "findahelpline.com" in support.text
    assert discord.posts() == [support, *discord.replies_to(told)]
    assert len(discord.posts()) == 2


async def test_without_history_the_bot_still_helps_and_names_what_it_lacks(discord, bot):
    discord.general.denied[discord.bot] = Permissions(read_message_history=True)
    await bot.start()
    for count, words in enumerate([CRISIS, "summarize", ""], 1):
        await discord.mention(discord.moderator, discord.general, words)
        await bot.settled(count)
    support, *rest = (post.text for post in discord.posts())
    assert "findahelpline.com" in support
    assert rest == [NO_HISTORY] * 2
