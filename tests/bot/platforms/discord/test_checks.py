import asyncio
from urllib.parse import parse_qs, urlsplit

import pytest
from discord import Permissions
from discord.gateway import DiscordWebSocket
from discord.http import Route

from bot.findings import Status
from bot.platforms.discord import checks
from bot.settings import Settings
from tests.standins.discord.rest import Rest
from tests.standins.discord.world import FORUM

SERVER = "Server Pixel Forge"


@pytest.fixture
def check(discord, monkeypatch):
    # The check repoints these, and the originals are put back afterwards.
    monkeypatch.setattr(Route, "BASE", discord.api_url)
    monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", None)
    monkeypatch.setattr(checks, "WAIT_FOR_SERVERS_SECONDS", 0.5)

    def check(token=discord.token):
        settings = Settings(
            _env_file=None,
            discord_token=token,
            discord_api_url=discord.api_url,
            discord_gateway_url=discord.gateway_url,
        )
        return asyncio.to_thread(checks.check_discord, settings)

    return check


def faults(findings):
    return [(each.status, each.subject, each.detail) for each in findings if each.remedy]


async def test_a_sound_set_up_passes_and_nothing_is_changed(discord, check):
    discord.staff_room()
    discord.channel("hidden", denied={discord.bot: Permissions(view_channel=True)})
    findings = await check()
    assert {each.status for each in findings} == {Status.OK}
    assert "2 of 3 channels" in next(each.detail for each in findings if each.subject == SERVER)
    assert (discord.posts(), discord.commands, discord.refusals) == ([], {}, [])


async def test_the_invite_link_asks_for_just_enough(discord, check):
    query = parse_qs(urlsplit((await check())[-1].detail).query)
    assert query["client_id"] == [str(discord.bot.id)]
    assert query["scope"] == ["bot applications.commands"]
    discord.roles[discord.guild_id] = asked = Permissions(int(query["permissions"][0]))
    assert sum(is_on for _, is_on in asked) == 4
    assert faults(await check()) == [
        (Status.WARNING, SERVER, "It lacks Embed Links."),
        (Status.WARNING, SERVER, "It lacks Attach Files."),
    ]


@pytest.mark.parametrize("token", ["wrong", "with a\nbreak"])
async def test_a_wrong_token_is_named_but_not_shown(check, token):
    [finding] = await check(token)
    assert finding.status is Status.FAILED
    assert "Reset Token" in finding.remedy
    assert token not in finding.detail


async def test_without_the_intent_the_rest_is_still_checked(discord, check):
    discord.message_content_is_on = False
    findings = await check()
    [off] = [each for each in findings if each.status is Status.FAILED]
    assert off.subject == "Message Content Intent"
    assert f"/applications/{discord.bot.id}/bot" in off.remedy
    assert SERVER in [each.subject for each in findings]


async def test_each_missing_permission_is_named_with_its_channels(discord, check):
    mute = {discord.bot: Permissions(send_messages=True)}
    for number in range(7):
        discord.channel(f"news{number}", denied=mute)
    discord.channel("help", type=FORUM, denied=mute)
    discord.channel("log", denied={discord.guild_id: Permissions(read_message_history=True)})
    news = "#news0, #news1, #news2, #news3, #news4 and 2 more"
    assert faults(await check()) == [
        (Status.WARNING, SERVER, f"It lacks Send Messages in {news}."),
        (Status.WARNING, SERVER, "It lacks Read Message History in #log."),
    ]


async def test_a_server_where_it_can_answer_nowhere_fails(discord, check):
    discord.roles[discord.guild_id] = Permissions.none()
    assert faults(await check()) == [
        (Status.FAILED, SERVER, "The bot can't answer in any channel."),
        (Status.WARNING, SERVER, "It lacks View Channel in #general."),
    ]


@pytest.fixture
def with_an_endpoint(monkeypatch):
    plain = Rest.application

    async def application(*arguments):
        return await plain(*arguments) | {"interactions_endpoint_url": "https://example.org"}

    monkeypatch.setattr(Rest, "application", application)


async def test_an_endpoint_that_takes_the_commands_away_fails(with_an_endpoint, check):
    [remedy] = [each.remedy for each in await check() if each.status is Status.FAILED]
    assert "Interactions Endpoint URL" in remedy


async def test_an_outage_is_not_blamed_on_the_token(discord, check):
    discord.is_down = True
    [finding] = await check()
    assert (finding.subject, finding.status) == ("Discord", Status.FAILED)
    assert "503" in finding.detail


async def test_without_a_token_discord_is_left_alone(discord, check):
    assert await check("") == []
    assert not discord.calls
