"""The stand-in as a test sees it: people act, the bot's answers are read, and things break."""

from collections import Counter, defaultdict
from functools import partial

from aiohttp import web

from tests.standins.reddit.routes import Routes, refusal
from tests.standins.reddit.world import BOT, World


class Reddit(Routes, World):
    def __init__(self):
        super().__init__()
        self.password = "a-password-for-the-stand-in"
        self.answers_all_with = None
        """A status for every route, the token's included."""
        self.calls = Counter()
        self._faults = defaultdict(list)

    async def __aenter__(self):
        app = web.Application()
        for method, path, handler in self.routes():
            app.router.add_route(method, path, self._door_to(handler))
        self._server = web.AppRunner(app, shutdown_timeout=1, access_log=None)
        await self._server.setup()
        await web.TCPSite(self._server, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{self._server.addresses[0][1]}"
        return self

    async def __aexit__(self, *_):
        await self._server.cleanup()

    def settings(self, **overrides):
        """With a quota so large that polling is quick."""
        return {
            "reddit_client_id": "an-id",
            "reddit_client_secret": "a-secret",
            "reddit_username": BOT,
            "reddit_password": self.password,
            "reddit_subreddits": "Lounge",
            "reddit_requests_per_minute": "4000",
            "reddit_oauth_url": self.url,
            "reddit_url": self.url,
        } | overrides

    def break_next(self, route, fault, *, after_commit=False):
        """`route` is a handler's name. `fault` is a status, or the text of a RATELIMIT."""
        self._faults[route].append((fault, after_commit))

    def _door_to(self, handler):
        async def door(request):
            route = handler.__name__.lstrip("_")
            self.calls[route] += 1
            given = {**request.match_info, **request.query, **await request.post()}
            return await self.serve(request, route, partial(handler, given))

        return door

    async def serve(self, request, route, carry_out):
        if self.answers_all_with:
            return failure(self.answers_all_with)
        if route != "token" and request.headers.get("Authorization") != "bearer a-token":
            return failure(401)
        if not self._faults[route]:
            return web.json_response(carry_out())
        fault, after_commit = self._faults[route].pop(0)
        if after_commit:
            carry_out()
        if isinstance(fault, str):
            return web.json_response(refusal("RATELIMIT", fault))
        return failure(fault)


def failure(status):
    headers = {"retry-after": "0.1"} if status == 429 else {}
    return web.json_response({"message": "no", "error": status}, status=status, headers=headers)
