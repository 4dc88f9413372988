"""Discord, as the use cases see it."""

import asyncio
from collections.abc import Iterable
from typing import cast

import discord

from bot.platforms.discord.errors import translated
from bot.platforms.discord.history import Channel, read_history
from bot.platforms.discord.members import with_nicknames
from bot.platforms.discord.mentions import PLATFORM, answered_by, story_in
from bot.platforms.discord.render import Post, render
from bot.request import Request
from bot.usecases.answers import Answer, Report
from bot.usecases.platform import (
    CannotReadError,
    Conversation,
    UnavailableError,
    UndeliverableError,
    Window,
)

NO_INTENT = (
    "I can't read messages yet. Whoever runs this bot needs to switch on Message Content Intent "
    "on its Bot page at <https://discord.com/developers/applications>, and then restart it."
)
NO_HISTORY = "To summarise this channel I need View Channel and Read Message History in it."

# Well inside a nonce's life, which covers whatever discord.py retries in this time.
_POST_SECONDS = 45
_MOST_STORIES_HELD = 1000
_HOLD_SECONDS = 300


class DiscordPlatform:
    name = PLATFORM

    def __init__(self, client: discord.Client, local_helplines: str) -> None:
        self._client = client
        self._local_helplines = local_helplines
        self._stories: dict[int, str] = {}

    @property
    def bot_id(self) -> int:
        return self._client.user.id if self._client.user else 0

    def remember(self, mention: discord.Message) -> None:
        """Hold a story in memory for a few minutes, which saves fetching it again."""
        if len(self._stories) < _MOST_STORIES_HELD:
            self._stories[mention.id] = story_in(mention, self.bot_id)
            asyncio.get_running_loop().call_later(_HOLD_SECONDS, self.forget, [mention.id])

    def forget(self, message_ids: Iterable[int]) -> None:
        for message_id in message_ids:
            self._stories.pop(message_id, None)

    async def story(self, request: Request) -> str:
        if (story := self._stories.pop(int(request.id), None)) is not None:
            return story
        with translated():
            mention = await self._place(request).fetch_message(int(request.id))
        return story_in(mention, self.bot_id)

    async def read(self, request: Request, channel_id: str, window: Window) -> Conversation:
        # The asker's rights came with the command, and hold only for the channel it was typed in.
        if channel_id != request.channel_id:
            raise CannotReadError("I can only read the channel that I'm asked in.")
        if not self._client.intents.message_content:
            raise CannotReadError(NO_INTENT)
        with translated():
            try:
                channel = await self._channel(channel_id)
                conversation = await read_history(channel, window, self.bot_id)
            except discord.Forbidden:
                raise CannotReadError(NO_HISTORY) from None
        # Without this permission, Discord answers with an empty list and no error.
        if not (
            conversation.thread.messages
            or channel.permissions_for(channel.guild.me).read_message_history
        ):
            raise CannotReadError(NO_HISTORY)
        return conversation

    async def deliver(self, request: Request, answer: Answer, *, again: bool) -> str:
        with translated():
            if isinstance(answer, Report):
                answer = await with_nicknames(answer, await self._channel(answer.summary.id))
            post = render(answer, self._local_helplines)
            if request.reply_token:
                return str(await self._fill_in(request.reply_token, post))
            earlier = await self._earlier_reply(request) if again else None
            return str(earlier or await self._reply(request, post))

    def _place(self, request: Request) -> discord.PartialMessageable:
        return self._client.get_partial_messageable(
            int(request.channel_id), guild_id=int(request.server_id)
        )

    async def _channel(self, channel_id: str) -> Channel:
        client = self._client
        channel = client.get_channel(int(channel_id)) or await client.fetch_channel(int(channel_id))
        if not isinstance(channel, Channel):
            raise CannotReadError("I can summarise text channels, threads and forum posts.")
        if channel.guild.unavailable:
            raise UnavailableError
        return channel

    async def _fill_in(self, token: str, post: Post) -> int:
        """Edit the command's placeholder. Unlike a follow-up, that is safe to repeat."""
        webhook = discord.Webhook.partial(
            self._client.application_id or 0, token, client=self._client
        )
        message = await webhook.edit_message(
            cast(int, "@original"),  # Discord's name for it, in place of an id
            content=post.content,
            embed=post.embed,
            allowed_mentions=discord.AllowedMentions.none(),
        )
        return message.id

    async def _earlier_reply(self, request: Request) -> int | None:
        mention_id = int(request.id)
        async for message in self._place(request).history(
            limit=None, after=discord.Object(mention_id)
        ):
            if answered_by(message, self.bot_id) == mention_id:
                return message.id
        return None

    async def _reply(self, request: Request, post: Post) -> int:
        place = self._place(request)
        try:
            async with asyncio.timeout(_POST_SECONDS):
                reply = await place.send(
                    post.content,
                    embeds=[post.embed] if post.embed else [],
                    reference=place.get_partial_message(int(request.id)),
                    nonce=request.id,
                )
        except discord.Forbidden as error:
            raise UndeliverableError(
                f"replying in channel {request.channel_id} needs Send Messages (in a thread, Send "
                f"Messages in Threads) and Read Message History; Discord's code was {error.code}"
            ) from error
        return reply.id
