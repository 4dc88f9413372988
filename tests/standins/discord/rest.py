"""The REST routes that the bot uses."""

from dataclasses import dataclass, field
from datetime import datetime

from aiohttp import web

from tests.standins.discord import rules
from tests.standins.discord.rules import Refused
from tests.standins.discord.world import REPLY, Channel, Message

EPHEMERAL = 64


@dataclass(eq=False)
class Interaction:
    id: int
    token: str
    channel: Channel
    created_at: datetime
    is_acknowledged: bool = False
    is_private: bool = False
    versions: list[Message] = field(default_factory=list)
    """The answer, each time it was written."""

    @property
    def text(self):
        return self.versions[-1].text if self.versions else None


class Rest:
    def __init__(self, discord):
        self._discord = discord
        self._nonces = {}

    def routes(self):
        channel = "/api/v10/channels/{channel}"
        return [
            web.get("/api/v10/users/@me", self.me),
            web.get("/api/v10/oauth2/applications/@me", self.application),
            web.put("/api/v10/applications/{application}/commands", self.set_commands),
            web.get("/api/v10/guilds/{guild}/members/{user}", self.member),
            web.get(channel, self.channel),
            web.get(channel + "/threads/archived/public", self.archived_threads),
            web.get(channel + "/messages", self.history, name="history"),
            web.get(channel + "/messages/{message}", self.message),
            web.post(channel + "/messages", self.post, name="post"),
            web.post("/api/v10/interactions/{id}/{token}/callback", self.callback, name="callback"),
            web.patch(
                "/api/v10/webhooks/{application}/{token}/messages/@original", self.edit, name="edit"
            ),
        ]

    async def me(self, request):
        return self._discord.bot.as_user()

    async def application(self, request):
        return {
            "id": str(self._discord.bot.id),
            "name": "threadmirror",
            "description": "",
            "icon": None,
            "bot_public": False,
            "bot_require_code_grant": False,
            "owner": self._discord.owner.as_user(),
            "verify_key": "0",
        }

    async def set_commands(self, request):
        self._discord.commands = {command["name"]: command for command in await request.json()}
        ids = {"id": "1", "application_id": request.match_info["application"]}
        return [command | ids for command in self._discord.commands.values()]

    async def member(self, request):
        if not (person := self._discord.people.get(int(request.match_info["user"]))):
            raise Refused(404, 10007, "Unknown Member")
        return self._discord.as_member(person)

    async def channel(self, request):
        return self._discord.as_channel(self._visible(request)[0])

    async def archived_threads(self, request):
        parent, _ = self._visible(request)
        threads = [c for c in self._discord.channels.values() if c.parent is parent]
        closed = sorted((c for c in threads if c.archived_at), key=lambda c: c.archived_at)
        return {"threads": list(map(self._discord.as_channel, closed[::-1])), "has_more": False}

    async def history(self, request):
        channel, permissions = self._visible(request)
        limit = int(request.query.get("limit", 50))
        if not 1 <= limit <= 100:
            raise Refused(400, 50035, "Invalid Form Body")
        ids = sorted(channel.messages) if permissions.read_message_history else []
        if "after" in request.query:
            ids = [each for each in ids if each > int(request.query["after"])][:limit]
        else:
            ids = [each for each in ids if each < int(request.query.get("before", 2**64))][-limit:]
        return [self._shown(channel.messages[each]) for each in reversed(ids)]

    async def message(self, request):
        channel, permissions = self._visible(request)
        if not permissions.read_message_history:
            raise Refused(403, 50001, "Missing Access")
        if not (message := channel.messages.get(int(request.match_info["message"]))):
            raise Refused(404, 10008, "Unknown Message")
        return self._shown(message)

    async def post(self, request):
        discord, body = self._discord, await request.json()
        channel, permissions = self._visible(request)
        if not (
            permissions.send_messages_in_threads if channel.parent else permissions.send_messages
        ):
            raise Refused(403, 50013, "Missing Permissions")
        rules.check_message(body)
        target = self._reply_target(body.get("message_reference"), channel, permissions)
        first, sent_at = self._nonces.get(body.get("nonce"), (None, None))
        if first and body.get("enforce_nonce") and discord.now() - sent_at < rules.NONCE_LIFE:
            return self._shown(first)
        message = self._written(body, channel, target)
        self._nonces[body.get("nonce")] = message, discord.now()
        channel.archived_at = None
        await discord.publish(message)
        return self._shown(message)

    async def callback(self, request):
        interaction = self._discord.interactions.get(request.match_info["token"])
        if interaction and interaction.is_acknowledged:
            raise Refused(400, 40060, "Interaction has already been acknowledged.")
        if not interaction or self._age(interaction) > rules.ACKNOWLEDGE_WITHIN:
            raise Refused(404, 10062, "Unknown interaction")
        body = await request.json()
        data = body.get("data") or {}
        if body["type"] == 4:
            rules.check_message(data)
            interaction.versions.append(self._written(data, interaction.channel))
        interaction.is_acknowledged = True
        interaction.is_private = bool(data.get("flags", 0) & EPHEMERAL)
        return {"interaction": {"id": str(interaction.id), "type": 2}}

    async def edit(self, request):
        interaction = self._discord.interactions.get(request.match_info["token"])
        if not (interaction and interaction.is_acknowledged):
            raise Refused(404, 10015, "Unknown Webhook")
        if self._age(interaction) > rules.TOKEN_LIFE:
            raise Refused(401, 50027, "Invalid Webhook Token")
        body = await request.json()
        if interaction.versions:  # what an edit leaves out stays as it was
            last = interaction.versions[-1]
            body = {"content": last.content, "embeds": last.embeds} | body
        rules.check_message(body)
        interaction.versions.append(self._written(body, interaction.channel))
        return self._shown(interaction.versions[-1])

    def _age(self, interaction):
        return self._discord.now() - interaction.created_at

    def _visible(self, request):
        if not (channel := self._discord.channels.get(int(request.match_info["channel"]))):
            raise Refused(404, 10003, "Unknown Channel")
        permissions = self._discord.permissions(self._discord.bot, channel)
        if not permissions.view_channel:
            raise Refused(403, 50001, "Missing Access")
        return channel, permissions

    def _reply_target(self, reference, channel, permissions):
        if not reference:
            return None
        if not permissions.read_message_history:
            raise Refused(403, 160002, "Cannot reply without permission to read message history")
        target = channel.messages.get(int(reference["message_id"]))
        if not target and reference.get("fail_if_not_exists", True):
            raise Refused(400, 50035, "Invalid Form Body")
        return target

    def _written(self, body, channel, target=None):
        discord = self._discord
        discord.pings += rules.pings(body, target)
        message = Message(discord.new_id(), channel, discord.bot, body.get("content") or "")
        message.embeds = body.get("embeds") or []
        if target:
            message.type, message.reply_to = REPLY, target
        return message

    def _shown(self, message):
        return self._discord.as_message(message, with_content=self._discord.message_content_is_on)
