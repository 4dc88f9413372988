"""Things for people to say."""

from datetime import UTC, datetime, timedelta

from bot.platforms.demo.community import load_community
from tests.standins.waiting import until


def discussion(reddit, *, decorate=lambda text: text, subreddit="Lounge", **traits):
    """Play one of the demo's channels as the comments of a post, and return the post."""
    post = reddit.submit(
        "Opal", "Plans for the season", "", subreddit, ago=timedelta(hours=12), traits=traits
    )
    now, said = datetime.now(UTC), {}
    for line in load_community(now).channels["general"].messages:
        parent = said.get(line.reply_to, post)
        said[line.id] = reddit.comment(
            line.author, parent, decorate(line.text), ago=now - line.time
        )
    return post


def quoted_in(answer, post):
    return [each for each in post.descendants() if f"/_/{each.id}/)" in answer.text]


async def reply_to(reddit, item):
    [reply] = await until(lambda: reddit.replies_to(item))
    return reply


async def told(reddit, person, text):
    """Send the bot a message, and return the text of its answer."""
    return (await reply_to(reddit, reddit.write(person, text))).text
