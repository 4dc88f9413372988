"""The REST routes that the bot uses."""

import json

from aiohttp import web

from tests.standins.discord import rules
from tests.standins.discord.rules import Refused
from tests.standins.discord.world import DIRECT, PUBLIC_THREAD, REPLY, VOICE, Message

EPHEMERAL = 64
MESSAGE, DEFER, DEFER_UPDATE, CHOICES, FORM = 4, 5, 6, 8, 9


class Rest:
    def __init__(self, discord):
        self._discord = discord
        self._nonces = {}

    def routes(self):
        channel = "/api/v10/channels/{channel}"
        original = "/api/v10/webhooks/{application}/{token}/messages/@original"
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
            web.patch(channel + "/messages/{message}", self.correct, name="correct"),
            web.patch(channel, self.reopen),
            web.post(channel + "/typing", self.typing, name="typing"),
            web.get(channel + "/thread-members/{user}", self.thread_member),
            web.post("/api/v10/users/@me/channels", self.open_direct),
            web.patch(original, self.edit, name="edit"),
            web.get(original, self.original),
            web.delete(original, self.delete_original),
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
        return [{"description": ""} | command | ids for command in self._discord.commands.values()]

    async def member(self, request):
        if not (person := self._discord.people.get(int(request.match_info["user"]))):
            raise Refused(404, 10007, "Unknown Member")
        return self._discord.as_member(person)

    async def channel(self, request):
        return self._discord.as_channel(self._visible(request)[0])

    async def reopen(self, request):
        channel, _ = self._visible(request)
        if (await request.json()) == {"archived": False}:
            channel.archived_at = None
        return self._discord.as_channel(channel)

    async def typing(self, request):
        self._visible(request)
        return {}

    async def thread_member(self, request):
        thread, _ = self._visible(request)
        user_id = request.match_info["user"]
        if self._discord.people.get(int(user_id)) not in thread.members:
            raise Refused(404, 10007, "Unknown Member")
        joined = self._discord.now().isoformat()
        return {"id": str(thread.id), "user_id": user_id, "join_timestamp": joined, "flags": 0}

    async def open_direct(self, request):
        person = self._discord.people[int((await request.json())["recipient_id"])]
        return self._discord.as_channel(self._discord.direct(person))

    async def archived_threads(self, request):
        parent, _ = self._visible(request)
        threads = [
            c
            for c in self._discord.channels.values()
            if c.parent is parent and c.type == PUBLIC_THREAD
        ]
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
        discord, body = self._discord, await _body(request)
        channel, permissions = self._visible(request)
        if channel.type == DIRECT and not all(person.takes_dms for person in channel.members):
            raise Refused(403, 50007, "Cannot send messages to this user")
        if (body.get("embeds") and not permissions.embed_links) or (
            body["files"] and not permissions.attach_files
        ):
            raise Refused(403, 50013, "Missing Permissions")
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

    async def correct(self, request):
        await self.message(request)
        message = self._visible(request)[0].messages[int(request.match_info["message"])]
        if message.author is not self._discord.bot:
            raise Refused(403, 50005, "Cannot edit a message authored by another user")
        if message.channel.archived_at:
            raise Refused(400, 50083, "Thread is archived")
        edited = self._edited(message, await _body(request))
        message.content, message.embeds = edited.content, edited.embeds
        message.components, message.edited_at = edited.components, self._discord.now()
        await self._discord.gateway.dispatch_message("MESSAGE_UPDATE", message)
        return self._shown(message)

    async def callback(self, request):
        interaction = self._discord.interactions.get(request.match_info["token"])
        if interaction and interaction.is_acknowledged:
            raise Refused(400, 40060, "Interaction has already been acknowledged.")
        if not interaction or self._age(interaction) > rules.ACKNOWLEDGE_WITHIN:
            raise Refused(404, 10062, "Unknown interaction")
        body = await _body(request)
        data = (body.get("data") or {}) | {"files": body["files"]}
        interaction.is_private = bool(data.get("flags", 0) & EPHEMERAL)
        if body["type"] == MESSAGE:
            rules.check_message(data)
            await self._answer(interaction, self._written(data, interaction.channel))
        elif body["type"] == DEFER_UPDATE:
            interaction.versions.append(interaction.pressed_on)
        elif body["type"] in (CHOICES, FORM):
            interaction.offer = data
        interaction.is_acknowledged = True
        return {"interaction": {"id": str(interaction.id), "type": 2}}

    async def edit(self, request):
        interaction, body = self._live(request), await _body(request)
        last = interaction.message or Message(0, interaction.channel, self._discord.bot, "")
        await self._answer(interaction, self._edited(last, body))
        return self._shown(interaction.message)

    async def original(self, request):
        interaction = self._live(request)
        return self._shown(interaction.message or self._written({"files": {}}, interaction.channel))

    async def delete_original(self, request):
        await self._discord.delete(self._live(request).message)
        return {}

    async def _answer(self, interaction, message):
        message.is_ephemeral = interaction.is_private
        message.id = interaction.versions[0].id if interaction.versions else message.id
        interaction.versions.append(message)
        if not interaction.is_private:
            await self._discord.publish(message)

    def _live(self, request):
        interaction = self._discord.interactions.get(request.match_info["token"])
        if not (interaction and interaction.is_acknowledged):
            raise Refused(404, 10015, "Unknown Webhook")
        if self._age(interaction) > rules.TOKEN_LIFE:
            raise Refused(401, 50027, "Invalid Webhook Token")
        return interaction

    def _edited(self, last, body):
        """What an edit leaves out stays as it was."""
        body = {
            "content": last.content,
            "embeds": last.embeds,
            "components": last.components,
        } | body
        rules.check_message(body)
        return self._written(body | {"files": body["files"] or last.files}, last.channel)

    def _age(self, interaction):
        return self._discord.now() - interaction.created_at

    def _visible(self, request):
        if not (channel := self._discord.channels.get(int(request.match_info["channel"]))):
            raise Refused(404, 10003, "Unknown Channel")
        permissions = self._discord.permissions(self._discord.bot, channel)
        if not permissions.view_channel or (channel.type == VOICE and not permissions.connect):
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
        message.components, message.files = body.get("components") or [], body["files"]
        if target:
            message.type, message.reply_to = REPLY, target
        return message

    def _shown(self, message):
        return self._discord.as_message(message, with_content=self._discord.message_content_is_on)


async def _body(request):
    """With files, the JSON comes as one part of a form."""
    if request.content_type == "application/json":
        return await request.json() | {"files": {}}
    form = await request.post()
    files = {
        part.filename: part.file.read() for name, part in form.items() if name != "payload_json"
    }
    return json.loads(form["payload_json"]) | {"files": files}
