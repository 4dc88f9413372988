from dataclasses import replace
from datetime import timedelta

from bot.schedule import Schedule
from tests.standins.reddit.scenes import discussion, quoted_in, reply_to, told
from tests.standins.waiting import until


def make_due(bot):
    now = bot.store.now()
    for each in bot.store.subscriptions.in_server("r/lounge"):
        bot.store.subscriptions.remove(each.id)
        bot.store.subscriptions.save(
            replace(
                each,
                schedule=Schedule(now.time()),
                next_due=now,
                covered_until=now - timedelta(days=1),
            )
        )


async def test_a_subscription_from_start_to_end(reddit, bot):
    bot.start()
    reddit.mention("wren", reddit.post, "subscribe daily at 7:30 pm New\\_York")
    [receipt] = await until(lambda: reddit.inbox("wren"))
    assert "r/lounge, every day at 19:30 (America/New York)" in receipt.text
    assert "Paused" in await told(reddit, "wren", "pause")
    assert "(paused)" in await told(reddit, "wren", "list")
    assert "America/New_York" in await told(reddit, "wren", "my data")
    assert "Unsubscribed" in await told(reddit, "wren", "unsubscribe r/Lounge")
    assert "don't work in" in await told(reddit, "wren", "subscribe r/elsewhere")

    await told(reddit, "wren", "subscribe")
    assert "forgotten" in await told(reddit, "wren", "forget me")
    assert bot.store.subscriptions.in_server("r/lounge") == []
    assert bot.store.usage.asked_by("wren") == []


async def test_digests_are_sent_and_posted_once(reddit, bot):
    post, spoiler = discussion(reddit), discussion(reddit, spoiler=True)
    bot.start()
    await told(reddit, "wren", "subscribe r/lounge")
    await told(reddit, "quiet", "subscribe r/lounge")
    assert "Only moderators" in await told(reddit, "wren", "post digest r/lounge")
    await told(reddit, "Imke", "post digest r/lounge daily 9am")
    reddit.closed_inboxes.add("quiet")
    reddit.break_next("submit", 502, after_commit=True)
    make_due(bot)
    await until(lambda: len(bot.states()) == 7)
    await bot.settled()

    posted, sent = sorted(
        (each for each in reddit.written() if "long threads" in each.title), key=lambda e: e.name
    )
    assert (posted.subreddit, sent.to) == ("lounge", "wren")
    for digest in (posted, sent):
        assert post.title in digest.text
        assert quoted_in(digest, post)
        assert not quoted_in(digest, spoiler)
    assert "[unsubscribe](" in sent.text
    paused = [each for each in bot.store.subscriptions.in_server("r/lounge") if each.pause]
    assert [each.recipient_id for each in paused] == ["quiet"]

    reddit.delete(post)
    await until(lambda: post.title not in posted.text)


async def test_a_subreddit_that_goes_private_stays_private(reddit, bot, monkeypatch):
    monkeypatch.setattr("bot.platforms.reddit.subreddits.FRESH_SECONDS", 0)
    discussion(reddit)
    bot.start()
    await told(reddit, "wren", "subscribe r/lounge")
    reddit.about["lounge"]["subreddit_type"] = "private"
    make_due(bot)
    await until(lambda: len(bot.states()) == 2)
    await bot.settled()
    assert len(reddit.inbox("wren")) == 1
    assert "isn't open" in await told(reddit, "Opal", "subscribe r/lounge")


async def test_moderators_change_the_settings(reddit, bot):
    bot.start()
    assert "Only moderators" in await told(reddit, "wren", "config r/lounge pause")
    assert "**Paused:** yes" in await told(reddit, "Imke", "config r/lounge pause")
    assert "paused me" in (await reply_to(reddit, reddit.mention("wren", reddit.post, "hi"))).text
    for setting in (
        "resume",
        "scope own",
        "cooldown 3",
        "block Pine Apple, kiwi",
        "mirror off",
        f"exclude https://www.reddit.com/r/Lounge/comments/{reddit.post.id}/slug/",
    ):
        reddit.write("Imke", f"config r/lounge {setting}")
    assert "**Mirrors per hour:** 3" in await told(reddit, "Imke", "config r/lounge")
    assert "write one of" in await told(reddit, "Imke", "config r/lounge colour red")

    rules = bot.store.servers.rules("r/lounge")
    assert (rules.is_paused, rules.scope) == (False, "own")
    assert rules.blocked_words == {"pine apple", "kiwi"}
    assert (rules.mirror_off, rules.excluded) == ({"r/lounge"}, {reddit.post.name})
