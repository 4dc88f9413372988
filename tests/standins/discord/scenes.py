"""Things for people to say."""

from datetime import UTC, datetime, timedelta

from bot.platforms.demo.community import load_community
from tests.standins.waiting import until

STORY = "I moved to a new city for work in March and I still know nobody here. I feel so lonely."
CRISIS = "I don't want to be alive anymore and I have been thinking about killing myself tonight."


async def chat(
    discord, channel, *, ago=timedelta(hours=2), decorate=lambda text: text, script="general"
):
    """Play one of the demo's channels, and return its messages."""
    people, sent = {}, {}
    lines = load_community(datetime.now(UTC)).channels[script].messages
    for line in lines:
        if line.author not in people:
            people[line.author] = discord.person(
                line.author.lower(), nick=decorate(line.author), is_moderator=line.is_moderator
            )
        sent[line.id] = await discord.say(
            people[line.author],
            channel,
            decorate(line.text),
            reply_to=sent.get(line.reply_to),
            ago=ago + (lines[-1].time - line.time),
        )
    return list(sent.values())


def quoted_in(interaction, messages):
    """The messages that the answer's quotes link to."""
    return [
        message
        for message in messages
        for line in interaction.text.splitlines()
        if "↗" in line and line.endswith(f"/{message.channel.id}/{message.id})")
    ]


async def answered(acting):
    """Wait for the answer to a command, a menu entry, a button or a form."""
    interaction = await acting
    await until(
        lambda: interaction.offer or (interaction.text and "Reading…" not in interaction.text)
    )
    return interaction


async def reply_to(discord, acting):
    mention = await acting
    [reply] = await until(lambda: discord.replies_to(mention))
    return reply
