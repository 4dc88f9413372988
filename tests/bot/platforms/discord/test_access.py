"""Nobody learns from the bot what they could not read themselves."""

import itertools
import random
from types import SimpleNamespace

from discord import Client, Guild, Intents, Permissions

from bot.platforms.discord.access import all_may_read
from bot.platforms.discord.sources import AGE_RESTRICTED, MORE_PRIVATE, NOT_FOR_ASKER
from bot.usecases import notices
from tests.standins.discord.scenes import STORY, answered, chat, quoted_in, reply_to
from tests.standins.discord.world import CATEGORY, PRIVATE_THREAD, VOICE, World


def summarize(discord, where, **options):
    return answered(discord.command(discord.moderator, where, "summarize", **options))


async def test_a_public_answer_is_never_drawn_from_a_more_private_channel(discord, bot):
    staff = discord.staff_room()
    secret, common = [await chat(discord, c, script="trips") for c in (staff, discord.general)]
    await bot.start()
    assert (
        await summarize(discord, discord.general, channel=staff, public=True)
    ).text == MORE_PRIVATE
    assert quoted_in(await summarize(discord, discord.general, channel=staff), secret)
    assert quoted_in(await summarize(discord, staff, channel=discord.general, public=True), common)


async def test_a_channel_whose_history_is_hidden_is_not_summarised_in_public(discord, bot):
    await chat(discord, discord.general, script="trips")
    discord.general.denied[discord.member] = Permissions(read_message_history=True)
    await bot.start()
    assert (await summarize(discord, discord.general, public=True)).text == MORE_PRIVATE
    assert (
        await answered(discord.command(discord.member, discord.general, "catchup"))
    ).text == NOT_FOR_ASKER


async def test_a_private_thread_is_only_for_its_members(discord, bot):
    thread = discord.channel("private", discord.general, type=PRIVATE_THREAD, members={discord.bot})
    messages = await chat(discord, thread, script="trips")
    await bot.start()
    assert (await summarize(discord, discord.general, channel=thread)).text == NOT_FOR_ASKER
    assert (await summarize(discord, discord.general, server=True)).text == notices.QUIET.text
    thread.members.add(discord.moderator)
    assert quoted_in(await summarize(discord, discord.general, channel=thread), messages)
    assert (
        await summarize(discord, discord.general, channel=thread, public=True)
    ).text == MORE_PRIVATE
    assert quoted_in(await summarize(discord, thread, public=True), messages)


async def test_a_voice_channels_chat_is_only_for_those_who_may_connect(discord, bot):
    connect = Permissions(connect=True)
    locked = discord.channel("locked", type=VOICE, denied={discord.guild_id: connect})
    messages = await chat(discord, locked, script="trips")
    await bot.start()
    assert "Connect" in (await summarize(discord, discord.general, channel=locked)).text
    locked.allowed[discord.bot] = connect
    await discord.changed(locked)
    assert (await summarize(discord, discord.general, channel=locked)).text == NOT_FOR_ASKER
    locked.allowed[discord.moderator_role] = connect
    await discord.changed(locked)
    in_public = await summarize(discord, discord.general, channel=locked, public=True)
    assert in_public.text == MORE_PRIVATE
    assert quoted_in(await summarize(discord, locked, public=True), messages)


async def test_an_opening_post_is_not_mirrored_where_history_is_hidden(discord, bot):
    discord.general.denied[discord.member] = Permissions(read_message_history=True)
    thread = discord.channel("a thread", parent=discord.general)
    await discord.open_with(discord.owner, thread, STORY)
    await bot.start()
    await reply_to(discord, discord.mention(discord.member, thread, ""))
    assert bot.engine.stories == []
    await reply_to(discord, discord.mention(discord.owner, thread, ""))
    assert bot.engine.stories == [STORY]


async def test_an_age_restricted_channel_is_quoted_only_behind_the_same_gate(discord, bot):
    adults = discord.channel("adults", is_nsfw=True)
    messages = await chat(discord, adults, script="trips")
    await bot.start()
    assert quoted_in(await summarize(discord, adults), messages)
    assert (await summarize(discord, discord.general, channel=adults)).text == AGE_RESTRICTED
    assert (
        await answered(discord.command(discord.member, adults, "digest subscribe"))
    ).text == AGE_RESTRICTED


async def test_an_excluded_category_covers_its_channels_and_their_threads(discord, bot):
    category = discord.channel("support", type=CATEGORY)
    thread = discord.channel("a thread", parent=discord.channel("venting", category=category))
    await chat(discord, thread, script="trips")
    await bot.start()
    await answered(
        discord.command(discord.moderator, discord.general, "config exclude", channel=category)
    )
    for place in (thread, thread.parent):
        assert (await summarize(discord, place)).text == notices.EXCLUDED.text
    assert bot.engine.threads == []


def test_the_audience_check_agrees_with_trying_every_set_of_roles():
    chance = random.Random(5)
    view, history = Permissions(view_channel=True), Permissions(read_message_history=True)
    state = Client(intents=Intents(guilds=True))._connection
    verdicts = []
    for _ in range(300):
        world = World()
        state.user = SimpleNamespace(id=world.bot.id)
        roles = [world.role(), world.role(), world.role(view_channel=True), world.moderator_role]
        world.roles[world.guild_id] = chance.choice([view | history, history])
        singled_out, anyone = world.person("singled out"), world.person("anyone")
        source, shown_in = channels = [world.channel(name) for name in "ab"]
        for channel, target in itertools.product(channels, [world.guild_id, *roles, singled_out]):
            if chance.random() < 0.25:
                chance.choice([channel.allowed, channel.denied])[target] = chance.choice(
                    [view, view, history]
                )

        is_safe = True
        for person, size in itertools.product([singled_out, anyone], range(len(roles) + 1)):
            for held in itertools.combinations(roles, size):
                person.roles = list(held)
                sees = world.permissions(person, shown_in).view_channel
                is_safe &= not sees or world.permissions(person, source).read_message_history
        guild = Guild(data=world.as_guild(), state=state)
        assert all_may_read(*(guild.get_channel(each.id) for each in channels)) == is_safe
        verdicts.append(is_safe)
    assert 30 < sum(verdicts) < 270
