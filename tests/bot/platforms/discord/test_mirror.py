import pytest
from discord import Permissions

from bot.request import Lane, Refusal
from bot.usecases import admission, notices
from bot.usecases.follow_ups import NOT_YOURS_TO_DELETE
from tests.standins.discord.scenes import CRISIS, STORY, answered, reply_to
from tests.standins.discord.world import FORUM
from tests.standins.waiting import until


async def by_form(discord, story, where=None):
    form = await answered(discord.command(discord.member, where or discord.general, "mirror"))
    return await discord.fill_in(form, story)


async def test_a_bare_mention_mirrors_ones_own_message_or_the_opening_post(discord, bot):
    post = discord.channel("a post", parent=discord.channel("forum", type=FORUM))
    await discord.open_with(discord.owner, post, f"{STORY} In a forum.")
    thread = discord.channel("a thread", parent=discord.general)
    await discord.open_with(discord.owner, thread, f"{STORY} In a channel.")
    own = await discord.say(discord.member, post, f"{STORY} Mine.")
    await bot.start()
    for place, target in [(post, own), (post, None), (thread, None)]:
        await reply_to(discord, discord.mention(discord.member, place, "", reply_to=target))
    endings = [story.removeprefix(STORY) for story in bot.engine.stories]
    assert endings == [" Mine.", " In a forum.", " In a channel."]


async def test_the_menu_keeps_to_the_scope_that_moderators_set(discord, bot):
    theirs = await discord.say(discord.owner, discord.general, STORY)
    await bot.start()
    refused = await answered(discord.menu(discord.member, theirs, "Mirror this story"))
    await answered(discord.command(discord.moderator, discord.general, "config scope", to="any"))
    allowed = await answered(discord.menu(discord.member, theirs, "Mirror this story"))
    assert refused.text == notices.NOT_YOURS.text
    assert allowed.is_private
    assert allowed.text.startswith("That sounds like")


async def test_direct_messages_are_answered_once_even_across_downtime(discord, bot):
    direct = discord.direct(discord.member)
    await bot.start()
    first = await reply_to(discord, discord.say(discord.member, direct, STORY))
    await bot.settled(1)
    await bot.stop()
    missed = await discord.say(discord.member, direct, "help")
    await bot.start()
    await bot.settled(2)
    assert first.text.startswith("That sounds like")
    assert discord.inbox(discord.member) == [first, *discord.replies_to(missed)]


async def test_a_form_is_answered_privately_and_shared_once_without_the_story(discord, bot):
    await bot.start()
    answer = await answered(by_form(discord, STORY))
    assert answer.is_private
    assert (list(answer.message.buttons), discord.posts()) == (
        ["Helpful", "Not quite", "Share"],
        [],
    )
    await bot.restart()
    await answered(discord.press(discord.member, answer.message, "Share"))
    again = await answered(discord.press(discord.member, answer.message, "Share"))
    [post] = discord.posts()
    assert post.text == f"{answer.text}\n\n-# Shared by <@{discord.member.id}>"
    assert again.is_private


async def test_sharing_needs_the_right_to_post_there(discord, bot):
    discord.general.denied[discord.member] = Permissions(send_messages=True)
    await bot.start()
    answer = await answered(by_form(discord, STORY))
    assert (
        "can't post"
        in (await answered(discord.press(discord.member, answer.message, "Share"))).text
    )
    assert discord.posts() == []


@pytest.mark.parametrize("got_through", [False, True])
async def test_after_a_crash_a_form_is_asked_for_again_unless_its_answer_got_through(
    discord, bot, got_through
):
    await bot.start()
    stalled = discord.break_next("edit", after_commit=got_through)
    answer = await by_form(discord, STORY)
    await stalled.reached.wait()
    await bot.restart()
    await bot.settled(1)
    assert len(answer.versions) == 1
    assert (answer.text == notices.WORDS_LOST.text) != got_through


async def test_the_asker_the_author_and_moderators_may_delete_and_anyone_may_rate(discord, bot):
    author, bystander = discord.person("ash"), discord.person("okra")
    thread = discord.channel("a thread", parent=discord.general)
    await discord.open_with(author, thread, STORY)
    await bot.start()
    replies = [await reply_to(discord, discord.mention(discord.member, thread, "")) for _ in "abc"]
    await bot.settled(3)
    await bot.restart()
    refused = await answered(discord.press(bystander, replies[0], "Delete"))
    assert (refused.text, refused.is_private) == (NOT_YOURS_TO_DELETE.text, True)
    for person, label in [(bystander, "Helpful"), (bystander, "Helpful"), (author, "Not quite")]:
        assert (await answered(discord.press(person, replies[0], label))).is_private
    for person, reply in zip([discord.member, author, discord.moderator], replies, strict=True):
        await discord.press(person, reply, "Delete")
    await until(lambda: not discord.posts())
    shown = await answered(discord.command(discord.moderator, discord.general, "config show"))
    assert "mirrors 3," in shown.text
    assert "1 helpful, 1 not quite" in shown.text


async def test_a_cooldown_says_so_once(discord, bot):
    await bot.start()
    await answered(
        discord.command(discord.moderator, discord.general, "config cooldown", mirrors=1)
    )
    mentions = [await discord.mention(discord.member, discord.general, "help") for _ in "abcd"]
    await bot.settled(4)
    texts = [reply.text for mention in mentions for reply in discord.replies_to(mention)]
    assert texts[1:] == [notices.REFUSALS[Refusal.COOLING_DOWN].text]


async def test_danger_gets_past_a_switch_and_a_full_queue_with_no_rating_or_sharing(
    discord, bot, monkeypatch
):
    monkeypatch.setitem(admission.MAX_BACKLOG, Lane.STORIES, 0)
    bot.rule(mirror_off=frozenset({str(discord.general.id)}))
    elsewhere = discord.channel("elsewhere")
    await bot.start()
    reply = await reply_to(discord, discord.mention(discord.member, discord.general, CRISIS))
    private = await answered(by_form(discord, CRISIS, elsewhere))
    assert all("findahelpline.com" in each.text for each in (reply, private))
    assert (list(reply.buttons), private.message.buttons) == (["Delete"], {})


async def test_similar_completes_a_name_and_lists_other_films(discord, bot):
    here = discord.member, discord.general, "similar"
    await bot.start()
    [choice] = (await answered(discord.autocomplete(*here, character="eilis lac"))).offer["choices"]
    assert choice["name"] == "Eilis Lacey · Brooklyn"
    answer = await answered(discord.command(*here, character=choice["value"]))
    assert (answer.text.count("** · *"), answer.text.count("*Brooklyn*")) == (6, 1)
    unknown = await answered(discord.command(*here, character="**@everyone** zzz"))
    assert unknown.text.startswith(r"No character named '\*\*@")


async def test_a_refused_form_that_a_crash_lost_unread_still_names_a_helpline(discord, bot):
    bot.rule(is_paused=True)
    await bot.start()
    stalled = discord.break_next("edit")
    answer = await by_form(discord, CRISIS)
    await stalled.reached.wait()
    await bot.restart()
    await bot.settled(1)
    assert "findahelpline.com" in answer.text


async def test_a_story_is_kept_out_of_summaries_even_if_its_mirror_was_refused(discord, bot):
    bot.rule(is_paused=True)
    own = await discord.say(discord.member, discord.general, STORY)
    await bot.start()
    await answered(discord.menu(discord.member, own, "Mirror this story"))
    assert bot.store.servers.stories(str(discord.guild_id)) == {str(own.id)}


async def test_a_share_that_was_refused_can_be_tried_again(discord, bot):
    await bot.start()
    answer = await answered(by_form(discord, STORY))
    bot.rule(is_paused=True)
    refused = await answered(discord.press(discord.member, answer.message, "Share"))
    assert (refused.text, discord.posts()) == (notices.REFUSALS[Refusal.PAUSED].text, [])
    bot.rule(is_paused=False)
    await answered(discord.press(discord.member, answer.message, "Share"))
    assert len(discord.posts()) == 1
