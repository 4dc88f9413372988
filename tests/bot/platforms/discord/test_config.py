from pathlib import Path

from discord import Permissions

from bot.platforms.discord.checks import invite_link
from bot.platforms.discord.platform import NO_INTENT
from bot.request import Refusal
from bot.rules import Rules
from bot.usecases import notices
from tests.standins.discord.scenes import answered, chat, quoted_in, reply_to
from tests.standins.waiting import until


def config(discord, action, person=None, **options):
    return answered(
        discord.command(person or discord.moderator, discord.general, f"config {action}", **options)
    )


async def test_no_option_is_left_with_the_librarys_blank_description(discord, bot):
    await bot.start()
    assert "config" in discord.commands
    assert "'description': '…'" not in str(discord.commands)


async def test_only_the_servers_moderators_may_configure_it(discord, bot):
    local = discord.person("moderates one channel")
    discord.general.allowed[local] = Permissions(manage_messages=True)
    await bot.start()
    for person in (discord.member, local):
        for action, options in [("show", {}), ("pause", {}), ("block", {"words": "rope"})]:
            assert "Only moderators" in (await config(discord, action, person, **options)).text
    assert "Manage Server" in (await config(discord, "moderators", role=discord.guild_id)).text
    assert bot.store.servers.rules(str(discord.guild_id)) == Rules()


async def test_a_chosen_role_may_summarise_until_it_is_removed(discord, bot):
    messages = await chat(discord, discord.general, script="trips")
    helpers = discord.role()
    discord.member.roles.append(helpers)
    await bot.start()
    for remove in (False, True):
        await config(discord, "moderators", discord.owner, role=helpers, remove=remove)
        answer = await answered(discord.command(discord.member, discord.general, "summarize"))
        assert bool(quoted_in(answer, messages)) != remove


async def test_the_mirrors_switch_and_the_pause(discord, bot):
    thread = discord.channel("a thread", parent=discord.general)
    await bot.start()

    async def reply():
        return (await reply_to(discord, discord.mention(discord.member, thread, "help"))).text

    await config(discord, "mirror", channel=discord.general, on=False)
    assert await reply() == notices.REFUSALS[Refusal.SWITCHED_OFF].text
    await config(discord, "mirror", channel=discord.general, on=True)
    await config(discord, "pause")
    assert await reply() == notices.REFUSALS[Refusal.PAUSED].text
    await config(discord, "resume")
    assert "`/catchup`" in await reply()


async def test_blocked_words_and_the_minimum_reach_summaries_and_digests(discord, bot):
    await chat(discord, discord.general, script="trips")
    await bot.start()
    await config(discord, "block", words="Rope,  Car  Park ,@everyone")
    await config(discord, "block", words="rope", remove=True)
    await answered(discord.command(discord.moderator, discord.general, "summarize"))
    assert bot.engine.options[-1].blocked_words == ("@everyone", "car park")
    await config(discord, "minimum", messages=50)
    preview = await answered(discord.command(discord.member, discord.general, "digest preview"))
    assert preview.text == notices.QUIET.text


async def test_settings_of_any_length_are_shown_with_a_missing_intent(discord, bot):
    discord.message_content_is_on = False
    await bot.start()
    assert (await config(discord, "show")).text.startswith(NO_INTENT)
    words = [f"{number}{'*' * 40}" for number in range(100)]
    await config(discord, "block", words=",".join(words[:30]))
    assert "||29" in (await config(discord, "show")).text
    await config(discord, "block", words=",".join(words))
    assert b"||99" in (await config(discord, "show")).message.files["answer.md"]


async def test_a_server_that_removes_the_bot_is_forgotten(discord, bot):
    server_id = str(discord.guild_id)
    await bot.start()
    await config(discord, "pause")
    await answered(discord.command(discord.member, discord.general, "digest subscribe"))
    await discord.gateway.dispatch("GUILD_DELETE", {"id": server_id})
    await until(lambda: bot.store.servers.rules(server_id) == Rules())
    assert bot.store.subscriptions.in_server(server_id) == []


def test_the_manual_gives_the_invite_link_that_doctor_prints():
    manual = Path(__file__).parents[4] / "docs" / "discord.md"
    assert invite_link("APPLICATION_ID") in manual.read_text(encoding="utf-8")
