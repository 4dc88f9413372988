import asyncio

import pytest

from bot.platforms.reddit.checks import check_reddit
from bot.settings import Settings


async def findings(reddit, **overrides):
    settings = Settings(_env_file=None, **reddit.settings(**overrides))
    return await asyncio.to_thread(check_reddit, settings)


async def test_a_ban_is_a_warning(reddit):
    reddit.about["films"]["user_is_banned"] = True
    found = await findings(reddit, reddit_subreddits="lounge,films")
    assert [each.status for each in found] == ["ok", "ok", "warning"]


@pytest.mark.parametrize(
    ("name", "value"),
    [("reddit_password", "wrong"), ("reddit_username", ""), ("reddit_subreddits", "")],
)
async def test_a_failure_names_its_setting(reddit, name, value):
    [found] = await findings(reddit, **{name: value})
    assert found.status == "failed"
    assert name.removeprefix("reddit").upper() in found.remedy
