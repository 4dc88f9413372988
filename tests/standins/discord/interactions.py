"""People use commands, menus, buttons and forms."""

import uuid
from dataclasses import dataclass, field
from datetime import datetime

from tests.standins.discord.world import DIRECT, Channel, Message, Person

COMMAND, PRESS, AUTOCOMPLETE, FORM = 2, 3, 4, 5
SUBCOMMAND, USER, CHANNEL, ROLE = 1, 6, 7, 8


@dataclass(eq=False)
class Interaction:
    id: int
    token: str
    person: Person
    channel: Channel
    created_at: datetime
    pressed_on: Message | None = None
    is_acknowledged: bool = False
    is_private: bool = False
    versions: list[Message] = field(default_factory=list)
    """The answer, each time it was written."""
    offer: dict | None = None
    """A form, or the choices of an autocomplete."""

    @property
    def message(self):
        return self.versions[-1] if self.versions else None

    @property
    def text(self):
        return self.message and self.message.text


class Interactions:
    """Anyone may use any command, as when an admin overrides its default permissions."""

    async def command(self, person, where, name, /, **options):
        """Such as `digest subscribe`. Options are values, people, channels or role ids."""
        return await self._interact(COMMAND, person, where, self._call(name, options))

    async def autocomplete(self, person, where, name, /, **option):
        return await self._interact(
            AUTOCOMPLETE, person, where, self._call(name, option, focused=True)
        )

    async def menu(self, person, message, name):
        assert self.commands[name]["type"] == 3
        target = {str(message.id): self.as_message(message, with_content=True)}
        data = {"id": "1", "name": name, "type": 3, "target_id": str(message.id)}
        return await self._interact(
            COMMAND, person, message.channel, data | {"resolved": {"messages": target}}
        )

    async def press(self, person, message, label):
        data = {"custom_id": message.buttons[label], "component_type": 2}
        return await self._interact(PRESS, person, message.channel, data, message)

    async def fill_in(self, opened, text):
        """Send back the form, of one field, that an interaction was answered with."""
        [label] = opened.offer["components"]
        filled = {"type": 4, "custom_id": label["component"]["custom_id"], "value": text}
        data = {
            "custom_id": opened.offer["custom_id"],
            "components": [{"type": label["type"], "component": filled}],
        }
        return await self._interact(FORM, opened.person, opened.channel, data)

    def _call(self, name, values, **marks):
        name, _, subcommand = name.partition(" ")
        declared = {each["name"]: each for each in self.commands.get(name, {}).get("options", [])}
        if subcommand:
            declared = {each["name"]: each for each in declared[subcommand]["options"]}
        resolved, options = {}, []
        for key, value in values.items():
            kind = declared[key]["type"]
            options.append(
                {"name": key, "type": kind, "value": self._resolve(kind, value, resolved)} | marks
            )
        if subcommand:
            options = [{"name": subcommand, "type": SUBCOMMAND, "options": options}]
        return {"id": "1", "name": name, "type": 1, "options": options, "resolved": resolved}

    def _resolve(self, kind, value, resolved):
        if kind == USER:
            group, payload = "users", value.as_user()
        elif kind == CHANNEL:
            group, payload = "channels", self.as_channel(value) | {"permissions": "0"}
        elif kind == ROLE:
            group, payload = "roles", self.as_role(value)
        else:
            return value
        resolved.setdefault(group, {})[payload["id"]] = payload
        return payload["id"]

    async def _interact(self, kind, person, channel, data, message=None):
        interaction = Interaction(
            self.new_id(), uuid.uuid4().hex, person, channel, self.now(), message
        )
        self.interactions[interaction.token] = interaction
        event = {
            "id": str(interaction.id),
            "application_id": str(self.bot.id),
            "type": kind,
            "token": interaction.token,
            "version": 1,
            "attachment_size_limit": 10 * 2**20,
            "channel": self.as_channel(channel),
            "data": data,
        }
        if channel.type == DIRECT:
            event["user"] = person.as_user()
        else:
            permissions = str(self.permissions(person, channel).value)
            event["member"] = self.as_member(person) | {"permissions": permissions}
            event["guild_id"] = str(self.guild_id)
        if message:
            event["message"] = self.as_message(message, with_content=True)
        await self.gateway.dispatch("INTERACTION_CREATE", event)
        return interaction
