"""The part of Reddit's API that the bot uses."""

from aiohttp import web

from tests.standins.reddit.shapes import best_of, in_inbox, listing, nested, thing
from tests.standins.reddit.world import BOT

_LONGEST_TEXT = 10_000
_MOST_IDS = 100


class Routes:
    """Each handler takes the path's parts, the query and the form as one dictionary."""

    first_fetch = 500
    expansion = 100

    def routes(self):
        return [
            ("POST", "/api/v1/access_token", self._token),
            ("GET", "/api/v1/me", self._me),
            ("GET", "/message/unread/", self._unread),
            ("GET", "/message/sent/", self._sent),
            ("GET", "/message/messages/{id}/", self._message),
            ("GET", "/user/{name}/", self._own),
            ("GET", "/api/info/", self._info),
            ("GET", "/comments/{post}/", self._tree),
            ("GET", "/comments/{post}/_/{root}", self._branch),
            ("GET", "/r/{subreddit}/comments/", self._new_comments),
            ("GET", "/r/{subreddit}/{order:new|top}", self._posts),
            ("GET", "/r/{subreddit}/about/", self._about),
            ("GET", "/r/{subreddit}/about/moderators/", self._moderators),
            ("POST", "/api/morechildren/", self._morechildren),
            ("POST", "/api/read_message/", self._read_message),
            ("POST", "/api/comment/", self._comment),
            ("POST", "/api/compose/", self._compose),
            ("POST", "/api/submit/", self._submit),
            ("POST", "/api/editusertext/", self._edit),
            ("POST", "/api/del/", self._del),
            ("POST", "/api/distinguish/", self._distinguish),
        ]

    def _token(self, given):
        if given["password"] != self.password:
            return {"error": "invalid_grant"}
        return {"access_token": "a-token", "expires_in": 86400, "scope": "*"}

    def _me(self, _):
        return {"name": BOT, "id": "b07"}

    def _unread(self, given):
        return _page(self.unread, given, in_inbox)

    def _sent(self, given):
        return _page([item for item in self.written() if item.to], given)

    def _message(self, given):
        return listing([thing(self.items[f"t4_{given['id']}"])])

    def _own(self, given):
        return _page([item for item in self.written() if not item.to], given)

    def _info(self, given):
        names = given["id"].split(",")[:_MOST_IDS]
        found = [self.items[name] for name in names if name in self.items]
        return listing([thing(item) for item in found if not item.to])

    def _tree(self, given):
        post = self.items[f"t3_{given['post']}"]
        return [listing([thing(post)]), nested(best_of(post.replies, self.first_fetch))]

    def _branch(self, given):
        root = self.items[f"t1_{given['root']}"]
        return [listing([thing(root.post)]), nested(best_of([root], self.first_fetch))]

    def _new_comments(self, given):
        return _page([item for item in self._in(given["subreddit"]) if item.parent], given)

    def _posts(self, given):
        return _page([item for item in self._in(given["subreddit"]) if not item.parent], given)

    def _about(self, given):
        return {"kind": "t5", "data": self.about[given["subreddit"]]}

    def _moderators(self, given):
        names = self.moderators[given["subreddit"]]
        return {"kind": "UserList", "data": {"children": [{"name": name} for name in names]}}

    def _morechildren(self, given):
        names = [f"t1_{each}" for each in given["children"].split(",")]
        roots = [self.items[name] for name in names if name in self.items]
        return _done(things=best_of(roots, self.expansion))

    def _read_message(self, given):
        self.unread[:] = [item for item in self.unread if item.name not in given["id"].split(",")]
        return {}

    def _comment(self, given):
        parent, text = self.items[given["thing_id"]], given["text"]
        if parent.to:
            return self._send(parent.author, f"re: {parent.title}", text, parent)
        if self.about[parent.subreddit.lower()]["user_is_banned"]:
            raise web.HTTPForbidden
        if parent.traits.get("locked") or parent.post.traits.get("locked"):
            return refusal("THREAD_LOCKED")
        if parent.text == "[deleted]":
            return refusal("DELETED_COMMENT")
        return _too_long(text) or _done(things=[thing(self.comment(BOT, parent, text))])

    def _compose(self, given):
        return self._send(given["to"], given["subject"], given["text"])

    def _send(self, to, subject, text, parent=None):
        if to in self.closed_inboxes:
            return refusal("NOT_WHITELISTED_BY_USER_MESSAGE")
        if problem := _too_long(text) or _too_long(subject, 100):
            return problem
        sent = self.add("t4", BOT, text, title=subject, to=to, parent=parent)
        return _done(things=[thing(sent)]) if parent else {"json": {"errors": []}}

    def _submit(self, given):
        post = self.submit(BOT, given["title"], given["text"], given["sr"])
        return _done(name=post.name, id=post.id)

    def _edit(self, given):
        item = self.items[given["thing_id"]]
        if problem := _too_long(given["text"]):
            return problem
        item.text = given["text"]
        return _done(things=[thing(item)])

    def _del(self, given):
        self.delete(self.items[given["id"]])
        return {}

    def _distinguish(self, given):
        item = self.items[given["id"]]
        if BOT not in self.moderators[item.subreddit.lower()]:
            raise web.HTTPForbidden
        item.traits |= {"distinguished": "moderator", "stickied": item.parent is item.post}
        return _done(things=[thing(item)])

    def _in(self, subreddit):
        return [item for item in self.items.values() if (item.subreddit or "").lower() == subreddit]


def refusal(code, text="no"):
    """Reddit refuses a write with status 200."""
    return {"json": {"errors": [[code, text, "field"]]}}


def _done(**data):
    return {"json": {"errors": [], "data": data}}


def _too_long(text, limit=_LONGEST_TEXT):
    return refusal("TOO_LONG") if len(text) > limit else None


def _page(items, given, shape=thing):
    """Newest first, ending at 1,000. After a thing that is gone there is nothing."""
    items = sorted(items, key=lambda item: item.created)[::-1][:1000]
    if after := given.get("after"):
        names = [item.name for item in items]
        items = items[names.index(after) + 1 :] if after in names else []
    page = items[: min(int(given.get("limit", 25)), _MOST_IDS)]
    return listing(list(map(shape, page)), page[-1].name if len(items) > len(page) else None)
