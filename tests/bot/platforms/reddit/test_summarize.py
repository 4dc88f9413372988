import pytest

from tests.standins.reddit.scenes import discussion, quoted_in, reply_to, told
from tests.standins.reddit.world import BOT
from tests.standins.waiting import until


async def test_each_way_of_asking_works_for_moderators_alone(reddit, bot):
    post = discussion(reddit)
    bot.start()
    for call in ("/summarize", "!summarize short", "/u/mirror\\_bot summarise this"):
        answer = await reply_to(reddit, reddit.comment("Imke", post, call))
        assert len(quoted_in(answer, post)) >= 3
        assert "Read all " in answer.text

    refused = await reply_to(reddit, reddit.comment("wren", post, "/summarize"))
    assert refused.text.startswith("Only moderators")
    unclear = await reply_to(reddit, reddit.comment("Imke", post, "/summarize since whenever"))
    assert "couldn't follow" in unclear.text


async def test_private_sticky_and_author(reddit, bot):
    post = discussion(reddit)
    reddit.moderators["lounge"].add(BOT)
    reddit.break_next("distinguish", 503)
    bot.start()
    reddit.comment("Imke", post, "!summarize sticky")
    await bot.settled()
    [sticky] = reddit.replies_to(post)
    assert sticky.traits == {"distinguished": "moderator", "stickied": True}

    author = quoted_in(sticky, post)[0].author
    reddit.comment("Imke", post, f"!summarize private author u/{author}")
    [message] = await until(lambda: reddit.inbox("Imke"))
    assert {each.author for each in quoted_in(message, post)} == {author}


async def test_the_summary_of_a_locked_thread_comes_by_message(reddit, bot):
    post = discussion(reddit, locked=True)
    bot.start()
    reddit.comment("Imke", post, "!summarize")
    [message] = await until(lambda: reddit.inbox("Imke"))
    assert quoted_in(message, post)


async def test_what_goes_is_taken_out_and_never_quoted_again(reddit, bot):
    post = discussion(reddit)
    bot.start()
    answer = await reply_to(reddit, reddit.comment("Imke", post, "!summarize long"))
    deleted, removed, edited, shy, *rest = quoted_in(answer, post)
    reddit.delete(deleted)
    removed.traits["banned_by"] = "Imke"  # a moderator is still sent its text
    edited.text = "ok"
    assert "opted out" in await told(reddit, shy.author, "opt out")
    gone = {deleted, removed, edited, shy}
    await until(lambda: gone.isdisjoint(quoted_in(answer, post)))
    assert quoted_in(answer, post) == [each for each in rest if each.author != shy.author]
    assert "taken out since" in answer.text

    again = await reply_to(reddit, reddit.comment("Imke", post, "!summarize long"))
    assert gone.isdisjoint(quoted_in(again, post))


async def test_quotes_notify_nobody(reddit, bot):
    post = discussion(reddit, decorate=lambda text: f"I told u/spez that {text}")
    bot.start()
    answer = await reply_to(reddit, reddit.comment("Imke", post, "!summarize"))
    assert "u/" not in answer.text


@pytest.mark.parametrize(("fault", "extent"), [(413, " of about "), (429, "Read all ")])
async def test_trouble_in_mid_thread_still_ends_in_one_honest_summary(reddit, bot, fault, extent):
    post = discussion(reddit)
    reddit.first_fetch = 10
    for route in ("info", "morechildren"):
        reddit.break_next(route, fault)
    bot.start()
    answer = await reply_to(reddit, reddit.comment("Imke", post, "!summarize"))
    assert extent in answer.text
