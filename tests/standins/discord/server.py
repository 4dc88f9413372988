"""The stand-in as a test sees it: people act, the bot's answers are read, and things break."""

import asyncio
import json
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import timedelta

from aiohttp import web

from tests.standins.discord.gateway import Gateway
from tests.standins.discord.interactions import Interactions
from tests.standins.discord.rest import Rest
from tests.standins.discord.rules import Refused
from tests.standins.discord.world import DEFAULT, FORUM, REPLY, Message, World


@dataclass
class Fault:
    """Befalls one request. With no status, the request hangs until `released` is set."""

    status: int | None = None
    after_commit: bool = False
    reached: asyncio.Event = field(default_factory=asyncio.Event)
    released: asyncio.Event = field(default_factory=asyncio.Event)


class Discord(Interactions, World):
    def __init__(self):
        super().__init__()
        self.token = "a-token-for-the-stand-in"
        self.message_content_is_on = True
        self.is_down = False
        self.commands = {}
        self.interactions = {}
        self.pings = []
        self.refusals = []
        self.calls = Counter()
        self.gateway = Gateway(self)
        self._faults = defaultdict(list)
        self._all_faults = []

    async def __aenter__(self):
        app = web.Application(middlewares=[self._front_door])
        app.add_routes([*Rest(self).routes(), web.get("/", self.gateway.handle, name="gateway")])
        # Unlike aiohttp's test server, this one carries a request out after its sender has gone.
        self._server = web.AppRunner(app, shutdown_timeout=1, access_log=None)
        await self._server.setup()
        await web.TCPSite(self._server, "127.0.0.1", 0).start()
        port = self._server.addresses[0][1]
        self.api_url = f"http://127.0.0.1:{port}/api/v10"
        self.gateway_url = f"ws://127.0.0.1:{port}"
        return self

    async def __aexit__(self, *_):
        for fault in self._all_faults:
            fault.released.set()
        await self.gateway.drop()
        await self._server.cleanup()

    async def say(self, author, channel, content, *, reply_to=None, ago=timedelta(), type=DEFAULT):  # noqa: A002
        message = Message(self.new_id(ago), channel, author, content, type, reply_to=reply_to)
        message.mentions = self.mentioned_in(content)
        if reply_to and type == DEFAULT:
            message.type = REPLY
            message.mentions.append(reply_to.author)
        await self.publish(message)
        return message

    async def open_with(self, author, thread, content):
        """A thread's opening post shares its id, and lies in the parent unless that's a forum."""
        home = thread if thread.parent.type == FORUM else thread.parent
        await self.publish(Message(thread.id, home, author, content))

    async def mention(self, author, channel, story, **options):
        return await self.say(author, channel, f"<@{self.bot.id}> {story}", **options)

    async def publish(self, message):
        message.channel.messages[message.id] = message
        await self.gateway.dispatch_message("MESSAGE_CREATE", message)

    async def edit(self, message, content):
        message.content, message.edited_at = content, self.now()
        message.mentions = self.mentioned_in(content)
        await self.gateway.dispatch_message("MESSAGE_UPDATE", message)

    async def delete(self, message):
        del message.channel.messages[message.id]
        ids = {"id": message.id, "channel_id": message.channel.id, "guild_id": self.guild_id}
        await self.gateway.dispatch("MESSAGE_DELETE", {key: str(ids[key]) for key in ids})

    async def changed(self, channel):
        """Announce a change to a channel's permissions or traits."""
        await self.gateway.dispatch("CHANNEL_UPDATE", self.as_channel(channel))

    def inbox(self, person):
        return [each for each in self.direct(person).messages.values() if each.author is self.bot]

    def replies_to(self, message):
        return [post for post in self.posts() if post.reply_to is message]

    def posts(self):
        everything = (each for c in self.channels.values() for each in c.messages.values())
        return [message for message in everything if message.author is self.bot]

    def break_next(self, route, status=None, *, after_commit=False):
        """`route` is `post`, `history`, `callback`, `edit` or `correct`."""
        fault = Fault(status, after_commit)
        self._faults[route].append(fault)
        self._all_faults.append(fault)
        return fault

    @web.middleware
    async def _front_door(self, request, handler):
        route = request.match_info.route.name
        self.calls[route] += 1
        if self.is_down:
            return _failure(503)
        if route == "gateway":
            return await handler(request)
        fault = self._faults[route].pop(0) if self._faults[route] else None
        await (request.post() if request.content_type.startswith("multipart") else request.read())
        response = await self._answer(request, handler) if fault and fault.after_commit else None
        if fault:
            fault.reached.set()
            if fault.status:
                return _failure(fault.status)
            await fault.released.wait()
        return await self._answer(request, handler) if response is None else response

    async def _answer(self, request, handler):
        try:
            is_authorised = request.headers.get("Authorization") == f"Bot {self.token}"
            if not (is_authorised or "token" in request.match_info):
                raise Refused(401, 0, "401: Unauthorized")
            return _json(await handler(request))
        except Refused as refusal:
            self.refusals.append(refusal.body["code"])
            return _json(refusal.body, refusal.status)


def _failure(status):
    return _json({"code": 0, "message": "Trouble", "retry_after": 0.05, "global": False}, status)


def _json(data, status=200):
    # discord.py wants this type with no charset, and takes a 429 with no Via for a ban.
    headers = {"Content-Type": "application/json", "Via": "1.1 google"}
    return web.Response(body=json.dumps(data).encode(), status=status, headers=headers)
