"""`threadmirror run` as a process, with the real models."""

import asyncio
import os
import sys
from datetime import UTC, datetime

import pytest

from bot.store.database import open_database
from bot.store.tables import deliveries
from tests.standins.discord.rules import NONCE_LIFE
from tests.standins.discord.scenes import STORY, answered, chat, quoted_in
from tests.standins.waiting import until

COMMAND = [sys.executable, "-c", "from bot.cli.main import main; main()", "run"]


@pytest.fixture
async def launch(discord, engine, cache_dir, sqlite_url, tmp_path):
    processes = []

    async def launch(**overrides):
        settings = {
            "CACHE_DIR": str(cache_dir),
            "DATABASE_URL": sqlite_url,
            "DISCORD_TOKEN": discord.token,
            "DISCORD_API_URL": discord.api_url,
            "DISCORD_GATEWAY_URL": discord.gateway_url,
        } | overrides
        env = {name: value for name, value in os.environ.items() if "THREADMIRROR" not in name}
        env |= {f"THREADMIRROR_{name}": value for name, value in settings.items()}
        with (tmp_path / "log").open("ab") as log:
            process = await asyncio.create_subprocess_exec(
                *COMMAND, env=env, cwd=tmp_path, stdout=log, stderr=log
            )
        processes.append(process)
        await until(lambda: discord.gateway.connected or process.returncode is not None)
        return process

    yield launch
    for process in processes:
        if process.returncode is None:
            process.kill()
        await process.wait()


def everything_written(folder):
    return b"".join(file.read_bytes() for file in folder.rglob("*") if file.is_file())


async def test_both_answers_and_a_clean_stop(discord, launch, tmp_path):
    messages = await chat(discord, discord.general)
    process = await launch()
    mention = await discord.mention(discord.member, discord.general, STORY)
    form = await answered(discord.command(discord.member, discord.general, "mirror"))
    await answered(discord.fill_in(form, STORY))
    focus = "what members pay"
    summary = await answered(
        discord.command(discord.moderator, discord.general, "summarize", focus=focus)
    )
    await until(lambda: discord.replies_to(mention))

    [reply] = discord.replies_to(mention)
    assert "** · *" in reply.text
    assert quoted_in(summary, messages)
    assert discord.refusals == []

    written = everything_written(tmp_path)
    assert str(mention.id).encode() in written
    for private in [
        STORY[:25],
        focus,
        discord.token,
        *(m.content for m in quoted_in(summary, messages)),
    ]:
        assert private.encode() not in written

    process.terminate()
    assert await process.wait() == 0
    assert "Traceback" not in (tmp_path / "log").read_text()


async def test_a_kill_in_mid_work_loses_nothing_and_repeats_nothing(discord, launch, either_url):
    messages = await chat(discord, discord.general)
    elsewhere = discord.channel("elsewhere")
    process = await launch(DATABASE_URL=either_url)

    async def stall(fault, action):
        result = await action
        await until(fault.reached.is_set)
        return result

    posted = await stall(
        discord.break_next("post", after_commit=True),
        discord.mention(discord.member, discord.general, STORY),
    )
    unposted = await stall(
        discord.break_next("post"), discord.mention(discord.member, elsewhere, STORY)
    )
    summary = await stall(
        discord.break_next("edit"), discord.command(discord.moderator, discord.general, "summarize")
    )
    process.kill()
    await process.wait()
    await until(lambda: not discord.gateway.connected)
    missed = await discord.mention(discord.member, discord.general, STORY)

    # Long enough passes for the nonces and the dead process's leases to run out.
    discord.skipped += NONCE_LIFE
    with open_database(either_url) as database:
        with database.begin() as connection:
            connection.execute(deliveries.update().values(held_until=datetime.now(UTC)))
        await launch(DATABASE_URL=either_url)

        def states():
            with database.connect() as connection:
                return [row.state for row in connection.execute(deliveries.select())]

        await until(lambda: states() == ["answered"] * 4)

    assert [len(discord.replies_to(each)) for each in (posted, unposted, missed)] == [1, 1, 1]
    assert len(summary.versions) == 1
    assert quoted_in(summary, messages)


@pytest.mark.parametrize(("token", "remedy"), [("", "threadmirror demo"), ("wrong", "Reset Token")])
async def test_a_missing_or_wrong_token_exits_with_the_remedy(launch, tmp_path, token, remedy):
    process = await launch(DISCORD_TOKEN=token)
    assert process.returncode == 2
    assert remedy in (tmp_path / "log").read_text().splitlines()[-1]
