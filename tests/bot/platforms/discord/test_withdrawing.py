"""For 7 days, an edit, a deletion or an opt-out takes a quote out of the bot's posts."""

import json
from datetime import UTC, datetime

import pytest

from tests.standins.discord import rules
from tests.standins.discord.scenes import answered, chat, quoted_in
from tests.standins.waiting import until


async def posted(discord, bot, where=None):
    """A public summary whose token has run out, and the messages that it quotes."""
    where = where or discord.general
    messages = await chat(discord, where)
    await bot.start()
    await discord.command(discord.moderator, where, "summarize", public=True)
    await bot.settled(1)
    discord.skipped += rules.TOKEN_LIFE
    [post] = discord.posts()
    return post, list(dict.fromkeys(quoted_in(post, messages)))


async def test_changes_made_during_downtime_are_found(discord, bot):
    post, (edited, deleted, *rest) = await posted(discord, bot)
    await bot.stop()
    await discord.edit(edited, "nvm")
    await discord.delete(deleted)
    await bot.start()
    await until(lambda: not quoted_in(post, [edited, deleted]))
    assert set(quoted_in(post, rest)) == set(rest)
    assert "Delete" in post.buttons


async def test_a_failed_correction_is_made_later_even_in_an_archived_thread(
    discord, bot, monkeypatch
):
    monkeypatch.setattr("bot.delivery.corrections.RETRY_SECONDS", 0.1)
    thread = discord.channel("a thread", parent=discord.general)
    post, (deleted, *_) = await posted(discord, bot, thread)
    await bot.stop()
    thread.archived_at = datetime.now(UTC)
    discord.break_next("correct", 503)
    await discord.delete(deleted)
    await bot.start()
    await until(lambda: not quoted_in(post, [deleted]))
    assert discord.calls["correct"] == 2


@pytest.mark.parametrize("action", ["opt-out", "forget-me"])
async def test_opting_out_or_being_forgotten_takes_ones_quotes_out(discord, bot, action):
    post, quoted = await posted(discord, bot)
    author = quoted[0].author

    def privacy(action):
        return answered(discord.command(author, discord.direct(author), f"privacy {action}"))

    data = json.loads((await privacy("data")).message.files["my-data.json"])
    assert str(quoted[0].id) in data["quoted_messages"]
    await privacy(action)
    await until(lambda: author not in {message.author for message in quoted_in(post, quoted)})
    assert author.nick not in post.text
    again = await answered(discord.command(discord.moderator, discord.general, "summarize"))
    assert (quoted[0] in quoted_in(again, quoted)) == (action == "forget-me")
    await privacy("opt-in")
    assert bot.store.opt_outs.among([str(author.id)]) == set()


async def test_a_story_mirrored_from_its_menu_is_never_quoted_afterwards(discord, bot):
    _, (story, *_) = await posted(discord, bot)
    await answered(discord.menu(story.author, story, "Mirror this story"))
    again = await answered(discord.command(discord.moderator, discord.general, "summarize"))
    assert "↗" in again.text
    assert not quoted_in(again, [story])


async def test_a_deleted_channel_takes_its_quotes_out_of_posts_elsewhere(discord, bot):
    trips = discord.channel("trips")
    messages = await chat(discord, trips, script="trips")
    await bot.start()
    await discord.command(
        discord.moderator, discord.general, "summarize", channel=trips, public=True
    )
    await bot.settled(1)
    [post] = discord.posts()
    assert quoted_in(post, messages)
    await discord.gateway.dispatch(
        "CHANNEL_DELETE", discord.as_channel(discord.channels.pop(trips.id))
    )
    await until(lambda: "↗" not in post.text)
