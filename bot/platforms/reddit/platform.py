"""Reddit, as the use cases see it."""

import asyncio
from collections.abc import Collection, MutableMapping
from dataclasses import replace

from praw.endpoints import API_PATH

from bot.platforms.reddit.api import Api
from bot.platforms.reddit.mentions import calls_on, summary_call_in, words_in
from bot.platforms.reddit.posting import Posting
from bot.platforms.reddit.render import render
from bot.platforms.reddit.subreddits import UNREADABLE, Subreddits
from bot.platforms.reddit.things import COMMENT, MESSAGE, PLATFORM, POST, Thing, bare, things_in
from bot.platforms.reddit.tree import read_tree
from bot.request import Kind, Request
from bot.store.quotes import Correction, Quote, fingerprint
from bot.store.store import Store
from bot.usecases.answers import Answer, Digest
from bot.usecases.platform import (
    CannotReadError,
    Conversation,
    Nearby,
    OnPage,
    Source,
    UndeliverableError,
    Window,
)
from bot.usecases.quoting import limits_on
from engine.threads.thread import Message, Thread

REQUESTS_FOR_A_THREAD = 40
REQUESTS_FOR_A_PERIOD = 10


class RedditPlatform:
    name = PLATFORM

    def __init__(
        self,
        api: Api,
        subreddits: Subreddits,
        held: MutableMapping[str, str],
        store: Store,
        local_helplines: str,
    ) -> None:
        self._api = api
        self._subreddits = subreddits
        self._held = held
        self._store = store
        self._local_helplines = local_helplines
        self._posting = Posting(api, subreddits)

    async def words(self, request: Request) -> str | None:
        words = self._held.get(request.id)
        if words is None and request.kind is not Kind.RECEIPT:
            words = words_in((await self._asking(request)).body, self._api.bot)
        if words and request.kind is Kind.SUMMARY:
            call = summary_call_in(words)
            return call.focus if call else None
        return words

    async def nearby(self, request: Request) -> Nearby:
        if not request.server_id:
            return Nearby()
        parent = (await self._asking(request)).parent_id
        found = await self._api.look_up([parent, request.channel_id])
        pointed_at = found.get(parent) if parent.startswith(COMMENT) else None
        return Nearby(self._story(pointed_at), self._story(found.get(request.channel_id)))

    async def sources(
        self, request: Request, channel_id: str | None, window: Window
    ) -> list[Source]:
        """Whoever asks in a thread, or sees the answer there, can read it."""
        subreddit = request.server_id
        if channel_id and channel_id.startswith(POST):
            posts = [channel_id]
        else:
            reader = request.asker_id if request.is_private else None
            await self._subreddits.check_reader(reader, subreddit)
            posts = [p.name for p in await self._subreddits.longest_threads(subreddit, window)]
        return [Source(post, is_thread=True, within=(subreddit,)) for post in posts]

    async def read(self, source: Source, window: Window, on_page: OnPage) -> Conversation:
        requests = REQUESTS_FOR_A_THREAD if window.whole_thread else REQUESTS_FOR_A_PERIOD
        try:
            tree = await read_tree(self._api, source.id, requests, window.limit, on_page)
        except UndeliverableError:
            raise CannotReadError(UNREADABLE) from None
        comments = [
            each
            for each in sorted(tree.comments, key=lambda each: each.created_utc)
            if each.created_utc < window.until
            if window.whole_thread or each.created_utc >= window.since
        ]
        return self._conversation(tree.post, comments, tree.unread)

    async def show_progress(self, request: Request, messages_read: int) -> None:
        """On Reddit, that would take a second comment."""

    async def deliver(self, request: Request, answer: Answer, *, again: bool) -> str:
        if isinstance(answer, Digest):
            answer = await self._with_quotable_titles(request, answer)
        text = render(request, answer, self._local_helplines)
        answer_id = await self._posting.deliver(request, text, again=again)
        self._held.pop(request.id, None)
        return answer_id

    async def texts(self, source_id: str, message_ids: Collection[str]) -> dict[str, str]:
        found = await self._api.look_up(message_ids, is_bulk=True)
        return {name: thing.body for name, thing in found.items() if not thing.is_gone}

    async def take_out(self, correction: Correction) -> None:
        await self._posting.take_out(correction)

    def _conversation(self, post: Thing, comments: list[Thing], unread: int = 0) -> Conversation:
        bot = self._api.bot
        messages = tuple(each.neutral(bot) for each in (post, *comments))
        title = "" if post.is_gone else post.title or ""
        return Conversation(
            Thread(post.name, title, messages, opening_id=post.name, unread=unread),
            told_to_bot=frozenset(each.name for each in comments if calls_on(each.body, bot)),
            is_partial=unread > 0,
        )

    async def _with_quotable_titles(self, request: Request, digest: Digest) -> Digest:
        """A title is its author's words, so it is barred and taken out as any quote is."""
        posts = await self._api.look_up(entry.source_id for entry in digest.topics)
        standing = {name: p.neutral(self._api.bot) for name, p in posts.items() if not p.is_gone}
        rules = await asyncio.to_thread(self._store.servers.rules, request.server_id)
        titles = Conversation(Thread("", "", tuple(standing.values())))
        barred = (await limits_on(titles, request, rules, self._store)).unquotable
        topics, quotes = [], []
        for entry in digest.topics:
            if (post := standing.get(entry.source_id)) and post.id not in barred:
                headline = entry.topic.points[0].message_id
                quotes.append(
                    Quote(post.id, headline, post.id, post.person, fingerprint(post.text))
                )
                topics.append(entry)
            else:
                topics.append(replace(entry, channel=""))
        await asyncio.to_thread(self._store.quotes.note, request, quotes)
        return replace(digest, topics=tuple(topics))

    async def _asking(self, request: Request) -> Thing:
        if request.id.startswith(MESSAGE):
            exchange = await self._api.get(API_PATH["message"].format(id=bare(request.id)))
            found = {each.name: each for each in things_in(exchange)}
        else:
            found = await self._api.look_up([request.id])
        if request.id not in found or found[request.id].is_gone:
            raise UndeliverableError("what it answers has been deleted")
        return found[request.id]

    def _story(self, thing: Thing | None) -> Message | None:
        if thing is None or thing.is_gone:
            return None
        text = words_in(f"{thing.title or ''}\n\n{thing.body}", self._api.bot)
        return replace(thing.neutral(self._api.bot), text=text)
