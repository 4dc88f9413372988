"""What Discord refuses, and whom a message pings."""

import re
from datetime import timedelta

ACKNOWLEDGE_WITHIN = timedelta(seconds=3)
TOKEN_LIFE = timedelta(minutes=15)
NONCE_LIFE = timedelta(minutes=2)


class Refused(Exception):  # noqa: N818
    def __init__(self, status, code, message):
        self.status = status
        self.body = {"code": code, "message": message}


def _size(text):
    return len((text or "").encode("utf-16-le")) // 2


def _limited_parts(embed):
    yield embed.get("title"), 256
    yield embed.get("description"), 4096
    yield embed.get("footer", {}).get("text"), 2048
    yield embed.get("author", {}).get("name"), 256
    for field in embed.get("fields", []):
        yield field["name"], 256
        yield field["value"], 1024


def check_message(body):
    embeds = body.get("embeds") or []
    parts = [part for embed in embeds for part in _limited_parts(embed)]
    if not ((body.get("content") or "").strip() or embeds):
        raise Refused(400, 50006, "Cannot send an empty message")
    rows = [row["components"] for row in body.get("components") or []]
    ids = [button["custom_id"] for row in rows for button in row]
    if (
        any(len(row) > 5 for row in rows)
        or any(len(each) > 100 or ids.count(each) > 1 for each in ids)
        or _size(body.get("content")) > 2000
        or len(str(body.get("nonce", ""))) > 25
        or len(embeds) > 10
        or any(len(embed.get("fields", [])) > 25 for embed in embeds)
        or any(_size(text) > limit for text, limit in parts)
        or sum(_size(text) for text, _ in parts) > 6000
    ):
        raise Refused(400, 50035, "Invalid Form Body")


def pings(body, replied_to=None):
    """With no `allowed_mentions`, everything pings."""
    allowed = body.get("allowed_mentions")
    if allowed is None:
        allowed = {"parse": ["users", "roles", "everyone"], "replied_user": True}
    patterns = {"users": r"<@!?\d+>", "roles": r"<@&\d+>", "everyone": r"@everyone|@here"}
    found = [
        ping
        for kind in allowed.get("parse", [])
        for ping in re.findall(patterns[kind], body.get("content") or "")
    ]
    if replied_to and allowed.get("replied_user"):
        found.append(f"<@{replied_to.author.id}>")
    return found
