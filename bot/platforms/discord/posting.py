"""Puts a request's one answer where it belongs, and changes it later."""

import asyncio
import io
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from typing import Any, cast

import discord
from discord.utils import time_snowflake

from bot.platforms.discord.access import Readable, lacking
from bot.platforms.discord.buttons import buttons_for, is_answer_to
from bot.platforms.discord.errors import EXPIRED_REPLY_TOKEN
from bot.platforms.discord.mentions import answered_by
from bot.platforms.discord.render import CONTENT_LIMIT, EMBED_LIMIT, render
from bot.platforms.discord.routes import has_token, is_ephemeral, is_mention
from bot.platforms.discord.withdrawing import without_quotes
from bot.request import Request
from bot.usecases.answers import Answer, Digest, Notice, Overview, Report
from bot.usecases.platform import UndeliverableError

CLOSED_DMS = Notice("I can't send you a direct message. `/summarize` answers privately right here.")
NO_ATTACH_FILES = "For a map I need Attach Files in this channel."

_ORIGINAL = cast(int, "@original")  # Discord's name for a command's answer, in place of an id
_READING = "Reading…"
_CLOCKS_DIFFER = timedelta(minutes=1)
_POST_SECONDS = 45
"""Well inside a nonce's life, which covers whatever discord.py retries in this time."""

_Place = discord.PartialMessageable


class Posting:
    """An answer's id is `channel/message`, or empty where only a token can reach it."""

    def __init__(self, client: discord.Client, local_helplines: str) -> None:
        self._client = client
        self._local_helplines = local_helplines

    async def deliver(self, request: Request, answer: Answer, *, again: bool) -> str:
        if has_token(request):
            try:
                return await self._fill_in(request, answer, again)
            except discord.HTTPException as error:
                if error.code != EXPIRED_REPLY_TOKEN:
                    raise
        # A command that outlived its token is still owed an answer, and still a private one.
        if is_ephemeral(request) or (request.is_private and not request.refusal):
            return await self._post_directly(request, answer, again)
        return await self._post(self._place(request.channel_id), request, answer, again)

    async def show_progress(self, request: Request, messages_read: int) -> None:
        if has_token(request):
            text = f"{_READING} {messages_read:,} messages so far."
            await self._webhook(request).edit_message(_ORIGINAL, content=text)
        elif not (request.is_private or request.subscription_id):
            await self._place(request.channel_id).typing()

    async def take_out(
        self, request: Request, answer_id: str, message_ids: Collection[str]
    ) -> None:
        post: discord.Message
        if answer_id:
            channel_id, message_id = answer_id.split("/")
            post = await self._place(channel_id).fetch_message(int(message_id))
        else:
            post = await self._webhook(request).fetch_message(_ORIGINAL)
        text = without_quotes(_text_of(post), message_ids)
        if text == _text_of(post):  # the quote was only in a draft
            return
        body = _holding(text, as_embed=not post.content)
        if answer_id:
            await self._reopen(post.channel.id)
            await post.edit(**body)
        else:
            await self._webhook(request).edit_message(_ORIGINAL, **body)

    async def _reopen(self, channel_id: int) -> None:
        """Nothing in an archived thread can be edited."""
        channel = self._client.get_channel(channel_id) or await self._client.fetch_channel(
            channel_id
        )
        if isinstance(channel, discord.Thread) and channel.archived:
            await channel.edit(archived=False)

    async def _fill_in(self, request: Request, answer: Answer, again: bool) -> str:
        """Edit the command's placeholder. Unlike a follow-up, that is safe to repeat."""
        # "Please send it again" must not replace an answer that got through before the crash.
        post = await self._filled_in(request) if again and isinstance(answer, Notice) else None
        post = post or await self._webhook(request).edit_message(
            _ORIGINAL,
            **self._body(request, answer, may_embed=True),
            attachments=_files(answer),
            view=buttons_for(request, answer, is_ephemeral=is_ephemeral(request)),
        )
        return "" if is_ephemeral(request) else f"{request.channel_id}/{post.id}"

    async def _filled_in(self, request: Request) -> discord.Message | None:
        with suppress(discord.NotFound):
            post = await self._webhook(request).fetch_message(_ORIGINAL)
            if (text := _text_of(post)) and not text.startswith(_READING):
                return post
        return None

    async def _post_directly(self, request: Request, answer: Answer, again: bool) -> str:
        try:
            direct = await self._client.create_dm(discord.Object(request.asker_id))
            return await self._post(self._place(str(direct.id)), request, answer, again)
        except UndeliverableError:
            if not is_mention(request):
                raise
            return await self._post(self._place(request.channel_id), request, CLOSED_DMS, again)

    async def _post(self, place: _Place, request: Request, answer: Answer, again: bool) -> str:
        post = await self._earlier(place, request) if again else None
        try:
            async with asyncio.timeout(_POST_SECONDS):
                post = post or await self._send(place, request, answer)
        except discord.Forbidden as error:
            needed = self._lacks(place, "send_messages", "send_messages_in_threads")
            cause = f"the bot lacks {' and '.join(needed)}" if needed else f"code {error.code}"
            raise UndeliverableError(f"can't post in channel {place.id}: {cause}") from error
        return f"{place.id}/{post.id}"

    async def _send(self, place: _Place, request: Request, answer: Answer) -> discord.Message:
        if isinstance(answer, Report) and answer.map_png and self._lacks(place, "attach_files"):
            answer = replace(answer, map_png=None, note=NO_ATTACH_FILES)
        body = self._body(request, answer, may_embed=not self._lacks(place, "embed_links"))
        # Discord takes a reply only from who may read history. A plain post beats silence.
        may_reply = not self._lacks(place, "read_message_history")
        if may_reply and is_mention(request) and str(place.id) == request.channel_id:
            body["reference"] = place.get_partial_message(int(request.id))
        view = buttons_for(request, answer, is_ephemeral=False)
        return await place.send(**body, files=_files(answer), view=view, nonce=request.id)

    async def _earlier(self, place: _Place, request: Request) -> discord.Message | None:
        bot_id = self._client.user.id if self._client.user else 0
        after = discord.Object(time_snowflake(request.asked_at - _CLOCKS_DIFFER))
        async for post in place.history(limit=None, after=after):
            is_reply = str(answered_by(post, bot_id)) == request.id
            if is_reply or (post.author.id == bot_id and is_answer_to(request, post)):
                return post
        return None

    def _body(self, request: Request, answer: Answer, *, may_embed: bool) -> dict[str, Any]:
        """Quotes go in an embed: with a link each, few of them fit in a plain message."""
        as_embed = may_embed and isinstance(answer, Report | Digest | Overview)
        limit = EMBED_LIMIT if as_embed else CONTENT_LIMIT
        return _holding(render(request, answer, limit, self._local_helplines), as_embed=as_embed)

    def _lacks(self, place: _Place, *needed: str) -> list[str]:
        channel = self._client.get_channel(place.id)
        if not isinstance(channel, Readable):
            return []
        idle = (
            "send_messages" if isinstance(channel, discord.Thread) else "send_messages_in_threads"
        )
        return lacking(channel, *(name for name in needed if name != idle))

    def _place(self, channel_id: str) -> _Place:
        return self._client.get_partial_messageable(int(channel_id))

    def _webhook(self, request: Request) -> discord.Webhook:
        application_id = self._client.application_id or 0
        return discord.Webhook.partial(
            application_id, request.reply_token or "", client=self._client
        )


def _files(answer: Answer) -> list[discord.File]:
    picture = answer.map_png if isinstance(answer, Report) else None
    return [discord.File(io.BytesIO(picture), "map.png")] if picture else []


def _holding(text: str, *, as_embed: bool) -> dict[str, Any]:
    return {
        "content": None if as_embed else text,
        "embeds": [discord.Embed(description=text)] if as_embed else [],
        "allowed_mentions": discord.AllowedMentions.none(),
    }


def _text_of(post: discord.Message) -> str:
    return post.content or "".join(embed.description or "" for embed in post.embeds)
