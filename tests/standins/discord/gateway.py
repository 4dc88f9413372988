"""The gateway. A resumed session gets the events it missed; a new one doesn't."""

import asyncio
import json
import uuid
from contextlib import suppress
from dataclasses import dataclass, field

from aiohttp import WSMsgType, web
from discord import Intents

from tests.standins.discord.world import DIRECT

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, ACK = 0, 1, 2, 6, 9, 10, 11


@dataclass
class Session:
    intents: Intents
    id: str = field(default_factory=lambda: uuid.uuid4().hex)
    events: list = field(default_factory=list)
    socket: web.WebSocketResponse | None = None

    async def dispatch(self, name, data):
        event = {"op": DISPATCH, "t": name, "s": len(self.events) + 1, "d": data}
        self.events.append(event)
        if self.socket is not None:
            with suppress(ConnectionError):
                await self.socket.send_json(event)


class Gateway:
    def __init__(self, discord):
        self._discord = discord
        self.sessions = []
        self.identifies = 0

    @property
    def connected(self):
        return [session for session in self.sessions if session.socket is not None]

    async def dispatch(self, name, data):
        for session in list(self.sessions):
            await session.dispatch(name, data)

    async def dispatch_message(self, name, message):
        world = self._discord
        if not world.permissions(world.bot, message.channel).view_channel:
            return
        is_direct = message.channel.type == DIRECT
        member = world.as_member(message.author)
        in_server = {} if is_direct else {"guild_id": str(world.guild_id), "member": member}
        for session in list(self.sessions):
            if session.intents.dm_messages if is_direct else session.intents.guild_messages:
                data = world.as_message(message, with_content=session.intents.message_content)
                await session.dispatch(name, data | in_server)

    async def drop(self, code=4000, *, resumable=True):
        """Close every socket."""
        sockets = [session.socket for session in self.connected]
        for session in self.sessions:
            session.socket = None
        if not resumable:
            self.sessions.clear()
        await asyncio.gather(*(socket.close(code=code) for socket in sockets))

    async def handle(self, request):
        socket = web.WebSocketResponse(timeout=1)
        await socket.prepare(request)
        await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41250}})
        async for frame in socket:
            if frame.type is WSMsgType.TEXT:
                await self._receive(socket, **json.loads(frame.data))
        for session in [each for each in self.sessions if each.socket is socket]:
            session.socket = None
        return socket

    async def _receive(self, socket, op, d):
        if op == HEARTBEAT:
            await socket.send_json({"op": ACK})
        elif op in (IDENTIFY, RESUME) and d["token"] != self._discord.token:
            await socket.close(code=4004)
        elif op == IDENTIFY:
            await self._identify(socket, Intents._from_value(d["intents"]))
        elif op == RESUME:
            await self._resume(socket, d["session_id"], d["seq"])

    async def _identify(self, socket, intents):
        world = self._discord
        self.identifies += 1
        if intents.message_content and not world.message_content_is_on:
            await socket.close(code=4014)
            return
        session = Session(intents, socket=socket)
        ready = {
            "user": world.bot.as_user(),
            "guilds": [{"id": str(world.guild_id), "unavailable": True}],
            "session_id": session.id,
            "resume_gateway_url": world.gateway_url,
        }
        await session.dispatch("READY", ready)
        await session.dispatch("GUILD_CREATE", world.as_guild())
        self.sessions.append(session)

    async def _resume(self, socket, session_id, seen):
        session = next((each for each in self.sessions if each.id == session_id), None)
        if session is None:
            await socket.send_json({"op": INVALID_SESSION, "d": False})
            return
        while seen < len(session.events):
            await socket.send_json(session.events[seen])
            seen += 1
        session.socket = socket
        await session.dispatch("RESUMED", {})
