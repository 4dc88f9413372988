"""A mention gets the characters who lived through its story."""

from bot.request import Request
from bot.usecases import notices
from bot.usecases.answers import Answer
from bot.usecases.inference import Inference
from bot.usecases.platform import Platform


async def mirror(request: Request, platform: Platform, inference: Inference) -> Answer:
    """Only the asker's own message is read, so nobody can have another person's judged."""
    story = await platform.story(request)
    if story.casefold().strip(" \n?!.,:") in {"", "help"}:
        return notices.HELP
    return await inference.mirror(story)
