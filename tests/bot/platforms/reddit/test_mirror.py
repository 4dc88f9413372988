from datetime import timedelta

from tests.standins.discord.scenes import CRISIS, STORY
from tests.standins.reddit.scenes import reply_to, told

CHARACTER = "** · *"


async def test_a_story_a_bare_mention_a_message_and_help_are_answered(reddit, bot):
    bot.start()
    story = reddit.mention("wren", reddit.post, STORY)
    bare = reddit.mention("wren", reddit.submit("Opal", "So lonely", STORY))
    asking = reddit.mention("wren", reddit.post, "help")

    assert CHARACTER in (await reply_to(reddit, story)).text
    assert CHARACTER in (await reply_to(reddit, bare)).text
    assert CHARACTER in await told(reddit, "wren", STORY)
    explanation = (await reply_to(reddit, asking)).text
    assert "subscribe r/name" in explanation
    assert "[opt out](" in explanation


async def test_only_a_person_who_asks_in_a_listed_subreddit_is_answered(reddit, bot):
    bot.start()
    answer = await reply_to(reddit, reddit.mention("wren", reddit.post, "help"))
    reddit.comment("wren", answer, "Thank you")
    reddit.comment("wren", reddit.post, "> u/Mirror_Bot help\n\nWhat is that?")
    reddit.comment("wren", reddit.post, "Type `u/Mirror_Bot help`")
    reddit.mention("AutoModerator", reddit.post, STORY)
    reddit.mention("RemindMeBot", reddit.post, STORY)
    reddit.mention("wren", reddit.submit("Opal", "Hi", subreddit="elsewhere"), STORY)
    reddit.mention("wren", reddit.post, STORY, ago=timedelta(days=30))
    reddit.unread.pop()
    reddit.write("reddit", "Your awards are expiring", traits={"distinguished": "admin"})
    reddit.write(None, "You have been banned")
    await bot.settled()
    assert reddit.written() == [answer]

    await reply_to(reddit, reddit.mention("wren", answer, "help"))


async def test_a_full_thread_gets_one_notice_and_danger_is_still_answered(reddit, bot):
    asked = [reddit.mention(f"person{n}", reddit.post, "help") for n in range(5)]
    in_danger = reddit.mention("wren", reddit.post, CRISIS)
    bot.start(reddit_replies_per_thread=2)
    await bot.settled()

    assert [len(reddit.replies_to(each)) for each in asked] == [1, 1, 1, 0, 0]
    assert "said enough" in reddit.replies_to(asked[2])[0].text
    assert "findahelpline" in (await reply_to(reddit, in_danger)).text


async def test_a_locked_thread_and_a_ban_are_tried_once(reddit, bot):
    bot.start()
    locked = reddit.submit("Opal", "Closed", traits={"locked": True})
    for _ in range(2):
        reddit.mention("wren", locked, "help")
        await bot.settled()
    assert reddit.calls["comment"] == 1

    reddit.about["lounge"]["user_is_banned"] = True
    for title in ("One", "Two"):
        reddit.mention("wren", reddit.submit("Opal", title), "help")
        await bot.settled()
    assert reddit.calls["comment"] == 2


async def test_one_locked_comment_does_not_silence_its_thread(reddit, bot):
    bot.start()
    reddit.mention("wren", reddit.post, "help", traits={"locked": True})
    await bot.settled()
    await reply_to(reddit, reddit.mention("wren", reddit.post, "help"))


async def test_only_its_owners_can_have_an_answer_deleted(reddit, bot):
    bot.start()
    answer = await reply_to(reddit, reddit.mention("wren", reddit.post, STORY))
    reddit.comment("Opal", answer, "delete")
    await bot.settled()
    assert CHARACTER in answer.text

    reddit.comment("wren", answer, "Delete")
    await bot.settled()
    assert answer.text == "[deleted]"
