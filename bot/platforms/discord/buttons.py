"""The buttons under answers. Each carries all it needs in its id, and so outlives a restart."""

import re
from dataclasses import dataclass
from enum import StrEnum
from typing import Self

import discord

from bot.platforms.discord.mentions import PLATFORM
from bot.request import Kind, Request, key_of
from bot.usecases.answers import Answer, Digest, Notice, Reflection, Report


class Action(StrEnum):
    HELPFUL = "helpful"
    NOT_HELPFUL = "not_quite"
    SHARE = "share"
    MORE = "more_topics"
    PAUSE = "pause"
    UNSUBSCRIBE = "unsubscribe"
    DELETE = "delete"


_ID = re.compile(rf"({'|'.join(Action)}):({'|'.join(Kind)}):([\w-]+):([\d,]*)")


@dataclass(frozen=True)
class Button:
    action: Action
    kind: Kind
    request_id: str
    owner_ids: tuple[str, ...]

    @classmethod
    def parse(cls, custom_id: str) -> Self | None:
        if not (match := _ID.fullmatch(custom_id)):
            return None
        return cls(Action(match[1]), Kind(match[2]), match[3], tuple(match[4].split(",")))

    @property
    def custom_id(self) -> str:
        return f"{self.action}:{self.kind}:{self.request_id}:{','.join(self.owner_ids)}"

    @property
    def request_key(self) -> str:
        return key_of(PLATFORM, self.kind, self.request_id)


def buttons_for(request: Request, answer: Answer, *, is_ephemeral: bool) -> discord.ui.View:
    """Every lasting post has at least one, which is how it is known again after a crash."""
    author = [answer.author_id] if isinstance(answer, Reflection) else []
    owners = tuple(dict.fromkeys([request.asker_id, *author]))
    view = discord.ui.View(timeout=None)
    for action in _actions(request, answer, is_ephemeral):
        custom_id = Button(action, request.kind, request.id, owners).custom_id
        label = action.replace("_", " ").capitalize()
        view.add_item(discord.ui.Button(label=label, custom_id=custom_id))
    view.stop()  # or discord.py would keep it in memory for ever, to listen for presses
    return view


def is_answer_to(request: Request, post: discord.Message) -> bool:
    rows = (row for row in post.components if isinstance(row, discord.ActionRow))
    buttons = (Button.parse(child.custom_id or "") for row in rows for child in row.children)
    return any(button and button.request_key == request.key for button in buttons)


def _actions(request: Request, answer: Answer, is_ephemeral: bool) -> list[Action]:
    more = [Action.MORE] if isinstance(answer, Report | Digest) and answer.has_more else []
    if request.subscription_id and request.is_private:
        return [*more, Action.PAUSE, Action.UNSUBSCRIBE]
    delete = [] if is_ephemeral else [Action.DELETE]  # Discord gives those a button of its own
    is_support = isinstance(answer, Reflection) and answer.mirror.outcome == "support"
    if is_support or isinstance(answer, Notice):
        return delete
    has_characters = isinstance(answer, Reflection) and bool(answer.mirror.matches)
    share = [Action.SHARE] if has_characters and is_ephemeral and request.server_id else []
    return [*more, Action.HELPFUL, Action.NOT_HELPFUL, *share, *delete]
