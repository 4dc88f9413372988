"""The stand-in, as praw's own objects see it."""

import asyncio

import praw
import pytest

from tests.standins.reddit.server import Reddit


@pytest.fixture
async def reddit():
    async with Reddit() as reddit:
        reddit.post = reddit.submit("Opal", "A title")
        reddit.client = praw.Reddit(
            client_id="an-id",
            client_secret="a-secret",
            username="Mirror_Bot",
            password=reddit.password,
            user_agent="a test of the stand-in",
            oauth_url=reddit.url,
            reddit_url=reddit.url,
            check_for_updates=False,
        )
        yield reddit


async def test_replace_more_finds_every_comment(reddit):
    reddit.first_fetch, reddit.expansion = 15, 20
    for _ in range(5):
        parent = reddit.post
        for _ in range(14):
            parent = reddit.comment("wren", parent, "deeper")

    def read():
        forest = reddit.client.submission(reddit.post.id).comments
        forest.replace_more(limit=None)
        return {comment.name for comment in forest.list()}

    assert await asyncio.to_thread(read) == {each.name for each in reddit.post.descendants()}
    assert reddit.calls["branch"]


async def test_praw_alone_doubles_a_write_that_failed_after_it_went_through(reddit):
    mention = reddit.mention("wren", reddit.post)
    reddit.break_next("comment", 502, after_commit=True)
    await asyncio.to_thread(lambda: next(reddit.client.inbox.unread()).reply("Hello"))
    assert len(reddit.replies_to(mention)) == 2
