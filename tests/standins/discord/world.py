"""One server: its people, channels and messages, in the shapes that Discord sends."""

import itertools
import re
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta

from discord import Permissions
from discord.utils import snowflake_time, time_snowflake

TEXT, PUBLIC_THREAD = 0, 11
DEFAULT, PIN_NOTICE, REPLY, THREAD_STARTER = 0, 6, 19, 21
EVERYONE = Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, read_message_history=True
)
_CODE = re.compile(r"```.*?```|`[^`]*`", re.DOTALL)


@dataclass(eq=False)
class Person:
    id: int
    name: str
    nick: str | None = None
    is_bot: bool = False
    is_moderator: bool = False

    def as_user(self):
        return {
            "id": str(self.id),
            "username": self.name,
            "discriminator": "0",
            "avatar": None,
            "bot": self.is_bot,
        }


@dataclass(eq=False)
class Channel:
    id: int
    name: str
    parent: "Channel | None" = None
    archived_at: datetime | None = None
    denied: dict[Person, Permissions] = field(default_factory=dict)
    messages: dict[int, "Message"] = field(default_factory=dict)


@dataclass(eq=False)
class Message:
    id: int
    channel: Channel
    author: Person
    content: str
    type: int = DEFAULT
    embeds: list = field(default_factory=list)
    reply_to: "Message | None" = None
    mentions: list[Person] = field(default_factory=list)
    edited_at: datetime | None = None

    @property
    def text(self):
        return "\n".join([self.content, *(e.get("description", "") for e in self.embeds)]).strip()


class World:
    def __init__(self):
        self.skipped = timedelta()
        self._serial = itertools.count()
        self.guild_id = self.new_id(timedelta(days=400))
        self.moderator_role = self.new_id()
        self.people = {}
        self.channels = {}
        self.bot = self.person("threadmirror", is_bot=True)
        self.owner = self.person("owner")

    def now(self):
        """The time by which deadlines and nonces run out. Tests may skip it ahead."""
        return datetime.now(UTC) + self.skipped

    def new_id(self, ago=timedelta()):
        return time_snowflake(datetime.now(UTC) - ago) + next(self._serial)

    def person(self, name, **traits):
        person = Person(self.new_id(), name, **traits)
        self.people[person.id] = person
        return person

    def channel(self, name, parent=None):
        channel = Channel(self.new_id(), name, parent)
        self.channels[channel.id] = channel
        return channel

    def mentioned_in(self, content):
        ids = re.findall(r"<@!?(\d+)>", _CODE.sub("", content))
        return [self.people[int(each)] for each in dict.fromkeys(ids) if int(each) in self.people]

    def permissions(self, person, channel):
        granted = EVERYONE | Permissions(manage_messages=person.is_moderator)
        granted &= ~(channel.parent or channel).denied.get(person, Permissions.none())
        return granted if granted.view_channel else Permissions.none()

    def as_member(self, person):
        roles = [str(self.moderator_role)] if person.is_moderator else []
        return {"user": person.as_user(), "nick": person.nick, "roles": roles, "flags": 0}

    def as_guild(self):
        moderate = Permissions(manage_messages=True)
        channels = self.channels.values()
        return {
            "id": str(self.guild_id),
            "name": "Pixel Forge",
            "owner_id": str(self.owner.id),
            "unavailable": False,
            "roles": [
                {"id": str(self.guild_id), "name": "@everyone", "permissions": str(EVERYONE.value)},
                {"id": str(self.moderator_role), "name": "mod", "permissions": str(moderate.value)},
            ],
            "members": [self.as_member(self.bot)],
            "channels": [self.as_channel(each) for each in channels if not each.parent],
            "threads": [self.as_channel(c) for c in channels if c.parent and not c.archived_at],
        }

    def as_channel(self, channel):
        common = {
            "id": str(channel.id),
            "guild_id": str(self.guild_id),
            "name": channel.name,
            "last_message_id": str(max(channel.messages)) if channel.messages else None,
        }
        if not channel.parent:
            overwrites = [
                {"id": str(person.id), "type": 1, "allow": "0", "deny": str(denied.value)}
                for person, denied in channel.denied.items()
            ]
            return common | {"type": TEXT, "position": 0, "permission_overwrites": overwrites}
        return common | {
            "type": PUBLIC_THREAD,
            "parent_id": str(channel.parent.id),
            "owner_id": str(self.owner.id),
            "message_count": len(channel.messages),
            "member_count": 1,
            "thread_metadata": {
                "archived": bool(channel.archived_at),
                "auto_archive_duration": 60,
                "archive_timestamp": (channel.archived_at or self.now()).isoformat(),
            },
        }

    def as_message(self, message, *, with_content, nested=False):
        """Without the intent, only the bot's own messages and its mentions have content."""
        is_shown = with_content or self.bot in [message.author, *message.mentions]
        payload = {
            "id": str(message.id),
            "channel_id": str(message.channel.id),
            "author": message.author.as_user(),
            "type": message.type,
            "content": message.content if is_shown else "",
            "embeds": message.embeds if is_shown else [],
            "mentions": [person.as_user() for person in message.mentions],
            "mention_everyone": "@everyone" in message.content,
            "timestamp": snowflake_time(message.id).isoformat(),
            "edited_timestamp": message.edited_at and message.edited_at.isoformat(),
        }
        if target := message.reply_to:
            payload["message_reference"] = {
                "message_id": str(target.id),
                "channel_id": str(target.channel.id),
                "guild_id": str(self.guild_id),
            }
        if target and not nested:
            payload["referenced_message"] = (
                self.as_message(target, with_content=with_content, nested=True)
                if target.id in target.channel.messages
                else None
            )
        return payload
