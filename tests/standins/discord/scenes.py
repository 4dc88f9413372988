"""Things for people to say."""

from datetime import UTC, datetime, timedelta

from bot.platforms.demo.community import load_community

STORY = "I moved to a new city for work in March and I still know nobody here. I feel so lonely."
CRISIS = "I don't want to be alive anymore and I have been thinking about killing myself tonight."


async def chat(discord, channel, *, ago=timedelta(hours=2), decorate=lambda text: text):
    """Play the demo's busiest channel, and return its messages."""
    people, sent = {}, {}
    lines = load_community(datetime.now(UTC)).channels["general"].messages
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
