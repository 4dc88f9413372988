import pytest

from engine.errors import SetupError
from tests.standins.reddit.scenes import discussion, reply_to, told
from tests.standins.waiting import until


async def test_a_write_that_fails_after_it_went_through_is_not_repeated(reddit, bot):
    post = discussion(reddit)
    for route in ("comment", "comment", "compose"):
        reddit.break_next(route, 502, after_commit=True)
    mention, message = reddit.mention("wren", post, "help"), reddit.write("wren", "help")
    reddit.comment("Imke", post, "!summarize private")
    bot.start()
    await bot.settled()

    assert [len(reddit.replies_to(each)) for each in (mention, message)] == [1, 1]
    assert len(reddit.inbox("Imke")) == 1
    assert (reddit.calls["comment"], reddit.calls["compose"]) == (2, 1)


@pytest.mark.parametrize("status", [429, 503])
async def test_a_failure_at_every_step_loses_nothing(reddit, bot, status):
    post = discussion(reddit)
    bot.start()
    await bot.settled()
    for route in ("unread", "new_comments", "moderators", "tree", "comment", "branch"):
        reddit.break_next(route, status)
    reddit.break_next("read_message", status)
    asked = reddit.mention("Imke", post, "summarize")
    await reply_to(reddit, asked)
    await bot.settled()
    assert len(reddit.written()) == 1


async def test_what_came_during_downtime_is_answered_and_nothing_twice(reddit, bot):
    post = discussion(reddit)
    bot.start()
    earlier = reddit.mention("wren", post, "help")
    await bot.settled()
    await bot.stop()

    reddit.unread.append(earlier)  # as if it had died before marking it
    missed = [reddit.mention("wren", post, "help"), reddit.comment("Imke", post, "/summarize")]
    chatter = [reddit.comment("Opal", reddit.post, "Hm") for _ in range(150)]
    del reddit.items[chatter[0].name]
    bot.start()
    await bot.settled()
    assert [len(reddit.replies_to(each)) for each in (earlier, *missed)] == [1, 1, 1]


async def test_polling_outlasts_an_outage_that_takes_in_the_token(reddit, bot, monkeypatch):
    monkeypatch.setattr("bot.platforms.reddit.service.SIGN_IN_AGAIN_SECONDS", 0.1)
    bot.start()
    for route in ("token", "unread"):
        reddit.answers_all_with, before = 503, reddit.calls[route]
        await until(lambda route=route, before=before: reddit.calls[route] > before + 1)
        reddit.answers_all_with = None
        await reply_to(reddit, reddit.mention("wren", reddit.post, "help"))


async def test_ratelimit_holds_up_comments_and_not_messages(reddit, bot):
    reddit.break_next("comment", "Take a break for 9 minutes before trying again.")
    bot.start()
    reddit.mention("wren", reddit.post, "help")
    await until(lambda: reddit.calls["comment"])
    assert "no digest" in await told(reddit, "wren", "list")
    assert reddit.calls["comment"] == 2
    assert "open" in bot.states()


async def test_a_short_ratelimit_is_waited_out(reddit, bot):
    reddit.break_next("comment", "Take a break for 300 milliseconds before trying again.")
    bot.start()
    await reply_to(reddit, reddit.mention("wren", reddit.post, "help"))


@pytest.mark.parametrize("status", [401, 403])
async def test_withdrawn_access_ends_with_a_clear_message(reddit, bot, status, monkeypatch):
    monkeypatch.setattr("bot.platforms.reddit.listening.MOST_REFUSALS", 2)
    running = bot.start()
    await bot.settled()
    reddit.answers_all_with = status
    with pytest.raises(SetupError, match="withdrawn"):
        await running


async def test_a_wrong_password_ends_at_once(reddit, bot):
    with pytest.raises(SetupError, match="_PASSWORD"):
        await bot.start(reddit_password="wrong")
    assert reddit.calls["token"] == 1
