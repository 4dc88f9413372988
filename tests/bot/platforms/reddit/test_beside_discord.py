from benchmarks.process import BotProcess
from tests.standins.discord.scenes import STORY


async def test_one_process_serves_both_and_outlasts_reddit(
    reddit, discord, cache_dir, tmp_path, monkeypatch
):
    monkeypatch.setenv("THREADMIRROR_CACHE_DIR", str(cache_dir))
    settings = {name.upper(): value for name, value in reddit.settings().items()} | {
        "DISCORD_TOKEN": discord.token,
        "DISCORD_API_URL": discord.api_url,
        "DISCORD_GATEWAY_URL": discord.gateway_url,
    }
    async with BotProcess(tmp_path, settings) as bot:
        on_reddit = reddit.mention("wren", reddit.post, STORY)
        await bot.until(lambda: reddit.replies_to(on_reddit) and discord.gateway.connected)
        reddit.answers_all_with = 401
        await bot.until(lambda: "withdrawn this app's API access" in bot.log.read_text())
        on_discord = await discord.mention(discord.member, discord.general, STORY)
        await bot.until(lambda: discord.replies_to(on_discord))

    written = b"".join(file.read_bytes() for file in tmp_path.iterdir() if file.is_file())
    assert STORY[:25].encode() not in written
    assert reddit.password.encode() not in written
