"""The stand-in refuses what Discord refuses, or the tests that lean on it would prove little."""

import asyncio
from datetime import timedelta

import discord as discordpy
import pytest
import yarl
from discord import Embed, Permissions
from discord.gateway import DiscordWebSocket
from discord.http import Route

from tests.standins.discord.rules import NONCE_LIFE
from tests.standins.discord.server import Discord
from tests.standins.waiting import until


@pytest.fixture
async def discord(monkeypatch):
    async with Discord() as discord:
        monkeypatch.setattr(Route, "BASE", discord.api_url)
        monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(discord.gateway_url))
        discord.general = discord.channel("general")
        yield discord


@pytest.fixture
async def client(discord):
    intents = discordpy.Intents(guilds=True, guild_messages=True, message_content=True)
    async with discordpy.Client(intents=intents, guild_ready_timeout=0.01) as client:
        await client.login(discord.token)
        yield client


@pytest.fixture
def general(discord, client):
    return client.get_partial_messageable(discord.general.id)


@pytest.fixture
async def connect(discord, client):
    tasks = []

    async def connect():
        tasks.append(asyncio.create_task(client.connect()))
        await until(lambda: client.is_ready() and client.get_channel(discord.general.id))

    yield connect
    for task in tasks:
        task.cancel()


async def refusal(call):
    with pytest.raises(discordpy.HTTPException) as error:
        await call
    return error.value.code


async def receive_command(discord, client):
    received = asyncio.ensure_future(client.wait_for("interaction"))
    await discord.command(discord.owner, discord.general, "summarize")
    return await received


@pytest.mark.parametrize(
    ("message", "code"),
    [
        ({"content": " "}, 50006),
        ({"content": "x" * 2001}, 50035),
        ({"content": "🧗" * 1001}, 50035),
        ({"content": "x", "nonce": "n" * 26}, 50035),
        ({"embed": Embed(description="x" * 4097)}, 50035),
        ({"embed": Embed().add_field(name="x", value="x" * 1025)}, 50035),
        ({"embeds": [Embed(description="x" * 3001)] * 2}, 50035),
    ],
)
async def test_sizes(general, message, code):
    assert await refusal(general.send(**message)) == code


async def test_the_largest_message_passes(general):
    assert await general.send("x" * 2000, embed=Embed(description="x" * 4096))


async def test_permissions(discord, general):
    message = await general.send("hello")
    discord.general.denied[discord.bot] = Permissions(read_message_history=True)
    assert [each async for each in general.history()] == []
    assert await refusal(general.send("hello", reference=message)) == 160002
    discord.general.denied[discord.bot] = Permissions(send_messages=True)
    assert await refusal(general.send("hello")) == 50013
    discord.general.denied[discord.bot] = Permissions(view_channel=True)
    assert await refusal(general.fetch_message(message.id)) == 50001


async def test_a_nonce_holds_for_a_while_and_then_expires(discord, general):
    first = await general.send("hello", nonce="n")
    assert (await general.send("hello", nonce="n")).id == first.id
    discord.skipped += NONCE_LIFE
    assert (await general.send("hello", nonce="n")).id != first.id


async def test_text_pings_unless_told_not_to(discord, general):
    await general.send("@everyone <@1>", allowed_mentions=discordpy.AllowedMentions.none())
    assert discord.pings == []
    await general.send("@everyone <@1>")
    assert discord.pings == ["<@1>", "@everyone"]


async def test_history_comes_in_pages_both_ways(discord, general):
    ids = [(await discord.say(discord.owner, discord.general, "hi")).id for _ in range(250)]
    assert [each.id async for each in general.history(limit=None)] == ids[::-1]
    assert [each.id async for each in general.history(limit=None, oldest_first=True)] == ids
    assert discord.calls["history"] == 6


async def test_a_command_must_be_acknowledged_in_three_seconds(discord, client, connect):
    await connect()
    interaction = await receive_command(discord, client)
    discord.skipped += timedelta(seconds=3.1)
    assert await refusal(interaction.response.defer()) == 10062
    assert await refusal(interaction.edit_original_response(content="late")) == 10015


async def test_a_token_lasts_fifteen_minutes(discord, client, connect):
    await connect()
    interaction = await receive_command(discord, client)
    await interaction.response.defer()
    discord.skipped += timedelta(minutes=14)
    await interaction.edit_original_response(content="in time")
    discord.skipped += timedelta(minutes=1)
    assert await refusal(interaction.edit_original_response(content="late")) == 50027


async def test_only_a_resumed_session_hears_what_it_missed(discord, client, connect):
    await discord.say(discord.owner, discord.general, "before the session")
    await connect()
    discord.gateway.sessions[0].socket, socket = None, discord.gateway.sessions[0].socket
    await discord.say(discord.owner, discord.general, "while the socket was dead")
    await socket.close(code=4000)
    await until(lambda: client.cached_messages)
    assert [each.content for each in client.cached_messages] == ["while the socket was dead"]


async def test_without_the_intent_content_is_refused_and_blank(discord, client, general):
    discord.message_content_is_on = False
    await discord.say(discord.owner, discord.general, "hidden")
    mention = await discord.mention(discord.owner, discord.general, "shown")
    assert [each.content async for each in general.history()] == [mention.content, ""]
    with pytest.raises(discordpy.PrivilegedIntentsRequired):
        await client.connect()
