"""One server: its people, channels and messages, in the shapes that Discord sends."""

import itertools
import re
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta

from discord import Permissions
from discord.utils import snowflake_time, time_snowflake

TEXT, DIRECT, VOICE, CATEGORY, PUBLIC_THREAD, PRIVATE_THREAD, FORUM = 0, 1, 2, 4, 11, 12, 15
DEFAULT, PIN_NOTICE, REPLY, THREAD_STARTER = 0, 6, 19, 21
EVERYONE = Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    read_message_history=True,
    embed_links=True,
    attach_files=True,
    connect=True,
)
_CODE = re.compile(r"```.*?```|`[^`]*`", re.DOTALL)


@dataclass(eq=False)
class Person:
    id: int
    name: str
    nick: str | None = None
    is_bot: bool = False
    is_moderator: bool = False
    roles: list[int] = field(default_factory=list)
    takes_dms: bool = True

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
    type: int = TEXT
    category: "Channel | None" = None
    is_nsfw: bool = False
    archived_at: datetime | None = None
    denied: dict[Person | int, Permissions] = field(default_factory=dict)
    allowed: dict[Person | int, Permissions] = field(default_factory=dict)
    """These two are by person, or by a role's id. The server's id stands for @everyone."""
    members: set[Person] = field(default_factory=set)
    """Of a private thread or a direct message."""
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
    components: list = field(default_factory=list)
    files: dict[str, bytes] = field(default_factory=dict)
    is_ephemeral: bool = False

    @property
    def buttons(self):
        return {b["label"]: b["custom_id"] for row in self.components for b in row["components"]}

    @property
    def text(self):
        return "\n".join([self.content, *(e.get("description", "") for e in self.embeds)]).strip()


class World:
    def __init__(self):
        self.skipped = timedelta()
        self._serial = itertools.count()
        self.guild_id = self.new_id(timedelta(days=400))
        self.roles = {self.guild_id: EVERYONE}
        self.moderator_role = self.role(manage_messages=True)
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

    def role(self, **permissions):
        role_id = self.new_id()
        self.roles[role_id] = Permissions(**permissions)
        return role_id

    def channel(self, name, parent=None, **traits):
        traits.setdefault("type", PUBLIC_THREAD if parent else TEXT)
        channel = Channel(self.new_id(), name, parent, **traits)
        self.channels[channel.id] = channel
        return channel

    def staff_room(self, name="staff"):
        """Seen only by moderators and the bot."""
        view = Permissions(view_channel=True)
        return self.channel(
            name, denied={self.guild_id: view}, allowed={self.moderator_role: view, self.bot: view}
        )

    def direct(self, person):
        known = (c for c in self.channels.values() if c.type == DIRECT and person in c.members)
        return next(known, None) or self.channel("", type=DIRECT, members={person})

    def mentioned_in(self, content):
        ids = re.findall(r"<@!?(\d+)>", _CODE.sub("", content))
        return [self.people[int(each)] for each in dict.fromkeys(ids) if int(each) in self.people]

    def roles_of(self, person):
        return person.roles + [self.moderator_role] * person.is_moderator

    def permissions(self, person, channel):
        if channel.type == DIRECT:
            return EVERYONE
        granted, roles = self.roles[self.guild_id], self.roles_of(person)
        for role in roles:
            granted = granted | self.roles[role]
        if person is self.owner or granted.administrator:
            return Permissions.all()
        holder = channel.parent or channel
        for layer in ([self.guild_id], roles, [person]):
            for each in layer:
                granted = granted & ~holder.denied.get(each, Permissions.none())
            for each in layer:
                granted = granted | holder.allowed.get(each, Permissions.none())
        is_outside = channel.type == PRIVATE_THREAD and person not in channel.members
        is_hidden = not granted.view_channel or (is_outside and not granted.manage_threads)
        return Permissions.none() if is_hidden else granted

    def as_member(self, person):
        roles = list(map(str, self.roles_of(person)))
        return {"user": person.as_user(), "nick": person.nick, "roles": roles, "flags": 0}

    def as_role(self, role_id):
        return {"id": str(role_id), "name": "a role", "permissions": str(self.roles[role_id].value)}

    def as_guild(self):
        channels = [each for each in self.channels.values() if each.type != DIRECT]
        threads = [c for c in channels if c.parent and not c.archived_at]
        return {
            "id": str(self.guild_id),
            "name": "Pixel Forge",
            "owner_id": str(self.owner.id),
            "unavailable": False,
            "roles": list(map(self.as_role, self.roles)),
            "members": [self.as_member(self.bot)],
            "channels": [self.as_channel(each) for each in channels if not each.parent],
            "threads": [self.as_channel(c) for c in threads if self.permissions(self.bot, c).value],
        }

    def as_channel(self, channel):
        common = {
            "id": str(channel.id),
            "type": channel.type,
            "last_message_id": str(max(channel.messages)) if channel.messages else None,
        }
        if channel.type == DIRECT:
            return common | {"recipients": [person.as_user() for person in channel.members]}
        common |= {"guild_id": str(self.guild_id), "name": channel.name}
        if channel.type == VOICE:
            common |= {"bitrate": 64000, "user_limit": 0}
        if not channel.parent:
            return common | {
                "position": 0,
                "nsfw": channel.is_nsfw,
                "parent_id": channel.category and str(channel.category.id),
                "permission_overwrites": [
                    _overwrite(channel, each) for each in {*channel.denied, *channel.allowed}
                ],
            }
        return common | {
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
        """Without the intent, only the bot's own messages, its mentions and DMs have content."""
        is_shown = (
            with_content
            or self.bot in [message.author, *message.mentions]
            or message.channel.type == DIRECT
        )
        payload = {
            "id": str(message.id),
            "channel_id": str(message.channel.id),
            "author": message.author.as_user(),
            "type": message.type,
            "content": message.content if is_shown else "",
            "embeds": message.embeds if is_shown else [],
            "components": message.components,
            "flags": 64 * message.is_ephemeral,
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


def _overwrite(channel, target):
    allow, deny = (
        each.get(target, Permissions.none()) for each in (channel.allowed, channel.denied)
    )
    is_person = isinstance(target, Person)
    return {
        "id": str(target.id if is_person else target),
        "type": int(is_person),
        "allow": str(allow.value),
        "deny": str(deny.value),
    }
